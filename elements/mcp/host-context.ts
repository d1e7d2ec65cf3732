import {
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from '@modelcontextprotocol/ext-apps';
import { css } from 'lit';

/** A token whose variable the host has not set is invalid, and so keeps its own default. */
const documentStyles = css`
  html {
    --genui-surface: var(--color-background-primary);
    --genui-surface-raised: var(--color-background-primary);
    --genui-surface-sunken: var(--color-background-secondary);
    --genui-border: var(--color-border-tertiary, var(--color-border-secondary, var(--color-border-primary)));
    --genui-text-muted: var(--color-text-secondary);
    --genui-accent: var(--color-text-info);
    --genui-on-accent: var(--color-background-primary);
    --genui-success: var(--color-text-success);
    --genui-warning: var(--color-text-warning);
    --genui-danger: var(--color-text-danger);
    --genui-radius: var(--border-radius-lg, var(--border-radius-md));
    --genui-font-mono: var(--font-mono);
    /* The frame grows just after its content, and a scroll bar in between would move the text. */
    scrollbar-width: none;
  }
  html.bounded {
    scrollbar-width: thin;
    scrollbar-gutter: stable;
  }
  body {
    margin: 0;
    /* Room for focus rings. */
    padding: 4px;
    color: var(--color-text-primary, CanvasText);
    font-family: var(--font-sans, system-ui, sans-serif);
    font-size: var(--font-text-md-size, 1rem);
  }
`;
document.adoptedStyleSheets.push(documentStyles.styleSheet!);

/** Takes the host's theme, fonts, language and size. What `context` leaves out stays as it is. */
export function followHost(context: McpUiHostContext): void {
  const { theme, styles, locale, containerDimensions: size, safeAreaInsets: insets } = context;
  const root = document.documentElement;
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
  if (styles?.css?.fonts) applyHostFonts(styles.css.fonts);
  if (locale) {
    root.lang = locale;
    root.dir = /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)\b/i.test(locale) ? 'rtl' : 'ltr';
  }
  if (size) root.classList.toggle('bounded', 'height' in size || !!size.maxHeight);
  if (insets) root.style.padding = `${insets.top}px ${insets.right}px ${insets.bottom}px ${insets.left}px`;
}

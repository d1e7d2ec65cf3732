import { unsafeCSS, type CSSResult } from 'lit';

/** Every `--genui-*` token, with the value that it has until a page sets it. */
export const tokenDefaults = {
  surface: 'light-dark(#fff,#ffffff08)',
  'surface-raised': 'light-dark(#fff,#202024)',
  'surface-sunken': 'light-dark(#f6f6f8,#ffffff0f)',
  border: 'light-dark(#e5e5ea,#ffffff1f)',
  'border-strong': 'light-dark(#8e8e98,#82828c)',
  'text-muted': 'light-dark(#5f5f69,#adadb6)',
  accent: 'light-dark(#3b4fd8,#9aa8ff)',
  'on-accent': 'light-dark(#fff,#11132b)',
  success: 'light-dark(#14753c,#5fd68d)',
  warning: 'light-dark(#935400,#f2b84b)',
  danger: 'light-dark(#c02626,#ff9090)',
  radius: '12px',
  gap: '12px',
  padding: '16px',
  'answer-width': '48em',
  'font-mono': 'ui-monospace,Menlo,Consolas,monospace',
} as const;

/** A token for use in styles. The default is inline, so a page can set the token on any ancestor. */
export function token(name: keyof typeof tokenDefaults): CSSResult {
  return unsafeCSS(`var(--genui-${name},${tokenDefaults[name]})`);
}

/** A wash of a token's colour, for the background of something that stands out. */
export const tint = (color: CSSResult, percent = 9): CSSResult =>
  unsafeCSS(`color-mix(in srgb,${color.cssText} ${percent}%,transparent)`);

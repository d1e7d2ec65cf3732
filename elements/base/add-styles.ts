import type { CSSResult, LitElement } from 'lit';

/** Gives `host` the styles of a part that loaded after it, unless it has them. */
export function addStyles(host: LitElement, { styleSheet }: CSSResult): void {
  const sheets = (host.renderRoot as ShadowRoot).adoptedStyleSheets;
  if (!sheets.includes(styleSheet!)) sheets.push(styleSheet!);
}

import { css, html, nothing } from 'lit';
import { token } from './tokens.js';

export const closeIcon = 'm4 4 8 8m0-8-8 8';

/** `data` is a path in a square of 16. */
export const toolIcon = (data: string): unknown =>
  html`<svg class="tool-icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${data} /></svg>`;

/** A quiet button with an icon, for the corner of a picture. With `pressed`, it is a switch. */
export const toolButton = (label: string, icon: string, press: () => void, pressed?: boolean): unknown =>
  html`<button type="button" class="tool" title=${label} aria-pressed=${pressed ?? nothing} @click=${press}>
    ${toolIcon(icon)}
  </button>`;

export const toolStyles = css`
  .tool {
    flex: none;
    padding: 8px;
    border: 0;
    border-radius: calc(${token('radius')} * 0.6);
    background: none;
    color: ${token('text-muted')};
    cursor: pointer;
  }
  .tool:hover,
  .tool[aria-pressed='true'] {
    background: ${token('surface-sunken')};
    color: inherit;
  }
  @media print {
    .tool {
      display: none;
    }
  }
  .tool-icon {
    display: block;
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.3;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
`;

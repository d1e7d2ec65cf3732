import { css, type LitElement } from 'lit';
import { token } from '../../base/tokens.js';

const queryStyles = css`
  .data-status {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.6em;
    align-items: baseline;
  }
  .data-status span:empty {
    position: absolute;
  }
  .data-status button,
  .how {
    padding: 0;
    border: 0;
    background: none;
    font: inherit;
    cursor: pointer;
  }
  .data-status button {
    min-height: 24px;
    color: ${token('accent')};
  }
  /* It sits in the gap below the block, so it takes no room and covers none of the block's tools. */
  .how {
    position: absolute;
    inset-block-end: -20px;
    inset-inline-end: 0;
    z-index: 1;
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    color: ${token('text-muted')};
  }
  :host([held]) .how {
    display: none;
  }
  .how svg {
    width: 16px;
    fill: ${token('surface')};
    stroke: currentColor;
    stroke-width: 1.25;
    stroke-linecap: round;
  }
  @media (hover: hover) {
    :host(:not(:hover)) .how:not(:focus-visible) {
      opacity: 0;
    }
  }
  .provenance {
    width: min(28em, 100vw - 32px);
    max-height: 80vh;
    padding: ${token('padding')};
    border: 1px solid ${token('border')};
    border-radius: ${token('radius')};
    background: ${token('surface')};
    box-shadow: 0 8px 32px rgb(0 0 0 / 0.18);
    color: inherit;
    line-height: 1.5;
  }
  .provenance dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.25em 1em;
    margin: 0.75em 0 0;
    font-size: 0.875em;
  }
  .provenance dl + dl {
    padding-top: 0.75em;
    border-top: 1px solid ${token('border')};
  }
  .provenance dt {
    color: ${token('text-muted')};
    white-space: nowrap;
  }
  .provenance dd {
    margin: 0;
    white-space: pre-line;
  }
  @media print {
    .how,
    .data-status button {
      display: none;
    }
  }
`;

/** These styles load with the code that needs them, after the element has got its own. */
export function adoptQueryStyles({ shadowRoot }: LitElement): void {
  const sheet = queryStyles.styleSheet!;
  if (!shadowRoot!.adoptedStyleSheets.includes(sheet)) shadowRoot!.adoptedStyleSheets.push(sheet);
}

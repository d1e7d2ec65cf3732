import { css } from 'lit';
import { token } from '../base/tokens.js';

/** Icons and borderless buttons, for the chat and its turns. */
export const controlStyles = css`
  svg {
    flex: none;
    width: 1.15em;
    height: 1.15em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .quiet {
    display: inline-flex;
    align-items: center;
    gap: 0.4em;
    min-height: 32px;
    padding: 0 0.6em;
    border: 1px solid transparent;
    border-radius: calc(${token('radius')} * 0.75);
    background: none;
    color: ${token('text-muted')};
    font: inherit;
    font-size: 0.8125em;
    white-space: nowrap;
    cursor: pointer;
  }
  .quiet[aria-disabled='true'] {
    opacity: 0.4;
    pointer-events: none;
  }
  .previous:dir(rtl),
  .next:dir(rtl) {
    scale: -1 1;
  }
  .urged {
    border-color: ${token('border')};
    color: inherit;
  }
  .quiet:hover {
    background: ${token('surface-sunken')};
    color: inherit;
  }
`;

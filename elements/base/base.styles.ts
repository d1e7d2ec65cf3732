import { css } from 'lit';
import { token } from './tokens.js';

/**
 * The rules that every element shares. Box styles go on inner elements, never on `:host`, where a page's
 * reset would override them. The type scale is 0.8125, 0.875, 1, 1.25 and 1.5 em of the page's own font.
 */
export const baseStyles = css`
  :host {
    display: block;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  * {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid ${token('accent')};
    outline-offset: -2px;
  }
  a {
    color: ${token('accent')};
    text-underline-offset: 0.15em;
  }
  .panel {
    border: 1px solid ${token('border')};
    border-radius: ${token('radius')};
    background: ${token('surface')};
    padding: ${token('padding')};
    line-height: 1.5;
  }
  .title {
    margin: 0;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.4;
  }
  .muted {
    margin: 0;
    color: ${token('text-muted')};
    font-size: 0.875em;
  }
  .stack {
    display: flex;
    flex-direction: column;
    gap: ${token('gap')};
  }
  .button {
    min-height: 2.25rem;
    padding: 0.25em 0.875em;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 0.75);
    background: ${token('surface')};
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    font-weight: 500;
    cursor: pointer;
  }
  .button:hover {
    background: ${token('surface-sunken')};
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;

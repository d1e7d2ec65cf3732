import { css } from 'lit';
import { token } from '../base/tokens.js';

export const slotStyles = css`
  :host {
    display: flow-root;
    position: relative;
    flex: none;
  }
  :host([held]) {
    min-height: 0 !important;
    overflow: hidden auto;
    scrollbar-width: thin;
  }
  /* A block that is hidden before the commit keeps the room that it had. */
  :host([held][hidden]) {
    display: block !important;
    visibility: hidden;
  }
  .title {
    margin-bottom: 0.625em;
  }
  .late {
    margin: 0.625em 0 0;
  }
  /* Side by side, a slot is a column in which the block takes the spare height. */
  ::slotted(*) {
    flex: auto;
  }
  /* The delay keeps a quick reply from flickering. */
  :host([stale]:not([type='controls'], [type='form'])) {
    opacity: 0.5;
    transition: opacity 0.15s 0.15s;
  }
  .skeleton {
    position: absolute;
    inset: 0;
    border: 1px solid transparent;
    border-radius: ${token('radius')};
    background: ${token('surface-sunken')};
  }
  .text {
    margin: 0;
    line-height: 1.6;
    white-space: pre-line;
  }
  .aside {
    padding-top: 6px;
    line-height: 1.5;
  }
  summary {
    display: flex;
    align-items: center;
    gap: 0.6em;
    width: fit-content;
    margin-top: 8px;
    padding: 3px 0;
    color: ${token('text-muted')};
    font-size: 0.8125em;
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  summary::after {
    content: '';
    padding: 0.17em;
    border: solid;
    border-width: 0 1.5px 1.5px 0;
    transform: rotate(45deg) translate(-25%, -25%);
  }
  [open] > summary::after {
    rotate: 180deg;
  }
  pre {
    max-height: 16em;
    margin: 4px 0 0;
    padding: 10px 12px;
    overflow: auto;
    border-radius: ${token('radius')};
    background: ${token('surface-sunken')};
    font: 0.8125em/1.5 ${token('font-mono')};
    white-space: pre-wrap;
  }
  @media print {
    :host([held]) {
      height: auto !important;
      overflow: visible;
    }
    :host([type='chart']),
    :host([type='product_card']),
    :host([type='stats']) {
      break-inside: avoid;
    }
    :host([type='action_bar']),
    details {
      display: none;
    }
  }
`;

import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const tableStyles = css`
  .panel {
    display: flex;
    flex-direction: column;
    padding: 0;
    overflow: clip;
  }
  .bar {
    display: flex;
    align-items: center;
    padding: 6px;
  }
  .bar > :first-child {
    flex: 1;
    padding: 4px 10px;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: ${token('text-muted')};
    font: inherit;
    text-align: inherit;
    cursor: pointer;
  }
  button:hover {
    color: inherit;
  }
  svg {
    display: block;
    width: 32px;
    padding: 8px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
  }
  .scroller {
    position: relative;
    max-height: max(24em, 90vh);
    overflow: auto;
    border-top: 1px solid ${token('border')};
    scrollbar-width: thin;
    /* A scroll bar that came with a later row would squeeze the columns. */
    scrollbar-gutter: stable;
  }
  table {
    border-spacing: 0;
    font-size: 0.875em;
    font-variant-numeric: tabular-nums;
  }
  td,
  th button {
    padding: 8px 16px;
    padding-inline-end: 4px;
    vertical-align: top;
    white-space: pre-line;
  }
  tr + tr td {
    border-top: 1px solid ${token('border')};
  }
  th {
    position: sticky;
    top: 0;
    padding: 0;
    border-bottom: 1px solid ${token('border')};
    background: ${token('surface-raised')};
    font-weight: 500;
    text-align: start;
  }
  th button {
    width: 100%;
    min-height: 24px;
  }
  .number {
    text-align: right;
  }
  td.number,
  .number button {
    padding: 8px 16px 8px 0;
  }
`;

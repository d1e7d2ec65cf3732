import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const keyValueListStyles = css`
  dl:first-of-type {
    margin-top: -0.5em;
  }
  dl:last-of-type {
    margin-bottom: -0.5em;
  }
  dl > div {
    display: grid;
    grid-template-columns: minmax(0, min(40%, 16em)) minmax(0, 1fr);
    gap: 1em;
    padding: 0.5em 0;
  }
  dl > div + div,
  dl + dl {
    border-top: 1px solid ${token('border')};
  }
  dt {
    color: ${token('text-muted')};
  }
  dd {
    margin: 0;
    font-variant-numeric: tabular-nums;
    white-space: pre-line;
  }
`;

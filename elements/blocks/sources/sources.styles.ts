import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const sourcesStyles = css`
  h3 {
    margin: 0 0 0.4em;
    color: ${token('text-muted')};
    font-size: 0.8125em;
    font-weight: 500;
  }
  li {
    display: grid;
    grid-template-columns: minmax(1.9em, auto) 1fr;
    padding-block: 0.15em;
  }
  .number,
  .host,
  q {
    color: ${token('text-muted')};
  }
  .number {
    font-variant-numeric: tabular-nums;
  }
  li:focus {
    border-radius: calc(${token('radius')} * 0.5);
    outline: 4px solid color-mix(in srgb, ${token('accent')} 12%, transparent);
    outline-offset: 0;
    background: color-mix(in srgb, ${token('accent')} 12%, transparent);
  }
  q {
    display: block;
  }
`;

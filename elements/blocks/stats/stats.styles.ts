import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const statsStyles = css`
  /* The columns do not depend on how many figures there are, so a new one moves no other. */
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(max(min(7.25em, 100%), 25% - 1em), 1fr));
    gap: 1em;
    margin: 0;
  }
  dl + dl {
    margin-top: 1em;
  }
  dt,
  .change {
    color: ${token('text-muted')};
    font-size: 0.8125em;
  }
  dd {
    margin: 0;
    font-variant-numeric: tabular-nums;
  }
  .value {
    container-type: inline-size;
    font-weight: 600;
    line-height: 2.1em;
  }
  /* A long figure gets smaller, as one that wrapped would read as two. */
  .value bdi {
    font-size: clamp(0.8125em, 140cqi / var(--length), 1.5em);
    letter-spacing: -0.015em;
    vertical-align: top;
  }
  /* Not red and green: a rise in cost is no better than a fall in sales. */
  .up::before,
  .down::before {
    content: '';
    display: inline-block;
    width: 0.65em;
    height: 0.55em;
    margin-inline-end: 0.4em;
    background: ${token('accent')};
    clip-path: polygon(50% 0, 100% 100%, 0 100%);
    vertical-align: 0.08em;
  }
  .down::before {
    rotate: 180deg;
  }
`;

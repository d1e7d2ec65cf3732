import { css, unsafeCSS } from 'lit';
import { token } from '../../base/tokens.js';

/** The widths, in em, at which the number of columns may change. */
export const panelWidths = [12.5, 17, 23, 30, 37, 44];

export const columnSteps = unsafeCSS(
  panelWidths
    .map((width, at) => `@container (width>=${width}em){dl{--columns:var(--columns-${at})}}`)
    .join(''),
);

export const statsStyles = css`
  .panel {
    container-type: inline-size;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(var(--columns, 1), minmax(0, 1fr));
    gap: 0 1em;
    margin: 0 0 -1em;
  }
  /* The figures of a row line up, though one label wraps. */
  dl > div {
    display: grid;
    grid-row: span 3;
    grid-template-rows: subgrid;
    margin-bottom: 1em;
  }
  dt,
  .change {
    color: ${token('text-muted')};
    font-size: 0.8125em;
    line-height: calc(20 / 13);
  }
  dd {
    margin: 0;
    font-variant-numeric: tabular-nums;
  }
  .value {
    container-type: inline-size;
    font-weight: 600;
  }
  /* All the figures get smaller together, until the longest fits on one line. */
  .value > bdi {
    display: block;
    width: fit-content;
    font-size: clamp(0.75em, 150cqi / var(--length), 1.5em);
    letter-spacing: -0.015em;
    line-height: 1.25;
  }
  .figure {
    white-space: nowrap;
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

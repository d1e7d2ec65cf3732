import { css, unsafeCSS } from 'lit';
import { token } from '../../base/tokens.js';
import { panelWidths } from './layout.js';

/** Each figure in a row of its own: its label over its change, then its sparkline, then its value. */
const asRows = (list: string): string => `
  ${list}{display:grid;grid-template-columns:minmax(0,1fr) auto auto;gap:0;margin:-.6em 0}
  ${list}>div{grid-area:auto/1/auto/-1;grid-template:auto auto/subgrid;align-items:center;margin:0;padding:.6em 0}
  ${list}>div+div{border-top:1px solid var(--rule)}
  ${list} dt:not(:has(~.change)){grid-row:1/3}
  ${list} .change{grid-area:2/1}
  ${list} .sparkline{grid-area:1/2/3;width:3.5em;height:1.5em;margin:0;margin-inline-start:.75em}
  ${list} .value{grid-area:1/3/3;justify-self:end;margin-inline-start:.75em;container-type:normal}
  ${list} .value>bdi{font-size:1.25em}`;

export const widthSteps = unsafeCSS(
  panelWidths
    .map(
      (width, at) =>
        `@container (width>=${width}em){dl{--columns:var(--columns-${at})}}` +
        `@container panel (width<${width}em){${asRows(`dl[data-rows-below="${width}"]`)}}`,
    )
    .join(''),
);

export const statsStyles = css`
  .panel {
    --rule: ${token('border')};
    container: panel / inline-size;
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
    grid-row: span 4;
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
  /* Red and green only where the model says which way is good: a rise in cost is no better than a fall in sales. */
  .better {
    --verdict: ${token('success')};
  }
  .worse {
    --verdict: ${token('danger')};
  }
  .change {
    color: var(--verdict, ${token('text-muted')});
  }
  .sparkline {
    grid-row: 4;
    max-width: 9em;
    height: 1.75em;
    margin-top: 0.5em;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
    overflow: visible;
  }
  polyline {
    fill: none;
    stroke: var(--verdict, ${token('accent')});
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .up::before,
  .down::before {
    content: '';
    display: inline-block;
    width: 0.65em;
    height: 0.55em;
    margin-inline-end: 0.4em;
    background: var(--verdict, ${token('accent')});
    clip-path: polygon(50% 0, 100% 100%, 0 100%);
    vertical-align: 0.08em;
  }
  .down::before {
    rotate: 180deg;
  }
`;

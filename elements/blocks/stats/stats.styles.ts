import { css, unsafeCSS } from 'lit';
import { framed } from '../../base/base.styles.js';
import { token } from '../../base/tokens.js';
import { blockWidths } from './layout.js';

export const widthSteps = unsafeCSS(
  blockWidths
    .map(
      (width, at) =>
        `@container (width>=${width}em){dl{--columns:var(--columns-${at})}dl>div{--span:var(--span-${at})}}`,
    )
    .join(''),
);

export const statsStyles = css`
  .section {
    container-type: inline-size;
  }
  dl {
    display: grid;
    grid-template-columns: repeat(var(--columns, 1), minmax(0, 1fr));
    gap: 0 0.5em;
    margin: 0 0 -0.5em;
  }
  /* The figures of a row line up, though one label wraps. */
  dl > div {
    display: grid;
    grid-area: span 4 / span var(--span, 1);
    grid-template: subgrid / 100%;
    margin-bottom: 0.5em;
    padding: 0.75em 0.875em;
    border-radius: calc(${token('radius')} * (2 + ${framed}) / 3);
    background: ${token('surface-sunken')};
  }
  dt,
  .change {
    color: ${token('text-muted')};
    font-size: 0.8125em;
    line-height: calc(20 / 13);
  }
  dt {
    align-self: end;
    margin-bottom: 0.15em;
    line-height: 1.35;
  }
  @container (width < 23em) {
    dl > div {
      padding-inline: 0.75em;
    }
    dt {
      font-size: 0.75em;
    }
  }
  dd {
    margin: 0;
  }
  .value {
    container-type: inline-size;
  }
  /* All the figures get smaller together, until the longest fits on one line. */
  .value > bdi {
    display: block;
    width: fit-content;
    font-size: clamp(0.75em, 150cqi / var(--length), 1.625em);
    font-weight: 600;
    letter-spacing: -0.02em;
    line-height: 1.25;
  }
  .value > .words {
    padding-top: 0.25em;
    font-size: clamp(0.75em, 150cqi / var(--length), 1.125em);
  }
  .unit {
    color: ${token('text-muted')};
    font-size: max(0.8125rem, 0.58em);
    font-weight: 500;
    letter-spacing: 0;
  }
  .exact {
    color: ${token('text-muted')};
    font-size: 0.75em;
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
    grid-row: 3;
    color: var(--verdict, ${token('text-muted')});
    font-weight: 500;
  }
  .compared {
    display: inline-block;
    color: ${token('text-muted')};
    font-weight: 400;
  }
  .sparkline {
    grid-row: 4;
    height: 1.75em;
    margin-top: 0.5em;
  }
  /* If only some figures have a sparkline, it stands beside the label, so that no tile is left with a gap. */
  .few-lines .sparkline {
    grid-area: 1 / 1;
    justify-self: end;
    width: min(5em, 36%);
    height: 0.9em;
    margin: 0.1em 0 0;
  }
  .few-lines > :has(.sparkline) dt {
    grid-area: 1 / 1;
    padding-inline-end: min(6.6em, 40%);
  }
  .with-hero > :first-child {
    position: relative;
  }
  .with-hero > :first-child:has(.sparkline) {
    padding-inline-end: 42%;
  }
  .with-hero .sparkline {
    position: absolute;
    inset-block: 1.25em;
    inset-inline-end: 1em;
    grid-row: auto;
    width: calc(40% - 1em);
    height: auto;
    margin: 0;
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

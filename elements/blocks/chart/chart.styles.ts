import { css, unsafeCSS } from 'lit';
import { chart } from '../../../registry/blocks/chart.js';
import { token } from '../../base/tokens.js';

/** The declared height, less the borders and the head. */
const bodyHeight = unsafeCSS(`${chart.height - 46}px`);

/** The panel, its legend and its tooltip. */
export const chartStyles = css`
  .panel {
    display: flex;
    flex-direction: column;
    padding: 0;
    overflow: clip;
    container-type: inline-size;
  }
  .head {
    display: flex;
    flex: none;
    align-items: center;
    height: 44px;
    padding: 0 6px;
  }
  .title {
    padding: 4px 10px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  button {
    padding: 0;
    border: 0;
    border-radius: calc(${token('radius')} * 0.6);
    background: none;
    color: ${token('text-muted')};
    font: inherit;
    cursor: pointer;
  }
  button:hover,
  .switch[aria-pressed='true'] {
    background: ${token('surface-sunken')};
    color: inherit;
  }
  .switch {
    flex: none;
    margin-inline-start: auto;
  }
  .pick {
    display: flex;
    flex: none;
    align-items: center;
    max-width: 45%;
    padding-inline-start: 8px;
    background: color-mix(in srgb, ${token('accent')} 12%, transparent);
    color: inherit;
    font-size: 0.8125em;
  }
  .pick bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .head .pick svg {
    flex: none;
    width: 26px;
    padding: 7px;
  }
  .head svg {
    display: block;
    width: 32px;
    padding: 8px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.4;
    stroke-linejoin: round;
  }
  .empty {
    margin: auto;
    color: ${token('text-muted')};
    font-size: 1.1667em;
  }
  genui-table {
    flex: auto;
    height: ${bodyHeight};
    min-height: 0;
  }
  genui-table::part(base) {
    height: 100%;
    border-width: 1px 0 0;
    border-radius: 0;
    background: none;
  }
  /* It grows if its labels or its legend need more room. */
  .body {
    display: flex;
    flex: 1 1 ${bodyHeight};
    flex-direction: column;
    gap: 6px;
    padding: 2px 16px 10px;
    font-size: 0.75em;
  }
  .legend {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: center;
    min-height: 2em;
    color: ${token('text-muted')};
  }
  .legend > *,
  .tooltip > div {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .legend > * {
    max-width: 100%;
    min-height: 2em;
    line-height: 1.25;
    text-align: start;
    padding: 0 7px;
  }
  .legend [aria-pressed='false'] {
    text-decoration: line-through;
  }
  .legend [aria-pressed='false'] > :first-child {
    opacity: 0.3;
  }
  .legend svg,
  .swatch {
    flex: none;
    width: 12px;
  }
  .swatch {
    width: 10px;
    height: 10px;
    border-radius: 3px;
    background: var(--paint);
    forced-color-adjust: none;
  }
  b {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  div > b:last-child,
  span > b {
    flex: none;
    margin-inline-start: auto;
  }
  .legend > .summed {
    font-style: italic;
  }
  /* Two small lines fit where one did, so a title that comes late moves nothing. */
  @container (width <= 460px) {
    .title {
      display: -webkit-box;
      -webkit-box-orient: vertical;
      -webkit-line-clamp: 2;
      padding-block: 0;
      font-size: 0.875em;
      line-height: 1.14;
      white-space: normal;
    }
  }
  @container (width > 460px) {
    .round {
      flex-direction: row;
      justify-content: center;
      gap: 24px;
      padding-bottom: 20px;
    }
    .round .plot {
      max-width: 280px;
    }
    .round .legend {
      display: block;
      align-self: center;
      width: 17em;
    }
    .round .legend > * {
      min-height: 1.85em;
    }
  }
  .tooltip {
    position: absolute;
    top: 0;
    left: 0;
    width: max-content;
    max-width: min(100%, 20em);
    padding: 6px 10px;
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 0.75);
    background: ${token('surface-raised')};
    box-shadow: 0 4px 12px #0000001a;
    pointer-events: none;
  }
  .many {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    column-gap: 12px;
    max-width: min(100%, 36em);
    line-height: 1.2;
  }
  .many > b {
    grid-column: span 2;
  }
  .tooltip .name {
    padding-inline-end: 8px;
    color: ${token('text-muted')};
  }
`;

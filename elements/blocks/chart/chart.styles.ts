import { css, unsafeCSS } from 'lit';
import { chart } from '../../../registry/blocks/chart.js';
import { tint, token } from '../../base/tokens.js';

const headHeight = 36;
const [head, body] = [headHeight, chart.height - headHeight].map((height) => unsafeCSS(`${height}px`));

/** The title, the tools, the legend and the tooltip. */
export const chartStyles = css`
  .section {
    position: relative;
    display: flex;
    flex-direction: column;
    container-type: inline-size;
  }
  .head {
    position: relative;
    display: flex;
    flex: none;
    align-items: start;
    gap: 8px;
    min-height: ${head!};
    padding-bottom: 8px;
  }
  /* A pick must not make the title wrap, which would move the plot under the pointer. */
  .pickable .title {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .tools {
    z-index: 1;
    display: flex;
    margin-inline-start: auto;
  }
  .tools .tool {
    padding: 4px 6px;
  }
  @media (hover: hover) {
    /* With no title, the tools float and the plot takes their room. */
    .head:not(.pickable, :has(.title)) + .body {
      flex-basis: ${unsafeCSS(`${chart.height}px`)};
      margin-top: calc(-1 * ${head!});
    }
    .section:not(:hover, :focus-within) .tool:not([aria-pressed='true']) {
      opacity: 0;
    }
  }
  .formats {
    position: absolute;
    z-index: 1;
    top: 28px;
    inset-inline-end: 0;
    display: grid;
    padding: 4px;
    font-size: 0.8125em;
  }
  .formats,
  .tooltip {
    border: 1px solid ${token('border')};
    border-radius: calc(${token('radius')} * 2 / 3);
    background: ${token('surface-raised')};
    box-shadow: 0 4px 12px #0000001a;
  }
  .formats button,
  .legend button,
  .pick {
    border: 0;
    border-radius: calc(${token('radius')} / 2);
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  .formats button {
    padding: 5px 18px;
  }
  :is(.formats, .legend) button:hover {
    background: ${token('surface-sunken')};
  }
  .pick {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    max-width: 45%;
    height: 24px;
    padding: 0 6px;
    background: ${tint(token('accent'), 12)};
    font-size: 0.8125em;
  }
  .pick bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  genui-table {
    flex: auto;
    height: ${body!};
    min-height: 0;
  }
  /* It grows if its labels or its legend need more room. */
  .body {
    display: flex;
    flex: 1 1 ${body!};
    flex-direction: column;
    gap: 6px;
    font-size: 0.75em;
  }
  .empty {
    display: grid;
    flex: 1;
    place-items: center;
    margin: 0;
    border-radius: ${token('radius')};
    background: ${token('surface-sunken')};
    color: ${token('text-muted')};
    font-size: 1.1667em;
  }
  .legend {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    justify-content: center;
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
    padding: 0 7px;
    line-height: 1.25;
    text-align: start;
  }
  .legend [aria-pressed='false'] {
    text-decoration: line-through;
  }
  .legend [aria-pressed='false'] > :first-child {
    opacity: 0.3;
  }
  .legend svg {
    flex: none;
    width: 12px;
  }
  .swatch {
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 3px;
    background: var(--paint);
    forced-color-adjust: none;
    print-color-adjust: exact;
  }
  b {
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
  .summed {
    margin: 0;
    color: ${token('text-muted')};
    text-align: center;
  }
  .tooltip {
    position: absolute;
    top: 0;
    left: 0;
    width: max-content;
    max-width: min(100%, 22em);
    padding: 6px 10px;
    pointer-events: none;
  }
  .tooltip > div > b {
    flex: none;
    margin-inline-start: auto;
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

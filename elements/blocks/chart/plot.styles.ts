import { css, unsafeCSS } from 'lit';
import { token } from '../../base/tokens.js';

/** After Okabe and Ito's palette for colour-blind readers, adjusted to show on a light page and on a dark one. */
const palette = [
  ['#0072b2', '#3d95d6'],
  ['#e69f00', '#e69f00'],
  ['#009e73', '#12b388'],
  ['#cc79a7', '#e3a0c6'],
  ['#56b4e9', '#a5dcff'],
  ['#d55e00', '#d55e00'],
  ['#3f3f46', '#f4f4f5'],
  ['#dcd030', '#f0e442'],
];

const colors = palette.map(
  ([light, dark], at) =>
    `.color-${at + 1}{--color:var(--genui-chart-${at + 1},light-dark(${light},${dark}))}`,
);

export const colorStyles = unsafeCSS(colors.join(''));

/** Axes and marks. */
export const plotStyles = css`
  .shade-0 {
    --paint: var(--color);
  }
  .shade-1 {
    --paint: color-mix(in oklab, var(--color) 45%, white);
    --dashes: 6 5;
  }
  .shade-2 {
    --paint: color-mix(in oklab, var(--color) 65%, black);
    --dashes: 1 4;
  }
  .plot {
    position: relative;
    flex: 1;
    min-height: max(15em, var(--needed, 0px));
  }
  .plot > svg {
    position: absolute;
    width: 100%;
    height: 100%;
    overflow: visible;
    border-radius: 2px;
    outline-offset: 4px;
    direction: ltr;
    touch-action: pan-y pinch-zoom;
  }
  .plot > svg:not(:focus-visible) {
    outline: none;
  }
  text {
    fill: ${token('text-muted')};
  }
  .axis-title {
    font-weight: 500;
  }
  .total {
    fill: currentColor;
    font-weight: 600;
  }
  .grid,
  .zero {
    fill: none;
    stroke: ${token('border')};
  }
  path.grid,
  .zero {
    shape-rendering: crispEdges;
  }
  .zero {
    stroke: ${token('border-strong')};
  }
  .band {
    stroke: currentColor;
    opacity: 0.07;
  }
  .pickable {
    cursor: pointer;
  }
  .picked :is(.band, .zero) {
    stroke: ${token('accent')};
  }
  .picked .band {
    opacity: 0.16;
  }
  .bars,
  .area,
  .points,
  .slice {
    fill: var(--paint);
  }
  .area {
    opacity: 0.16;
  }
  .stacked .area {
    opacity: 0.45;
  }
  .points {
    opacity: 0.85;
  }
  .slice {
    stroke: ${token('surface-raised')};
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .line,
  .dots {
    fill: none;
    stroke: var(--paint);
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .line {
    stroke-dasharray: var(--dashes, none);
  }
  .dense {
    stroke-width: 1;
  }
  .dots {
    stroke-width: 6;
  }
  .active {
    stroke-width: 10;
  }
  /* Series keep their colours, and gain outlines and dashes that hold on any background. */
  @media (forced-colors: active) {
    text,
    .total {
      fill: CanvasText;
    }
    .grid {
      stroke: GrayText;
    }
    .zero,
    .bars,
    .points,
    .slice {
      stroke: CanvasText;
    }
    .swatch,
    .switch[aria-pressed='true'] {
      outline: 1px solid CanvasText;
    }
    .color-2,
    .color-5,
    .color-8 {
      --dashes: 6 5;
    }
    .color-3,
    .color-6 {
      --dashes: 1 4;
    }
  }
`;

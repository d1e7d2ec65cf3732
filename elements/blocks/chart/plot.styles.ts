import { css, unsafeCSS } from 'lit';
import { token } from '../../base/tokens.js';

/** After the accent: Okabe and Ito's colours for colour-blind readers. Green and red come late, as they suggest good and bad. */
const palette = [
  ['#3fb0e8', '#1c9fd0'],
  ['#e69f00', '#e69f00'],
  ['#cc79a7', '#e3a0c6'],
  ['#64748b', '#c3cad6'],
  ['#009e73', '#12b388'],
  ['#d55e00', '#d55e00'],
  ['#b8bd2e', '#e3e05a'],
];

const colors = [token('accent').cssText, ...palette.map((pair) => `light-dark(${pair})`)].map(
  (color, at) => `.color-${at + 1}{--color:var(--genui-chart-${at + 1},${color})}`,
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
  .gain {
    --paint: color-mix(in oklab, ${token('success')}, #10b981);
  }
  .loss {
    --paint: color-mix(in oklab, ${token('danger')}, #f4505a);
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
  .value,
  .reference-name {
    fill: currentColor;
  }
  .value,
  .line-name,
  .reference-name {
    font-weight: 500;
  }
  .line-name {
    fill: color-mix(in oklab, var(--paint) 72%, currentColor);
  }
  .halo {
    stroke: light-dark(#fff, #17171ab3);
    stroke-width: 5;
    stroke-linejoin: round;
    paint-order: stroke;
  }
  .grid,
  .zero,
  .web,
  .crosshair,
  .reference,
  .outline {
    fill: none;
    stroke: ${token('border')};
  }
  .grid,
  .zero {
    shape-rendering: crispEdges;
  }
  .grid {
    opacity: 0.7;
  }
  .zero,
  .crosshair {
    stroke: ${token('border-strong')};
    opacity: 0.6;
  }
  .reference,
  .outline {
    stroke: currentColor;
    stroke-width: 1.25;
  }
  .reference {
    stroke-dasharray: 4 3;
    opacity: 0.7;
  }
  .band,
  .reference-band {
    fill: currentColor;
    opacity: 0.06;
  }
  svg.pickable {
    cursor: pointer;
  }
  .picked :is(.crosshair, .outline) {
    stroke: ${token('accent')};
    stroke-width: 2;
  }
  .picked .band {
    fill: ${token('accent')};
    opacity: 0.16;
  }
  .bars,
  .area,
  .points {
    fill: var(--paint);
  }
  .area {
    opacity: 0.13;
  }
  .area.stacked {
    opacity: 0.45;
  }
  .faint {
    fill-opacity: 0.55;
  }
  .points {
    opacity: 0.85;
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
    stroke-width: 5.5;
  }
  .active {
    stroke-width: 10;
  }
  /* Series keep their colours, and gain outlines and dashes that hold on any background. */
  @media (forced-colors: active) {
    text {
      fill: CanvasText !important;
    }
    .halo {
      stroke: Canvas;
      stroke-width: 5;
      paint-order: stroke;
    }
    .grid {
      stroke: GrayText;
    }
    .zero,
    .bars,
    .points {
      stroke: CanvasText;
    }
    .swatch,
    .tool[aria-pressed='true'] {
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

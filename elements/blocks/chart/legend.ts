import { html } from 'lit';
import type { LegendEntry } from './draw/drawing.js';
import { maxLabelLength } from './draw/text.js';
import type { Series } from './model.js';

export const swatch = (color: string): unknown => html`<i class="swatch ${color}"></i>`;

/** An entry for a series is a button that switches it on and off. */
export function legendEntry(
  { name, color, symbol, figures = [], series }: LegendEntry,
  toggle: (series: Series) => void,
): unknown {
  const key = symbol
    ? html`<svg class=${color} viewBox="0 0 12 12" aria-hidden="true">
        <path class=${symbol[0]} d=${symbol[1]} />
      </svg>`
    : swatch(color);
  const content = html`${key}<span class="name">${name.slice(0, maxLabelLength)}</span
    >${figures.map((figure) => html`<b><bdi>${figure}</bdi></b>`)}`;
  return series
    ? html`<button aria-pressed=${!series.hidden} @click=${() => toggle(series)}>${content}</button>`
    : html`<span>${content}</span>`;
}

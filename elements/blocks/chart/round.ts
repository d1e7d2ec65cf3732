import { sum } from 'd3-array';
import { arc, pie, type Arc, type PieArcDatum } from 'd3-shape';
import { svg } from 'lit';
import { withoutNoise } from '../../../registry/blocks/chart.js';
import { colorClass, fit, type Canvas, type Drawing, type Reading } from './drawing.js';
import type { Slice } from './model.js';
import { valueText, type ValueFormat } from './value-format.js';

export function shareText(share: number, locale: string): string {
  const precision = share && share < 0.001 ? { maximumSignificantDigits: 1 } : { maximumFractionDigits: 1 };
  return share.toLocaleString(locale, { style: 'percent', ...precision });
}

/** Draws a pie, or a donut with `totalName` and the total in its hole. */
export function drawRound(
  slices: Slice[],
  format: ValueFormat,
  totalName: string | undefined,
  canvas: Canvas,
): Drawing {
  const { width, height, em, locale } = canvas;
  const radius = Math.max(1, Math.min(width, height) / 2 - 6);
  const hole = totalName === undefined ? 0 : radius * 0.62;
  const wedges = pie<Slice>()
    .sort(null)
    .value(({ share }) => share)(slices);
  const ring = (inner: number, outer: number): Arc<unknown, PieArcDatum<Slice>> =>
    arc<PieArcDatum<Slice>>().innerRadius(inner).outerRadius(outer);
  const centre = `translate(${width / 2} ${height / 2})`;

  const total = sum(slices, ({ value }) => value);
  const totalText = valueText(withoutNoise(total), format, locale);
  // The exact total, as large as the hole lets it be. Bold digits are a little wider than those measured.
  const totalSize = Math.min(1.6667, (hole * 1.5) / canvas.measure(totalText));
  const marks = svg`<g transform=${centre}>
    ${total ? '' : svg`<circle class="grid" r=${radius} />`}
    ${wedges.map((wedge) => (wedge.value ? svg`<path class="slice ${colorClass(wedge.data.place)}" d=${ring(hole, radius)(wedge)!} />` : ''))}
    ${
      hole > em * 3 && isFinite(total) && totalSize > 0.75
        ? svg`<text class="total" font-size=${totalSize * em} text-anchor="middle" y=${em * 0.2}>${totalText}</text>
          <text text-anchor="middle" y=${em * 1.7}>${fit(totalName!, hole * 1.6, canvas)}</text>`
        : ''
    }
  </g>`;

  function nearest(x: number, y: number): number {
    const [right, up] = [x - width / 2, height / 2 - y];
    const angle = (Math.atan2(right, up) + 2 * Math.PI) % (2 * Math.PI);
    return Math.hypot(right, up) > radius + 6 ? -1 : wedges.findIndex(({ endAngle }) => angle < endAngle);
  }

  function read(at: number): Reading {
    const wedge = wedges[at]!;
    const { name, value, share, place } = wedge.data;
    const [x, y] = ring(hole, radius).centroid(wedge);
    return {
      x: width / 2 + x,
      y: height / 2 + y,
      title: name,
      entries: [{ place, name: shareText(share, locale), text: valueText(value, format, locale) }],
      marker: svg`<path class="slice ${colorClass(place)}" transform=${centre} d=${ring(radius + 1, radius + 6)(wedge)!} />`,
    };
  }

  return { marks, count: slices.length, nearest, read };
}

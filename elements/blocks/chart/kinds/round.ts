import { sort } from 'd3-array';
import { arc, pie, type Arc, type PieArcDatum } from 'd3-shape';
import { svg } from 'lit';
import { addDecimals } from '../../../../registry/cells.js';
import { formatNumber } from '../../../../src/data/format-number.js';
import type { Canvas, Drawing, Kind } from '../draw/drawing.js';
import { path } from '../draw/shapes.js';
import { text, truncate } from '../draw/text.js';
import { markWriters, valueWriter } from '../draw/value-text.js';
import type { Model } from '../model.js';
import { kindStrings } from './kinds.strings.js';
import { roundStyles } from './round.styles.js';

export interface Slice {
  name: string;
  value: number;
  /** From 0 to 1. */
  share: number;
  /** Its place among the chart's choices, or -1 for the rest. */
  choice: number;
}

const maxSlices = 12;

const totalOf = (parts: { value: number }[]): number =>
  parts.reduce((sum, { value }) => addDecimals(sum, value), 0);

/** One slice for each label. The smallest of many are joined. */
export function toSlices({ labels, choices, series }: Model, otherName: string): Slice[] {
  let parts = labels.flatMap((name, at) => {
    const value = series[0]!.values[at]!;
    return value === null ? [] : { name, value, choice: choices[at]! };
  });
  if (parts.length > maxSlices) {
    // A slice that is itself the rest joins them.
    const isRest = (name: string): boolean => name === otherName || /^others?$/i.test(name);
    const kept = sort(
      parts.filter(({ name }) => !isRest(name)),
      ({ value }) => -value,
    ).slice(0, maxSlices - 1);
    const rest = totalOf(parts.filter((part) => !kept.includes(part)));
    parts = [...kept, { name: otherName, value: Math.min(rest, Number.MAX_VALUE), choice: -1 }];
  }
  // Shares are taken of the largest first, as the plain total could overflow.
  const largest = Math.max(...parts.map(({ value }) => value)) || 1;
  const total = parts.reduce((sum, { value }) => sum + value / largest, 0) || 1;
  return parts.map((part) => ({ ...part, share: part.value / largest / total }));
}

/** A pie, or a donut with the total in its hole. */
export const kind: Kind = (model) => {
  const {
    type,
    say,
    region: { locale },
  } = model;
  const { format } = model.series[0]!;
  const slices = toSlices(model, say(kindStrings.chartOther));
  const colors = model.colorsOf(slices.map(({ name }) => name));
  const values = slices.map(({ value }) => value);
  const total = totalOf(slices);
  const write = valueWriter(format, locale, values);
  const [writeInLegend] = markWriters(format, locale, values);
  const shareText = (share: number): string => {
    const digits =
      share && share < 0.001
        ? undefined
        : slices.every((slice) => Math.abs(slice.share * 100 - Math.round(slice.share * 100)) < 1e-6)
          ? 0
          : 1;
    return formatNumber(share, { format: 'percent', digits }, locale);
  };
  const areShares =
    (format.format === 'percent' && Math.abs(total - 1) < 0.02) ||
    (format.unit === '%' && Math.abs(total - 100) < 2);
  const wedges = pie<Slice>()
    .sort(null)
    .value(({ share }) => share)(slices);

  function draw(canvas: Canvas): Drawing {
    const { width, height, em, measure } = canvas;
    const radius = Math.max(1, Math.min(width, height) / 2 - 6);
    const hole = type === 'donut' ? radius * 0.68 : 0;
    const ring = (inner: number, outer: number): Arc<unknown, PieArcDatum<Slice>> =>
      arc<PieArcDatum<Slice>>()
        .innerRadius(inner)
        .outerRadius(outer)
        .cornerRadius(hole && 3);
    const centred = (marks: unknown): unknown =>
      svg`<g transform="translate(${width / 2} ${height / 2})">${marks}</g>`;

    // The total, as large as the hole lets it be. Bold digits are a little wider than those measured.
    const totalText = isFinite(total) ? markWriters(format, locale, [total])[0]!(total) : '';
    const totalSize = Math.min(1.75, (hole * 1.5) / measure(totalText));
    const showsTotal = hole > em * 3 && totalText && totalSize > 0.75 && !areShares;
    const totalName = [
      say(kindStrings.chartTotal),
      format.unit && !totalText.includes(format.unit) && `(${format.unit})`,
    ]
      .filter(Boolean)
      .join(' ');
    const marks = centred([
      total ? '' : path('web', ring(0, radius)({ ...wedges[0]!, startAngle: 0, endAngle: 2 * Math.PI })!),
      wedges.map((wedge, at) => (wedge.value ? path(`slice ${colors[at]}`, ring(hole, radius)(wedge)!) : '')),
      showsTotal
        ? svg`<g font-size=${totalSize * em}>${text(totalText, 0, -em * 0.5, 'middle', 'total')}</g>${text(truncate(totalName, hole * 1.6, canvas), 0, em * 1.3)}`
        : '',
    ]);
    return {
      marks,
      choices: slices.map(({ choice }) => choice),
      nearest(x, y) {
        const [right, up] = [x - width / 2, height / 2 - y];
        const angle = (Math.atan2(right, up) + 2 * Math.PI) % (2 * Math.PI);
        return Math.hypot(right, up) > radius + 6 ? -1 : wedges.findIndex(({ endAngle }) => angle < endAngle);
      },
      read(at) {
        const wedge = wedges[at]!;
        const { name, value, share } = wedge.data;
        const [x, y] = ring(hole, radius).centroid(wedge);
        return {
          x: width / 2 + x,
          y: height / 2 + y,
          title: name,
          entries: [{ color: colors[at]!, name: areShares ? '' : shareText(share), text: write(value) }],
          marker: centred(path(`slice ${colors[at]}`, ring(radius + 1, radius + 6)(wedge)!)),
        };
      },
    };
  }

  const legend = slices.map(({ name, value, share }, at) => ({
    name,
    color: colors[at]!,
    figures: [writeInLegend!(value), ...(areShares ? [] : [shareText(share)])],
  }));
  return { draw, legend, look: { className: 'round', styles: roundStyles } };
};

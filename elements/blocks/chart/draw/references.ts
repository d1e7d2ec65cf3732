import { bisectLeft } from 'd3-array';
import type { Reference } from '../../../../registry/charts/schema.js';
import type { Model } from '../model.js';
import type { Canvas } from './drawing.js';
import { turned, type Frame } from './frame.js';
import { linear, type Span } from './scales.js';
import { path, rectangle } from './shapes.js';
import { text, truncate } from './text.js';

const endsOf = ({ value, to }: Reference): number[] =>
  value === undefined ? [] : [value, Number(to || NaN)].filter(isFinite);

/** The values that an axis must reach to show its references. */
export const referenceValues = ({ references, series }: Model, right = false): number[] =>
  references
    .filter(({ axis }) => right === (axis === 'right' && series.some((one) => one.onRightAxis)))
    .flatMap(endsOf);

/** The pixel of a label, or of a number or date between two labels. NaN if the axis has no place for it. */
function pixelOf(at: string, { labels, positions, time }: Model, { labelAt }: Frame): number {
  const index = labels.findIndex((label) => label.toLowerCase() === at.toLowerCase());
  if (index >= 0) return labelAt(index);
  if (!positions || positions.length < 2) return NaN;
  const value = time ? time.read(at) : Number(at);
  const next = Math.max(1, Math.min(positions.length - 1, bisectLeft(positions, value)));
  return linear([positions[next - 1]!, positions[next]!], [labelAt(next - 1), labelAt(next)])(value);
}

const maxReferences = 24;

/** Bands go under the marks. Lines and names go over them. */
export function drawReferences(model: Model, frame: Frame, canvas: Canvas): [under: unknown, over: unknown] {
  const { sideways, band, labelSpan } = frame;
  const { em, measure } = canvas;
  const valueSpan: Span = [Math.min(...frame.valueSpan), Math.max(...frame.valueSpan)];
  const [under, over]: [unknown[], unknown[]] = [[], []];
  const taken: { x: number; y: number; width: number }[] = [];

  /** A name moves down until it is clear of the others. */
  function name(label: string, x: number, y: number, width: number): unknown {
    while (
      taken.some(
        (other) =>
          Math.abs(other.y - y) < em * 1.2 && x < other.x + other.width + 4 && other.x < x + width + 4,
      )
    )
      y += em * 1.25;
    taken.push({ x, y, width });
    return text(label, x, y, 'start', 'reference-name halo');
  }

  for (const reference of model.references.slice(0, maxReferences)) {
    const { label = '', at = '', to } = reference;
    const onValues = reference.value !== undefined;
    const scale = reference.axis === 'right' ? frame.right : frame.left;
    const pixels = onValues
      ? endsOf(reference).map((value) => scale.at(value / scale.axis.unit))
      : [at, to].flatMap((end) => (end ? pixelOf(end, model, frame) : []));
    const isBand = pixels.length > 1;
    // A band of labels takes in its first and last bar.
    const margin =
      isBand && !onValues && model.series.some(({ mark }) => mark === 'bar') && !model.bins ? band / 2 : 0;
    const [own, other] = onValues ? [valueSpan, labelSpan] : [labelSpan, valueSpan];
    const start = Math.max(own[0], Math.min(...pixels) - margin);
    const end = Math.min(own[1], Math.max(...pixels) + margin);
    if (!(start <= end + 0.01)) continue;

    const [along, across] = onValues ? [other, [start, end]] : [[start, end], other];
    const [[alongStart, alongEnd], [acrossStart, acrossEnd]] = [along as Span, across as Span];
    if (isBand)
      under.push(
        path(
          'reference-band',
          rectangle(alongStart, acrossStart, alongEnd - alongStart, acrossEnd - acrossStart),
        ),
      );
    else
      over.push(turned(frame, path('reference', `M${alongStart},${acrossStart}L${alongEnd},${acrossEnd}`)));

    if (!label) continue;
    const [[left, right], [top]] = sideways ? [valueSpan, labelSpan] : [labelSpan, valueSpan];
    const shown = truncate(label, (right - left) * 0.6, canvas);
    const width = measure(shown);
    const isVertical = onValues === sideways;
    const x = !isVertical
      ? left + 4
      : start + width + 5 <= right
        ? start + 5
        : (isBand ? end : start) - 5 - width;
    const y = isVertical
      ? top + em * 0.7
      : isBand || start - em * 1.3 < top
        ? start + em * 0.8
        : start - em * 0.75;
    over.push(name(shown, x, y, width));
  }
  return [turned(frame, under), over];
}

import { bisectLeft, range } from 'd3-array';
import type { Reference } from '../../../../registry/charts/schema.js';
import type { Canvas } from '../draw/drawing.js';
import { turned, type Frame } from '../draw/frame.js';
import { linear, type Span } from '../draw/scales.js';
import { path, rectangle, type Box } from '../draw/shapes.js';
import { text, truncate } from '../draw/text.js';
import type { Model } from '../model.js';
import type { Slot } from './bars.js';
import { areaBetween, areasOf, cheapest, costs, type Area } from './free-place.js';
import type { Layer } from './layers.js';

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

/** What a chart draws besides its references, which their names keep clear of. */
interface Drawn {
  texts?: Box[] | undefined;
  layers?: Layer[];
  slotOf?: (layer: Layer) => Slot;
}

interface Name {
  label: string;
  isVertical: boolean;
  /** The edges of its band, or its line twice. */
  start: number;
  end: number;
}

/** The places for a name, the best first: along both sides of its line, and then further from it. */
function placesFor(
  { isVertical, start, end }: Name,
  width: number,
  [[left, right], [top, bottom]]: [Span, Span],
  em: number,
): Area[] {
  const height = em * 1.1;
  const [size, length] = isVertical ? [width, height] : [height, width];
  const [first, last] = isVertical ? [top + 2, bottom] : [left + 4, right];
  const [low, high] = isVertical ? [0, right] : [Math.max(0, top - em), bottom];
  const [before, after] = [start - size - (isVertical ? 5 : 3), start + (isVertical ? 5 : 3)];
  const sides =
    end > start ? [after, end - size - 3, before] : isVertical ? [after, before] : [before, after];
  const alongs = [...range(first, last - length, em / 2), last - length];
  return range(8).flatMap((cost) =>
    sides
      .map((side) => side + (side < start ? -cost : cost) * height)
      .filter((across) => across >= low && across + size <= high)
      .flatMap((across) =>
        alongs.map((along) => ({
          x: isVertical ? across : along,
          y: isVertical ? along : across,
          width,
          height,
          cost,
        })),
      ),
  );
}

/** Bands go under the marks. Lines and names go over them. */
export function drawReferences(
  model: Model,
  frame: Frame,
  canvas: Canvas,
  { texts = [], layers = [], slotOf = () => ({ index: 0, count: 1 }) }: Drawn = {},
): [under: unknown, over: unknown] {
  const { sideways, band, labelSpan } = frame;
  const { em, measure } = canvas;
  const valueSpan: Span = [Math.min(...frame.valueSpan), Math.max(...frame.valueSpan)];
  const [under, over]: [unknown[], unknown[]] = [[], []];
  const names: Name[] = [];
  const taken: Area[] = texts.map((box) => ({ ...box, cost: costs.text }));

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
    else {
      over.push(turned(frame, path('reference', `M${alongStart},${acrossStart}L${alongEnd},${acrossEnd}`)));
      taken.push(areaBetween(frame, [alongStart, acrossStart], [alongEnd, acrossEnd], costs.line));
    }
    if (label) names.push({ label, isVertical: onValues === sideways, start, end });
  }

  const plot: [Span, Span] = sideways ? [valueSpan, labelSpan] : [labelSpan, valueSpan];
  const marks = names.length ? layers.flatMap((layer) => areasOf(layer, frame, slotOf(layer))) : [];
  for (const name of names) {
    const shown = truncate(name.label, (plot[0][1] - plot[0][0]) * 0.6, canvas);
    // Names are a little bolder than the font that is measured.
    const width = measure(shown) * 1.04;
    const place = cheapest(placesFor(name, width, plot, em), [...taken, ...marks]) ?? {
      x: plot[0][0],
      y: plot[1][0],
      width,
      height: em,
    };
    taken.push({ ...place, x: place.x - 4, width: width + 8, cost: costs.text });
    over.push(text(shown, place.x, place.y + place.height / 2, 'start', 'reference-name halo'));
  }
  return [turned(frame, under), over];
}

import { minIndex, min } from 'd3-array';
import { svg } from 'lit';
import { colorClass, type Canvas, type Drawing, type Reading } from './drawing.js';
import { frameOf } from './frame.js';
import { bars, curve, dot, points } from './marks.js';
import type { Model } from './model.js';
import { toLayers, unitOf, type Layer } from './scales.js';
import { timeFormatter } from './time.js';
import { valueText } from './value-format.js';

/** Draws a bar, line, area or scatter chart. */
export function drawCartesian(model: Model, canvas: Canvas): Drawing {
  const { type, stacked, labels, positions, series } = model;
  const unit = unitOf(series.map(({ values }) => values));
  const layers = toLayers(series, stacked, unit);
  const frame = frameOf(model, layers, unit, canvas);
  const { sideways, band, labelAt, valueAt, ends } = frame;
  const writeTime = positions?.dates ? timeFormatter(positions.values, canvas.locale, true) : undefined;
  // Marks are laid out along the labels, and mirrored about the diagonal to lie sideways.
  const turn = sideways ? 'matrix(0 1 1 0 0 0)' : 'scale(1)';

  function mark(layer: Layer, place: number): unknown {
    if (type === 'bar') return bars(layer, frame, stacked ? 0 : place, stacked ? 1 : layers.length, stacked);
    return type === 'scatter' ? points(layer, frame) : curve(layer, frame, type === 'area');
  }

  function nearest(x: number, y: number): number {
    const along = (at: number): number => labelAt(at) - (sideways ? y : x);
    return minIndex(labels, (_, at) =>
      type === 'scatter'
        ? min(layers, ({ top }) => Math.hypot(along(at), valueAt(top[at]!) - y))
        : Math.abs(along(at)),
    );
  }

  function read(at: number): Reading {
    const present = layers.filter(({ top }) => !isNaN(top[at]!));
    const [along, across] = [labelAt(at), (ends[0] + ends[1]) / 2];
    const marker = svg`<g transform=${turn}>
      <path class=${type === 'bar' ? 'band' : 'zero'} stroke-width=${type === 'bar' ? Math.max(1, band) : 1}
        d="M${along},${ends[0]}V${ends[1]}" />
      ${
        type === 'bar'
          ? ''
          : present.map(
              ({ series, top }) => svg`<path
        class="dots active ${colorClass(series.place)}" d=${dot(along, valueAt(top[at]!))} />`,
            )
      }
    </g>`;
    const entries = series.map(({ place, name, values: { [at]: value } }) => ({
      place,
      name,
      text: value == null ? '–' : valueText(value, model.format, canvas.locale),
    }));
    const label = writeTime?.(positions!.values[at]!) ?? labels[at]!;
    const title = type === 'scatter' && model.xLabel ? `${model.xLabel}: ${label}` : label;
    return { x: sideways ? across : along, y: sideways ? along : across, title, entries, marker };
  }

  const marks = svg`${frame.axes}<g class=${stacked ? 'stacked' : ''} transform=${turn}>${layers.map(
    (layer, place) => svg`<g class=${colorClass(layer.series.place)}>${mark(layer, place)}</g>`,
  )}</g>`;
  return { marks, minHeight: frame.minHeight, count: labels.length, nearest, read };
}

import { max, range } from 'd3-array';
import { svg } from 'lit';
import {
  entriesAt,
  seriesLegend,
  shownSeries,
  titleAt,
  type Canvas,
  type Drawing,
  type Kind,
} from '../draw/drawing.js';
import { gap, labelText, widestOf } from '../draw/label-axis.js';
import { linear, unitOf, valueAxis } from '../draw/scales.js';
import { path, round } from '../draw/shapes.js';
import { text, textLines, wrap } from '../draw/text.js';
import { layerOf } from '../marks/layers.js';
import { dot } from '../marks/lines.js';
import { referenceValues } from '../marks/references.js';
import { cartesian } from './cartesian.js';

const maxSpokes = 24;
const maxFilledSeries = 4;

/** A spoke for each label, and a polygon for each series. Too few labels for a polygon, or too many to name, are bars. */
export const kind: Kind = (model) => {
  const { labels, choices, region } = model;
  const count = labels.length;
  if (count < 3 || count > maxSpokes) return cartesian(model);
  const shown = shownSeries(model);
  const targets = referenceValues(model);
  const unit = unitOf([...shown.map(({ values }) => values), targets]);
  const layers = shown.map((series) => layerOf(series, series.values, unit));
  const lists = [...layers.map(({ top }) => top), targets.map((value) => value / unit)];
  const axis = valueAxis({ lists, fromZero: true, unit, locale: region.locale, format: shown[0]?.format })(4);
  const angleAt = (at: number): number => (2 * Math.PI * at) / count;

  function draw(canvas: Canvas): Drawing {
    const { width, height, em, measure } = canvas;
    const room = Math.min(
      widestOf(count, (at) => labelText(model, at), canvas),
      Math.max(width * 0.22, width / 2 - height / 2),
    );
    const names = labels.map((_, at) => wrap(labelText(model, at), room, count > 12 ? 1 : 2, canvas));
    const nameHeight = max(names, ({ length }) => length)! * em * 1.2;
    const radius = Math.max(
      1,
      Math.min(width / 2 - max(names.flat(), measure)! - gap, height / 2 - nameHeight - gap),
    );
    const scale = linear(axis.domain, [0, radius]);
    const pointAt = (at: number, distance: number): [number, number] => [
      round(width / 2 + distance * Math.sin(angleAt(at))),
      round(height / 2 - distance * Math.cos(angleAt(at))),
    ];
    const ring = (distanceAt: (at: number) => number): string =>
      `M${range(count)
        .map((at) => pointAt(at, distanceAt(at)))
        .join('L')}z`;
    const spoke = (at: number): string => `M${pointAt(at, 0)}L${pointAt(at, radius)}`;

    const polygons = layers.map(({ top, color }) => {
      const present = range(count).filter((at) => !isNaN(top[at]!));
      const corner = (at: number): [number, number] => pointAt(at, scale(top[at]!));
      const isWhole = present.length === count;
      const sides = present
        .filter((at) => !isNaN(top[(at + 1) % count]!))
        .map((at) => `M${corner(at)}L${corner((at + 1) % count)}`);
      const outline = isWhole ? ring((at) => scale(top[at]!)) : sides.join('');
      return svg`<g class=${color}>
        ${isWhole && layers.length <= maxFilledSeries ? path('area', outline) : ''}${path('line', outline)}
        ${path('dots', present.map((at) => dot(...corner(at))).join(''))}
      </g>`;
    });
    const spokeNames = names.map((lines, at) => {
      const [across, up] = [Math.sin(angleAt(at)), Math.cos(angleAt(at))];
      const [x, y] = pointAt(at, radius + gap);
      const anchor = Math.abs(across) < 0.01 ? 'middle' : across > 0 ? 'start' : 'end';
      return textLines(
        lines,
        x,
        y - up ** 9 * lines.length * em * 0.6 - (anchor === 'middle' ? 0 : up ** 9 * -em * 0.5),
        canvas,
        anchor,
      );
    });
    const tickStep = Math.ceil((axis.ticks.length * em) / radius / 1.2);
    const marks = [
      path(
        'web',
        [...axis.ticks.map(({ value }) => ring(() => scale(value))), ...range(count).map(spoke)].join(''),
      ),
      polygons,
      targets.map((value) =>
        path(
          'reference',
          ring(() => scale(value / unit)),
        ),
      ),
      svg`<g font-size=${em * 0.85}>${axis.ticks.map(({ value, text: tick }, at) =>
        at && at % tickStep === 0
          ? text(tick, width / 2 + 5, height / 2 - scale(value) + em * 0.55, 'start', 'halo')
          : '',
      )}</g>`,
      spokeNames,
    ];
    return {
      marks,
      minHeight: em * 20,
      choices,
      nearest: (x, y) =>
        Math.round((Math.atan2(x - width / 2, height / 2 - y) / (2 * Math.PI) + 1) * count) % count,
      read(at) {
        const [x, y] = pointAt(at, radius);
        const dots = layers.map(({ top, color }) =>
          isNaN(top[at]!) ? '' : path(`dots active ${color}`, dot(...pointAt(at, scale(top[at]!)))),
        );
        return {
          x,
          y,
          title: titleAt(model, at),
          entries: entriesAt(model, at),
          marker: [path('crosshair', spoke(at)), dots],
        };
      },
    };
  }

  return { draw, legend: seriesLegend(model) };
};

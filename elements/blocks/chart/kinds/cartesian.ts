// Bars, lines, areas and points, alone or mixed, on one value axis or two.

import { min, minIndex, sum } from 'd3-array';
import { svg } from 'lit';
import type { MarkType } from '../../../../registry/charts/schema.js';
import { Lazy } from '../../../../registry/lazy.js';
import {
  seriesLegend,
  shownSeries,
  titleAt,
  type Canvas,
  type Drawing,
  type Picture,
} from '../draw/drawing.js';
import { frameOf, readByLabel, turned, type Scale } from '../draw/frame.js';
import { unitOf, valueAxis, type ValueAxis } from '../draw/scales.js';
import { path } from '../draw/shapes.js';
import { barLabels, maxBarLabels, type BarValue } from '../marks/bar-labels.js';
import { bars, type Slot } from '../marks/bars.js';
import { layerOf, stack, type Layer, type Side } from '../marks/layers.js';
import type { Mark } from '../marks/mark.js';
import type { Model, Series } from '../model.js';

export const pointMarks = /* @__PURE__ */ new Lazy(() => import('../marks/point-marks.js'));
const twoAxes = /* @__PURE__ */ new Lazy(() => import('../marks/two-axes.js'));
const referenceMarks = /* @__PURE__ */ new Lazy(() => import('../marks/references.js'));

type Marks = Record<MarkType, Mark>;

/** Later marks cover earlier ones. */
const markOrder: MarkType[] = ['area', 'bar', 'line', 'scatter'];

const isBar = ({ mark }: Series): boolean => mark === 'bar';

/** As in long rows where each label has one category. Such bars need no room beside each other. */
const neverShareLabel = (all: Series[]): boolean =>
  all.length > 1 && all[0]!.values.every((_, at) => sum(all, ({ values }) => +(values[at] !== null)) < 2);

/** A lone series of bars shows its losses in another colour. */
function withLossesApart(series: Series, unit: number): Layer[] {
  const part = (isLoss: boolean): Layer =>
    layerOf(
      series,
      series.values.map((value) => (value! < 0 === isLoss ? value : null)),
      unit,
    );
  return [part(false), { ...part(true), color: 'loss' }];
}

function sideOf(model: Model, marks: Marks, right: boolean, references: number[]): Side {
  const all = shownSeries(model).filter(({ onRightAxis }) => onRightAxis === right);
  const unit = unitOf([...all.map(({ values }) => values), references]);
  const hasLosses =
    model.series.length === 1 && all[0]?.mark === 'bar' && all[0].values.some((value) => value! < 0);
  const layers = markOrder.flatMap((mark) => {
    const own = all.filter((series) => series.mark === mark);
    if (hasLosses && mark === 'bar') return withLossesApart(own[0]!, unit);
    if (model.stacked && own.length > 1 && marks[mark].fromZero) return stack(own, unit);
    return own.map((series) => layerOf(series, series.values, unit));
  });
  const lists = [...layers.map(({ top }) => top), references.map((value) => value / unit)];
  const fromZero = all.some(({ mark }) => marks[mark].fromZero);
  return { layers, axis: { lists, fromZero, unit, locale: model.region.locale, format: all[0]?.format } };
}

/** The value of each bar, or the total of each pile if the totals differ. */
function barValuesOf(layers: Layer[], slotOf: (layer: Layer) => Slot, unit: number): BarValue[] {
  const [first, last] = [layers[0]!, layers.at(-1)!];
  const valueOf = (layer: Layer, at: number, value: number): BarValue => ({
    at,
    slot: slotOf(layer),
    value,
    end: value / unit,
    isBefore: value < 0,
  });
  if (!first.stacked)
    return layers.flatMap((layer) =>
      layer.series.values.flatMap((value, at) => (isNaN(layer.top[at]!) ? [] : valueOf(layer, at, value!))),
    );
  const totals = first.series.values.map((_, at) => sum(layers, ({ series }) => series.values[at]));
  const arePositive = layers.every(({ series }) => series.values.every((value) => !(value! < 0)));
  const areAlike = totals.length > 1 && Math.max(...totals) < Math.min(...totals) * 1.03;
  return arePositive && !areAlike
    ? totals.flatMap((total, at) =>
        total && isFinite(total) ? valueOf(last, at, +total.toPrecision(13)) : [],
      )
    : [];
}

/** `edges` are the borders of a histogram's bins. */
export function cartesian(model: Model, bins?: { edges: string[] | undefined }): Picture | undefined {
  const { type, labels, titles, region, use } = model;
  // Each part is `null` if this chart does not need it, and `undefined` while it loads.
  const points = model.series.every(isBar) ? null : use(pointMarks);
  const references = model.references.length ? use(referenceMarks) : null;
  const secondAxis = model.series.some(({ onRightAxis }) => onRightAxis) ? use(twoAxes) : null;
  if (points === undefined || references === undefined || secondAxis === undefined) return undefined;
  const marks = { bar: { fromZero: true, draw: bars }, ...points?.marks } as Marks;
  const side = (right: boolean): Side =>
    sideOf(model, marks, right, references?.referenceValues(model, right) ?? []);
  const shown = shownSeries(model);
  const [left, right] = [side(false), shown.some(({ onRightAxis }) => onRightAxis) && side(true)];
  if (right) secondAxis!.keepBarsLow([left, right]);
  const layers = [...left.layers, ...(right ? right.layers : [])].sort(
    (a, b) => markOrder.indexOf(a.series.mark) - markOrder.indexOf(b.series.mark),
  );
  const barSeries = shown.filter(isBar);
  const hasOnlyBars = model.series.every((series) => isBar(series) && !series.onRightAxis);

  const sharesSlot = neverShareLabel(barSeries);
  const slotKey = (series: Series): unknown => sharesSlot || (model.stacked ? series.onRightAxis : series);
  const slotKeys = [...new Set(barSeries.map(slotKey))];
  const slotOf = ({ series }: Layer): Slot => ({
    index: slotKeys.indexOf(slotKey(series)),
    count: slotKeys.length,
    touching: !!bins,
  });
  const isAlike = shown.every(({ format }) => JSON.stringify(format) === JSON.stringify(shown[0]!.format));
  const showsValues =
    hasOnlyBars && isAlike && layers.length > 0 && labels.length * slotKeys.length <= maxBarLabels;
  const barValues = showsValues ? barValuesOf(layers, slotOf, left.axis.unit) : [];
  const banded = model.series.some(isBar);
  const named = points?.canNameLines(model) ? points : undefined;
  const leftAxis = valueAxis(left.axis);
  // The grid stays when every series on the left is hidden, but its figures would mean nothing.
  const blankAxis = (count: number): ValueAxis => ({
    ...leftAxis(count),
    ticks: [0, 0.25, 0.5, 0.75, 1].map((value) => ({ value, text: '' })),
  });

  function draw(canvas: Canvas): Drawing {
    const values = barValues.length
      ? barLabels(barValues, shown[0]!.format, region.locale, canvas)
      : undefined;
    const names = named?.lineNames(layers, canvas);
    const frame = frameOf(
      model,
      {
        left: left.layers.length ? leftAxis : blankAxis,
        right: right ? (other) => secondAxis!.alignedAxis(right.axis, other) : undefined,
        banded,
        across: banded ? undefined : points?.pointAxis,
        edges: bins?.edges,
        turns: hasOnlyBars && !bins?.edges ? (model.horizontal ? 'always' : 'when crowded') : undefined,
        valueRoom: values?.room,
        endRoom: names?.room,
        rowHeight: slotKeys.length * (values && slotKeys.length <= 3 ? 1.5 : 0.5),
      },
      canvas,
    );
    const { labelAt, valueSpan } = frame;
    const scaleOf = ({ series }: Layer): Scale => (series.onRightAxis ? frame.right : frame.left);
    const drawn = layers.map(
      (layer) =>
        svg`<g class=${layer.color}>${marks[layer.series.mark].draw(layer, frame, scaleOf(layer), slotOf(layer))}</g>`,
    );
    const written = values?.draw(frame);
    const [under, over] =
      references?.drawReferences(model, frame, canvas, { texts: written?.boxes, layers, slotOf }) ?? [];

    const readings = readByLabel(model, frame, (at) => {
      if (!points || barSeries.length) return {};
      const present = layers.filter(
        ({ top, base, isPart }) => !isNaN(top[at]!) && !(isPart && top[at] === base[at]),
      );
      const marker = [
        path('crosshair', `M${labelAt(at)},${valueSpan[0]}V${valueSpan[1]}`),
        present.map((layer) =>
          path(`dots active ${layer.color}`, points.dot(labelAt(at), scaleOf(layer).at(layer.top[at]!))),
        ),
      ];
      return {
        marker,
        title: (type === 'scatter' && titles.labels ? `${titles.labels}: ` : '') + titleAt(model, at),
      };
    });
    const nearestPoint = (x: number, y: number): number =>
      minIndex(labels, (_, at) =>
        min(layers, (layer) => Math.hypot(labelAt(at) - x, scaleOf(layer).at(layer.top[at]!) - y)),
      );
    return {
      ...readings,
      ...(type === 'scatter' && !frame.sideways && { nearest: nearestPoint }),
      marks: [under, frame.axes, turned(frame, drawn), over, written?.labels, names?.draw(frame)],
    };
  }

  const legend = seriesLegend(model, (series) => marks[series.mark].symbolOf?.(series));
  return {
    draw,
    legend,
    look: named?.namedLinesLook,
  };
}

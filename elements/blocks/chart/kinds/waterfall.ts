import { svg } from 'lit';
import { stepsOf, type Step } from '../../../../registry/charts/summarize.js';
import type { Canvas, Drawing, Kind } from '../draw/drawing.js';
import { frameOf, readByLabel, turned } from '../draw/frame.js';
import { unitOf, valueAxis } from '../draw/scales.js';
import { path, round } from '../draw/shapes.js';
import { barLabels, maxBarLabels } from '../marks/bar-labels.js';
import { bars } from '../marks/bars.js';
import { layerOf } from '../marks/layers.js';
import { drawReferences, referenceValues } from '../marks/references.js';
import { kindStrings } from './kinds.strings.js';

const slot = { index: 0, count: 1 };

/** A start, the changes to it, and the totals that they come to. */
export const kind: Kind = (model) => {
  const { labels, region, say } = model;
  const series = model.series[0]!;
  const steps = stepsOf(labels, series.values, model.isFromSet).map((step) =>
    step && isFinite(step.to) ? step : null,
  );
  const references = referenceValues(model);
  const unit = unitOf([steps.map((step) => step && step.to), references]);
  const colorOf = ({ isTotal, value }: Step): string =>
    isTotal ? series.color : value < 0 ? 'loss' : 'gain';
  const signOf = ({ isTotal, value }: Step): string => (!isTotal && value > 0 ? '+' : '');
  const layers = [series.color, 'gain', 'loss'].map((color) => {
    const tops = steps.map((step) => (step && colorOf(step) === color ? step.to : null));
    return {
      ...layerOf(
        series,
        tops,
        unit,
        steps.map((step) => step?.from ?? 0),
      ),
      color,
    };
  });
  const lists = [...layers.map(({ top }) => top), references.map((value) => value / unit)];
  const left = valueAxis({ lists, fromZero: true, unit, locale: region.locale, format: series.format });
  const present = steps.flatMap((step, at) => (step ? { ...step, at } : []));
  const barValues = (present.length > maxBarLabels ? [] : present).map((step) => {
    const isBefore = step.from <= 0 && step.to <= 0 && step.value !== 0;
    const end = (isBefore ? Math.min : Math.max)(step.from, step.to) / unit;
    return { at: step.at, slot, value: step.value, end, isBefore, prefix: signOf(step) };
  });

  function draw(canvas: Canvas): Drawing {
    const values = barLabels(barValues, series.format, region.locale, canvas);
    const turns = model.horizontal ? 'always' : 'when crowded';
    const frame = frameOf(model, { left, banded: true, turns, valueRoom: values.room }, canvas);
    const { labelAt } = frame;
    const links = present.slice(1, maxBarLabels).map(({ at }, index) => {
      const before = present[index]!;
      return `M${round(labelAt(before.at))},${round(frame.left.at(before.to / unit))}H${round(labelAt(at))}`;
    });
    const drawn = layers.map(
      (layer) => svg`<g class=${layer.color}>${bars(layer, frame, frame.left, slot)}</g>`,
    );
    const written = values.draw(frame);
    const [under, over] = drawReferences(model, frame, canvas, { texts: written.boxes, layers });
    const readings = readByLabel(model, frame, (at) => {
      const step = steps[at];
      if (!step) return {};
      const change = {
        color: colorOf(step),
        name: say(kindStrings.chartChange),
        text: signOf(step) + series.write(step.value),
      };
      const total = { color: series.color, name: say(kindStrings.chartTotal), text: series.write(step.to) };
      return { entries: step.isTotal ? [total] : [change, total] };
    });
    return {
      ...readings,
      marks: [under, frame.axes, turned(frame, [path('zero', links.join('')), drawn]), over, written.labels],
    };
  }

  return { draw, legend: [] };
};

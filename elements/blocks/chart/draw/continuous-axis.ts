import type { Model } from '../model.js';
import type { Canvas } from './drawing.js';
import { fewLabels, labelAxis, spaced, widestOf, type LabelAxis, type LabelAxisMaker } from './label-axis.js';
import { linear, unitOf, valueAxis, type Span } from './scales.js';

/** For many numbers or dates: its ticks are round values, and not the labels. */
function continuousAxis(
  { type, positions, time, region }: Model,
  [left, right]: Span,
  canvas: Canvas,
): LabelAxis {
  const unit = unitOf([positions!]);
  const values = unit === 1 ? positions! : positions!.map((value) => value / unit);
  const count = (right - left) / (canvas.em * 7);
  const span: Span = [values[0]!, values.at(-1)!];
  const axis = time
    ? undefined
    : valueAxis({ lists: [values], fromZero: false, unit, locale: region.locale })(count);
  const domain = type === 'scatter' && axis ? axis.domain : span;
  const areYears = axis?.ticks.every(({ value }) => value >= 1000 && value < 3000);
  const ticks = (axis?.ticks ?? time!.ticks(span, count)).filter(
    ({ value }) => value >= domain[0] && value <= domain[1],
  );
  const textAt = (at: number): string => (areYears ? `${ticks[at]!.value}` : ticks[at]!.text);
  const overhang = time ? 4 : widestOf(ticks.length, textAt, canvas) / 2 + 2;
  const scale = linear(domain, [left, Math.min(right, canvas.width - overhang)]);
  return {
    band: 0,
    labelAt: (at) => scale(values[at]!),
    ...spaced(ticks.length, (at) => scale(ticks[at]!.value), textAt, canvas),
  };
}

/** The axis of lines and points. Few labels are shown as they are, each at its value. */
export const pointAxis: LabelAxisMaker = (model, span, options, canvas) =>
  model.positions && (model.type === 'scatter' || model.labels.length > fewLabels)
    ? continuousAxis(model, span, canvas)
    : labelAxis(model, span, options, canvas);

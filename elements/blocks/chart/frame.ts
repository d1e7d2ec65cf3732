import { max, range } from 'd3-array';
import { svg } from 'lit';
import { fit, wrap, type Canvas } from './drawing.js';
import type { Model } from './model.js';
import { linear, unitOf, valueAxis, type Layer, type Span, type ValueAxis } from './scales.js';
import { timeFormatter, timeTicks } from './time.js';

/** A chart's axes, and where they put things. When `sideways`, labels run down and values run across. */
export interface Frame {
  sideways: boolean;
  /** The room of one label, in pixels. */
  band: number;
  labelAt(at: number): number;
  valueAt(value: number): number;
  /** The two ends of the value axis, in pixels. */
  ends: Span;
  axes: unknown;
  minHeight?: number;
}

interface Plan {
  model: Model;
  canvas: Canvas;
  /** The label at a place, as the axis writes it. */
  label(at: number): string;
  /** The width of the widest label. */
  widest: number;
  /** The value axis for about `count` ticks. */
  values(count: number): ValueAxis;
}

const gap = 8;
/** Up to this many labels, a line's axis shows the labels themselves. */
const fewLabels = 24;
/** Up to this many bars each get a row that their name fits in, however tall that makes the chart. */
const mostRows = 60;
const mostLines = 3;
/** In em. */
const lineHeight = 1.15;

const text = (content: string, x: number, y: number, anchor: string): unknown =>
  svg`<text transform="translate(${x} ${y})" dy="0.35em" text-anchor=${anchor}>${content}</text>`;

const textLines = (lines: string[], x: number, y: number, anchor: string, { em }: Canvas): unknown =>
  lines.map((line, at) => text(line, x, y + at * em * lineHeight, anchor));

const rule = (path: string, value: number): unknown =>
  svg`<path class=${value ? 'grid' : 'zero'} d=${path} />`;

const widestTick = ({ ticks }: ValueAxis, { measure }: Canvas): number =>
  max(ticks, (tick) => measure(tick.text)) ?? 0;

/** The room between the axis titles, and the titles. */
function titled(
  above: string,
  below: string,
  canvas: Canvas,
): [top: number, bottom: number, titles: unknown] {
  const { width, height, em } = canvas;
  const titles = svg`<g class="axis-title">
    ${text(fit(above, width, canvas), 0, em * 0.6, 'start')}
    ${text(fit(below, width, canvas), width / 2, height - em * 0.6, 'middle')}
  </g>`;
  return [above ? em * 2.4 : em * 0.7, height - (below ? em * 1.6 : 0), titles];
}

function sidewaysFrame({ model, canvas, label, widest, values }: Plan): Frame {
  const { width, height, em } = canvas;
  const count = model.labels.length;
  const [top, floor, titles] = titled(model.xLabel, model.yLabel, canvas);
  const bottom = floor - em * 2;
  const room = Math.min(widest, width * 0.5);
  const left = room + gap;
  const axis = fittedAxis(values, width - left, canvas);
  const ends: Span = [left, width - widestTick(axis, canvas) / 2];
  const valueAt = linear(axis.domain, ends);
  const band = (bottom - top) / count;
  const labelAt = (at: number): number => top + band * (at + 0.5);
  const names = range(0, count, Math.ceil(count / mostRows)).map((at) => ({
    at,
    lines: wrap(label(at), room, mostLines, canvas),
  }));
  const nameHeight = max(names, ({ lines }) => lines.length)! * lineHeight + 0.35;
  const rowHeight = em * Math.max(nameHeight, model.stacked ? 0 : model.series.length * 0.5);
  const axes = [
    titles,
    axis.ticks.map(({ value, text: tick }) => [
      rule(`M${valueAt(value)},${top}V${bottom}`, value),
      text(tick, valueAt(value), bottom + em * 1.35, 'middle'),
    ]),
    names.map(({ at, lines }) =>
      textLines(lines, room, labelAt(at) - ((lines.length - 1) * em * lineHeight) / 2, 'end', canvas),
    ),
  ];
  const minHeight = height - (bottom - top) + names.length * rowHeight;
  return { sideways: true, band, labelAt, valueAt, ends, axes, minHeight };
}

/** An axis across `width`. Ticks that would touch keep their rules, and every other one loses its text. */
function fittedAxis(values: Plan['values'], width: number, canvas: Canvas): ValueAxis {
  const axis = values(width / (canvas.em * 7));
  const step = Math.ceil(((widestTick(axis, canvas) + gap) * axis.ticks.length) / Math.max(1, width));
  return { ...axis, ticks: axis.ticks.map((tick, at) => (at % step ? { ...tick, text: '' } : tick)) };
}

interface LabelAxis extends Pick<Frame, 'band' | 'labelAt'> {
  count: number;
  tickAt(at: number): number;
  tickText(at: number): string;
}

/** For many numbers or dates: its ticks are round values, and not the labels. */
function continuousAxis({ model, canvas }: Plan, left: number): LabelAxis {
  const { width, em, locale } = canvas;
  const { values: given, dates } = model.positions!;
  const unit = unitOf([given]);
  const values = given.map((value) => value / unit);
  const count = (width - left) / (em * 7);
  const span: Span = [values[0]!, values.at(-1)!];
  const axis = dates
    ? timeTicks(span, count, locale)
    : valueAxis([values], { fromZero: false, count, unit, locale });
  const domain = model.type === 'scatter' ? axis.domain : span;
  const scale = linear(domain, [left, width - (dates ? 4 : widestTick(axis, canvas) / 2 + 2)]);
  const ticks = axis.ticks.filter(({ value }) => value >= domain[0] && value <= domain[1]);
  return {
    band: 0,
    labelAt: (at) => scale(values[at]!),
    count: ticks.length,
    tickAt: (at) => scale(ticks[at]!.value),
    tickText: (at) => ticks[at]!.text,
  };
}

function labelAxis(plan: Plan, left: number): LabelAxis {
  const { model, canvas, label, widest } = plan;
  const { type, labels } = model;
  const { width, em } = canvas;
  const positions = type === 'bar' ? undefined : model.positions;
  if (positions && (type === 'scatter' || labels.length > fewLabels)) return continuousAxis(plan, left);
  const band = (width - left) / labels.length;
  const half = labels.length <= fewLabels ? Math.min(widest, em * 8) / 2 + 1 : 0;
  const inset = type === 'line' || type === 'area' ? 0 : band / 2;
  const ends: Span = inset
    ? [left + inset, width - inset]
    : [Math.max(left, half), width - Math.max(half, 4)];
  const place = (at: number): number => (positions ? positions.values[at]! / 2 : at);
  const scale = linear([place(0), place(labels.length - 1)], ends);
  const labelAt = (at: number): number => scale(place(at));
  return { band, labelAt, count: labels.length, tickAt: labelAt, tickText: label };
}

/** The labels that touch neither the one before nor the edge, each in lines. */
function spaced(axis: LabelAxis, { widest, canvas }: Plan): { x: number; lines: string[] }[] {
  const { band, count, tickAt, tickText } = axis;
  const { width, em, measure } = canvas;
  const needed = band ? widest : (max(range(count), (at) => measure(tickText(at))) ?? 0);
  // Fewer labels that are whole tell more than many that are cut.
  const room = Math.min(needed, Math.max(band - gap, em * 8, Math.min(needed / 2, width / 2 - gap)));
  const shown: { x: number; lines: string[] }[] = [];
  for (let at = 0; at < count; at++) {
    const x = tickAt(at);
    if (x - (shown.at(-1)?.x ?? -Infinity) < room + gap * (room + gap > band + 1 ? 1.5 : 0.5)) continue;
    const edge = 2 * Math.min(x, width - x);
    if (edge >= room || (band && edge >= measure(tickText(at))))
      shown.push({ x, lines: wrap(tickText(at), room, mostLines, canvas) });
  }
  return shown;
}

function uprightFrame(plan: Plan): Frame {
  const { model, canvas, values } = plan;
  const { width, em } = canvas;
  const [top, floor, titles] = titled(model.yLabel, model.xLabel, canvas);
  const axis = values((floor - top - em * 2) / (em * 4));
  const left = widestTick(axis, canvas) + gap;
  const across = labelAxis(plan, left);
  const names = spaced(across, plan);
  const bottom = floor - em * (0.85 + lineHeight * (max(names, ({ lines }) => lines.length) ?? 1));
  const ends: Span = [bottom, top];
  const valueAt = linear(axis.domain, ends);
  const axes = [
    titles,
    axis.ticks.map(({ value, text: tick }) => [
      rule(`M${left},${valueAt(value)}H${width}`, value),
      text(tick, left - gap, valueAt(value), 'end'),
    ]),
    names.map(({ x, lines }) => textLines(lines, x, bottom + em * 1.35, 'middle', canvas)),
  ];
  return { band: across.band, labelAt: across.labelAt, sideways: false, valueAt, ends, axes };
}

/** Bars whose names do not fit under them lie sideways, so that each keeps its own. */
export function frameOf(model: Model, layers: Layer[], unit: number, canvas: Canvas): Frame {
  const { type, labels, positions, format } = model;
  const { width, em, locale, measure } = canvas;
  const writeTime = positions?.dates ? timeFormatter(positions.values, locale) : undefined;
  const label = (at: number): string => writeTime?.(positions!.values[at]!) ?? labels[at]!;
  const sample = [...range(0, labels.length, Math.ceil(labels.length / 100)), labels.length - 1];
  const widest = max(sample, (at) => measure(label(at).slice(0, 200)))!;
  const fromZero = type === 'bar' || type === 'area';
  const tops = layers.map(({ top }) => top);
  const values: Plan['values'] = (count) => valueAxis(tops, { fromZero, count, unit, locale, format });
  const plan: Plan = { model, canvas, label, widest, values };

  // The reader can tell a date or a number that is left out from its neighbours, but not a name.
  const band = (width - widestTick(values(4), canvas) - gap) / labels.length;
  const crowded =
    type === 'bar' && !positions && labels.length <= mostRows && widest + gap / 2 > band && widest > em * 3;
  return model.horizontal || crowded ? sidewaysFrame(plan) : uprightFrame(plan);
}

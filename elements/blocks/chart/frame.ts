import { max } from 'd3-array';
import { svg } from 'lit';
import { fit, type Canvas } from './drawing.js';
import type { Model } from './model.js';
import { linear, unitOf, valueAxis, type Layer, type Span, type ValueAxis } from './scales.js';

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
}

interface Plan {
  model: Model;
  canvas: Canvas;
  /** The width of the widest label. */
  widest: number;
  /** The value axis for about `count` ticks. */
  values(count: number): ValueAxis;
}

const gap = 8;
/** Up to this many labels, a line's axis shows the labels themselves. */
const fewLabels = 24;

const text = (content: string, x: number, y: number, anchor: string, turn = 0): unknown =>
  svg`<text transform="translate(${x} ${y}) rotate(${turn})" dy="0.35em" text-anchor=${anchor}>${content}</text>`;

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

function sidewaysFrame({ model, canvas, widest, values }: Plan): Frame {
  const { width, em } = canvas;
  const [top, floor, titles] = titled(model.xLabel, model.yLabel, canvas);
  const bottom = floor - em * 2;
  const left = Math.min(widest, width * 0.4) + gap;
  const axis = values((width - left) / (em * 7));
  const ends: Span = [left, width - widestTick(axis, canvas) / 2];
  const valueAt = linear(axis.domain, ends);
  const band = (bottom - top) / model.labels.length;
  const labelAt = (at: number): number => top + band * (at + 0.5);
  const axes = [
    titles,
    axis.ticks.map(({ value, text: tick }) => [
      rule(`M${valueAt(value)},${top}V${bottom}`, value),
      text(tick, valueAt(value), bottom + em * 1.35, 'middle'),
    ]),
    model.labels.map((label, at) => text(fit(label, left - gap, canvas), left - gap, labelAt(at), 'end')),
  ];
  return { sideways: true, band, labelAt, valueAt, ends, axes };
}

type LabelAxis = Pick<Frame, 'band' | 'labelAt'> & { ticks: { x: number; text: string }[] };

function labelAxis({ model, canvas, widest }: Plan, left: number): LabelAxis {
  const { type, labels, positions } = model;
  const { width, em, locale } = canvas;
  const few = labels.length <= fewLabels;
  if (positions && !positions.dates && (type === 'scatter' || !few)) {
    const unit = unitOf([positions.values]);
    const values = positions.values.map((value) => value / unit);
    const axis = valueAxis([values], { fromZero: false, count: (width - left) / (em * 7), unit, locale });
    const domain: Span = type === 'scatter' ? axis.domain : [values[0]!, values.at(-1)!];
    const scale = linear(domain, [left, width - widestTick(axis, canvas) / 2 - 2]);
    const ticks = axis.ticks.filter(({ value }) => value >= domain[0] && value <= domain[1]);
    return {
      band: 0,
      labelAt: (at) => scale(values[at]!),
      ticks: ticks.map((tick) => ({ ...tick, x: scale(tick.value) })),
    };
  }
  const band = (width - left) / labels.length;
  const half = few ? Math.min(widest, em * 8) / 2 + 1 : 0;
  const inset = type === 'line' || type === 'area' ? 0 : band / 2;
  const [start, end] = inset
    ? [left + inset, width - inset]
    : [Math.max(left, half), width - Math.max(half, 4)];
  const place = (at: number): number => (positions ? positions.values[at]! / 2 : at);
  const scale = linear([place(0), place(labels.length - 1)], [start, end]);
  const labelAt = (at: number): number => scale(place(at));
  return { band, labelAt, ticks: labels.map((label, at) => ({ x: labelAt(at), text: label })) };
}

/** Leaves out the labels that would touch the one before, or the edge. */
function spaced({ ticks, band }: LabelAxis, widest: number, canvas: Canvas): LabelAxis['ticks'] {
  const room = Math.min(widest, Math.max(band - gap, canvas.em * 8));
  const shown: LabelAxis['ticks'] = [];
  for (const { x, text } of ticks) {
    if (x - (shown.at(-1)?.x ?? -Infinity) < room + gap * (room + gap > band + 1 ? 2 : 0.5)) continue;
    const edge = 2 * Math.min(x, canvas.width - x);
    if (edge >= room || (band && ticks.length <= fewLabels))
      shown.push({ x, text: fit(text, Math.min(room, edge), canvas) });
  }
  return shown;
}

function uprightFrame(plan: Plan, slant: number): Frame {
  const { model, canvas, widest, values } = plan;
  const { width, em, measure } = canvas;
  const [top, floor, titles] = titled(model.yLabel, model.xLabel, canvas);
  const slantedWidth = Math.min(widest, em * 8);
  const bottom = floor - (slant ? slantedWidth * Math.sin((slant * Math.PI) / 180) + em * 1.5 : em * 2);
  const axis = values((bottom - top) / (em * 4));
  const left = Math.max(widestTick(axis, canvas) + gap, slant === 45 ? slantedWidth * 0.6 : 0);
  const ends: Span = [bottom, top];
  const valueAt = linear(axis.domain, ends);
  const across = labelAxis(plan, left);
  const tickWidth = across.band ? widest : (max(across.ticks, (tick) => measure(tick.text)) ?? 0);
  const axes = [
    titles,
    axis.ticks.map(({ value, text: tick }) => [
      rule(`M${left},${valueAt(value)}H${width}`, value),
      text(tick, left - gap, valueAt(value), 'end'),
    ]),
    slant
      ? across.ticks.map((tick) =>
          text(fit(tick.text, slantedWidth, canvas), tick.x, bottom + gap, 'end', -slant),
        )
      : spaced(across, tickWidth, canvas).map((tick) =>
          text(tick.text, tick.x, bottom + em * 1.35, 'middle'),
        ),
  ];
  return { ...across, sideways: false, valueAt, ends, axes };
}

/** Bars whose names do not fit under them lie sideways, or else slant their names, so that each keeps its own. */
export function frameOf(model: Model, layers: Layer[], unit: number, canvas: Canvas): Frame {
  const { type, labels } = model;
  const { width, height, em, locale, measure } = canvas;
  const step = Math.ceil(labels.length / 100);
  const widest =
    max(labels, (label, at) => (at % step && at < labels.length - 1 ? 0 : measure(label.slice(0, 200)))) ?? 0;
  const fromZero = type === 'bar' || type === 'area';
  const tops = layers.map(({ top }) => top);
  const plan: Plan = {
    model,
    canvas,
    widest,
    values: (count) => valueAxis(tops, { fromZero, count, unit, locale }),
  };

  const band = (width - em * 4) / labels.length;
  const crowded = type === 'bar' && widest + gap > band && widest > em * 3;
  const rowHeight = em * Math.max(1.2, model.stacked ? 0 : layers.length * 0.5);
  if (crowded && labels.length * rowHeight < height - em * 5 && !/^\d{4}-/.test(labels[0]!))
    return sidewaysFrame(plan);
  return uprightFrame(plan, !crowded || band < em * 1.15 ? 0 : band < em * 2 ? 90 : 45);
}

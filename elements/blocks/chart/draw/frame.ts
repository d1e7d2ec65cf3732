import { max, minIndex, range } from 'd3-array';
import { svg } from 'lit';
import { withUnit } from '../../../../registry/with-unit.js';
import type { Model } from '../model.js';
import { entriesAt, titleAt, type Canvas, type Drawing, type Reading } from './drawing.js';
import {
  fitAll,
  gap,
  labelAxis,
  labelText,
  maxLines,
  type LabelAxisMaker,
  type LabelOptions,
} from './label-axis.js';
import { linear, type AxisMaker, type Span, type ValueAxis } from './scales.js';
import { path, rectangle } from './shapes.js';
import { lineHeight, text, textLines, truncate, wrap } from './text.js';
import { isWordUnit } from './value-text.js';

/** A value axis, and the pixel at which it puts a value that is in its unit. */
export interface Scale {
  axis: ValueAxis;
  at(value: number): number;
}

/** A chart's axes, and where they put things. When `sideways`, labels run down and values run across. */
export interface Frame {
  sideways: boolean;
  /** The room of one label, in pixels. */
  band: number;
  labelAt(at: number): number;
  left: Scale;
  /** The same as `left`, if there is one value axis. */
  right: Scale;
  /** The plot's extent along the labels and along the values, in pixels. */
  labelSpan: Span;
  valueSpan: Span;
  axes: unknown;
  minHeight?: number;
}

export interface FrameOptions extends LabelOptions {
  left: AxisMaker;
  /** Takes the place of `labelAxis` in an upright frame. */
  across?: LabelAxisMaker | undefined;
  right?: ((left: ValueAxis) => ValueAxis) | undefined;
  /** Whether it lies sideways. By default it stands upright. */
  turns?: 'always' | 'when crowded' | undefined;
  /** The pixels to keep free for texts, before the low end of the value axis and after the high one. */
  valueRoom?: ((sideways: boolean) => Span) | undefined;
  /** The pixels to keep free to the right of an upright plot. */
  endRoom?: number | undefined;
  /** The least height of a row when sideways, in em. */
  rowHeight?: number;
}

/** Up to this many bars each get a row that their name fits in, however tall that makes the chart. */
const maxNamedRows = 100;
const maxTurnedRows = 60;

const rule = (data: string, value: number): unknown => path(value ? 'grid' : 'zero', data);

const widestTick = (axis: ValueAxis | undefined, { measure }: Canvas): number =>
  max(axis?.ticks ?? [], (tick) => measure(tick.text)) ?? 0;

/** The titles above the plot's two sides and below it, and the room between them. */
export function titled(
  above: string,
  aboveRight: string,
  below: string,
  canvas: Canvas,
): { top: number; floor: number; titles: unknown } {
  const { width, height, em } = canvas;
  const room = aboveRight ? width / 2 - gap : width;
  const titles = svg`<g class="axis-title">
    ${above && text(truncate(above, room, canvas), 0, em * 0.6, 'start')}
    ${aboveRight && text(truncate(aboveRight, room, canvas), width, em * 0.6, 'end')}
    ${below && text(truncate(below, width, canvas), width / 2, height - em * 0.6)}
  </g>`;
  return { top: above || aboveRight ? em * 2.5 : em * 0.7, floor: height - (below ? em * 1.8 : 0), titles };
}

function sidewaysFrame(model: Model, options: FrameOptions, canvas: Canvas): Frame {
  const { width, height, em } = canvas;
  const count = model.labels.length;
  const { top, floor, titles } = titled(model.titles.labels, '', model.titles.values, canvas);
  const names = range(0, count, Math.ceil(count / maxNamedRows)).map((at) => ({
    at,
    lines: wrap(labelText(model, at), width * 0.38, maxLines, canvas),
  }));
  const room = max(
    names.flatMap(({ lines }) => lines),
    canvas.measure,
  )!;
  const [before, after] = options.valueRoom?.(true) ?? [0, 0];
  const axis = options.left(Math.max(4, Math.min(8, (width - room - before - after) / (em * 8))));
  const tickLines = axis.ticks.map((tick) => tick.text.split('\n'));
  const bottom = floor - em * (0.8 + lineHeight * (max(tickLines, ({ length }) => length) ?? 1));
  const tickWidth = widestTick(axis, canvas);
  const valueSpan: Span = [
    Math.max(room + gap + before, tickWidth / 2),
    width - Math.max(after, tickWidth / 2),
  ];
  const scale = { axis, at: linear(axis.domain, valueSpan) };
  const band = (bottom - top) / count;
  const labelAt = (at: number): number => top + band * (at + 0.5);
  const nameHeight = max(names, ({ lines }) => lines.length)! * lineHeight + 0.55;

  // Ticks that would touch keep their rules, and some lose their texts. Zero never does.
  const [first, second] = axis.ticks.map(({ value }) => scale.at(value));
  const step = Math.ceil((tickWidth + gap) / Math.max(1, (second ?? Infinity) - first!)) || 1;
  const zeroAt = Math.max(
    0,
    axis.ticks.findIndex(({ value }) => !value),
  );
  const axes = [
    titles,
    axis.ticks.map(({ value }, at) => [
      // Room for values means that each bar has its own, which a rule would strike through.
      value && Math.max(before, after) > em ? '' : rule(`M${scale.at(value)},${top}V${bottom}`, value),
      (at - zeroAt) % step
        ? ''
        : textLines(tickLines[at]!, scale.at(value), (bottom + floor + em * 0.6) / 2, canvas),
    ]),
    svg`<g class="labels">${names.map(({ at, lines }) => textLines(lines, room, labelAt(at), canvas, 'end'))}</g>`,
  ];
  const minHeight =
    height - (bottom - top) + names.length * em * Math.max(nameHeight, options.rowHeight ?? 0);
  return {
    sideways: true,
    band,
    labelAt,
    left: scale,
    right: scale,
    labelSpan: [top, bottom],
    valueSpan,
    axes,
    minHeight,
  };
}

/** A title that is only a short unit would look lost above its axis, so the ticks take it. */
const isLoneUnit = (title: string, { series }: Model): boolean =>
  title.length <= 3 && isWordUnit(title) && series.some(({ format }) => format.unit === title);

const withTickUnit = (axis: ValueAxis, unit: string): ValueAxis => ({
  ...axis,
  ticks: axis.ticks.map((tick) => ({ ...tick, text: tick.text && withUnit(tick.text, unit) })),
});

/** Lays out a chart's axes. Bars whose names do not fit under them may lie sideways, so that each keeps its own. */
export function frameOf(model: Model, options: FrameOptions, canvas: Canvas): Frame {
  if (options.turns === 'always') return sidewaysFrame(model, options, canvas);
  const { width, em } = canvas;
  const { titles: names, labels, positions } = model;
  const unit = !options.right && isLoneUnit(names.values, model) ? names.values : '';
  const { top, floor, titles } = titled(unit ? '' : names.values, names.right, names.labels, canvas);
  const leftAxis = withTickUnit(options.left((floor - top - em * 2) / (em * 4.5)), unit);
  const rightAxis = options.right?.(leftAxis);
  const left = widestTick(leftAxis, canvas) + gap;
  const right = width - (rightAxis ? widestTick(rightAxis, canvas) + gap : (options.endRoom ?? 0));
  const mayTurn = options.turns && !positions && labels.length <= maxTurnedRows;
  if (mayTurn && !fitAll(model, (right - left) / labels.length, canvas))
    return sidewaysFrame(model, options, canvas);

  const across = (options.across ?? labelAxis)(model, [left, right], options, canvas);
  const [below, above] = options.valueRoom?.(false) ?? [0, 0];
  const bottom = floor - across.height;
  const valueSpan: Span = [bottom - below, top + above];
  const scaleOf = (axis: ValueAxis): Scale => ({ axis, at: linear(axis.domain, valueSpan) });
  const [leftScale, rightScale] = [scaleOf(leftAxis), scaleOf(rightAxis ?? leftAxis)];
  const axes = [
    titles,
    leftAxis.ticks.map(({ value, text: tick }) => [
      rule(`M${left},${leftScale.at(value)}H${right}`, value),
      text(tick, left - gap, leftScale.at(value), 'end'),
    ]),
    rightAxis?.ticks.map(({ value, text: tick }) => text(tick, right + gap, rightScale.at(value), 'start')),
    across.draw(bottom),
  ];
  const { band, labelAt } = across;
  return {
    sideways: false,
    band,
    labelAt,
    left: leftScale,
    right: rightScale,
    labelSpan: [left, right],
    valueSpan,
    axes,
  };
}

/** Marks are laid out along the labels, and mirrored about the diagonal to lie sideways. Texts are not. */
export const turned = ({ sideways }: Frame, marks: unknown): unknown =>
  svg`<g transform=${sideways ? 'matrix(0 1 1 0 0 0)' : 'scale(1)'}>${marks}</g>`;

/** The parts of a drawing that read a frame label by label. `extra` adds to a reading or replaces parts of it. */
export function readByLabel(
  model: Model,
  frame: Frame,
  extra: (at: number) => Partial<Reading>,
): Omit<Drawing, 'marks'> {
  const { sideways, band, labelAt, valueSpan, minHeight } = frame;
  const [start, end] = [Math.min(...valueSpan), Math.max(...valueSpan)];
  return {
    minHeight,
    choices: model.choices,
    nearest: (x, y) => minIndex(model.labels, (_, at) => Math.abs(labelAt(at) - (sideways ? y : x))),
    read(at) {
      const [along, across] = [labelAt(at), (start + end) / 2];
      const width = Math.max(1, band);
      return {
        x: sideways ? across : along,
        y: sideways ? along : across,
        title: titleAt(model, at),
        entries: entriesAt(model, at),
        marker: turned(frame, path('band', rectangle(along - width / 2, start, width, end - start, 4))),
        ...extra(at),
      };
    },
  };
}

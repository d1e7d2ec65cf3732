// The axis along the bottom of an upright chart.

import { max, range } from 'd3-array';
import { svg } from 'lit';
import type { Model } from '../model.js';
import type { Canvas } from './drawing.js';
import { linear, type Span } from './scales.js';
import { breakLines, lineHeight, maxLabelLength, text, truncate, wrap } from './text.js';

export const gap = 8;
export const maxLines = 3;
/** Up to this many labels, a line's axis shows the labels themselves. */
export const fewLabels = 24;
/** Texts may shrink to this share of their size, to fit under or over their bars. */
export const smallScale = 0.85;

export interface LabelOptions {
  /** Each label has a band of the same width, as bars need. */
  banded: boolean;
  /** Texts for the borders between the bands, which are then shown in place of the labels. */
  edges?: string[] | undefined;
}

export interface LabelAxis {
  /** The room of one label, in pixels. */
  band: number;
  labelAt(at: number): number;
  /** The height of its texts. */
  height: number;
  draw(top: number): unknown;
}

/** A label as an axis writes it. */
export const labelText = ({ labels, positions, time }: Model, at: number): string =>
  positions && time ? time.writeShort(positions[at]!) : labels[at]!.slice(0, maxLabelLength);

/** The width of the widest of `count` texts. Of many, a sample will do. */
export const widestOf = (count: number, textAt: (at: number) => string, { measure }: Canvas): number =>
  count && max([...range(0, count, Math.ceil(count / 100)), count - 1], (at) => measure(textAt(at)))!;

type Texts = Pick<LabelAxis, 'height' | 'draw'>;

function inLines(names: { x: number; lines: string[] }[], { em }: Canvas, scale = 1): Texts {
  const step = em * scale * lineHeight;
  return {
    height: em * 0.85 + step * (max(names, ({ lines }) => lines.length) ?? 1),
    draw: (top) =>
      svg`<g class="labels" font-size=${em * scale}>${names.map(({ x, lines }) =>
        lines.map((line, at) => text(line, x, top + em * 1.45 + at * step)),
      )}</g>`,
  };
}

/** Every label under its own mark, in up to two lines or a little smaller. Nothing if they do not fit. */
export function fitAll(
  model: Model,
  band: number,
  canvas: Canvas,
): { lines: string[][]; scale: number } | undefined {
  if (band < canvas.em * 0.8) return undefined;
  for (const scale of [1, smallScale]) {
    const room = (band - (scale < 1 ? 2.5 : 6)) / scale;
    const lines = model.labels.map((_, at) =>
      breakLines(labelText(model, at), model.time ? Infinity : room, canvas, 2),
    );
    if (lines.flat().every((line) => canvas.measure(line) <= room)) return { lines, scale };
  }
  return undefined;
}

function slanted(model: Model, labelAt: (at: number) => number, canvas: Canvas): Texts {
  const { em, measure } = canvas;
  const names = model.labels.map((label, at) =>
    truncate(label, Math.min(em * 8, labelAt(at) * Math.SQRT2 - 4), canvas),
  );
  return {
    height: em * 1.4 + max(names, measure)! / Math.SQRT2,
    draw: (top) =>
      names.map(
        (name, at) =>
          svg`<g transform="translate(${labelAt(at) + 2} ${top + em * 0.9}) rotate(-45)">${text(name, 0, 0, 'end')}</g>`,
      ),
  };
}

/** The texts that touch neither the one before nor the edge. */
export function spaced(
  count: number,
  xAt: (at: number) => number,
  textAt: (at: number) => string,
  canvas: Canvas,
): Texts {
  const { width, em, measure } = canvas;
  const widest = widestOf(count, textAt, canvas);
  // Fewer labels that are whole tell more than many that are cut.
  const room = Math.min(widest, Math.max(width / count - gap, em * 8, Math.min(widest / 2, width / 2 - gap)));
  const shown: { x: number; lines: string[] }[] = [];
  for (let at = 0; at < count; at++) {
    const x = xAt(at);
    if (Math.abs(x - (shown.at(-1)?.x ?? -Infinity)) < room + gap * 1.5) continue;
    const edge = 2 * Math.min(x, width - x) + 1;
    if (edge >= room || edge >= measure(textAt(at)))
      shown.push({ x, lines: wrap(textAt(at), room, maxLines, canvas) });
  }
  return inLines(shown, canvas);
}

export type LabelAxisMaker = typeof labelAxis;

export function labelAxis(
  model: Model,
  [left, right]: Span,
  { banded, edges }: LabelOptions,
  canvas: Canvas,
): LabelAxis {
  const { type, labels } = model;
  const { width, em } = canvas;
  const count = labels.length;
  const positions = banded ? undefined : model.positions;

  const textAt = (at: number): string => labelText(model, at);
  if (edges) right = Math.min(right, width - canvas.measure(edges.at(-1)!) / 2);
  const band = (right - left) / count;
  const half = count <= fewLabels && !banded ? Math.min(widestOf(count, textAt, canvas), em * 8) / 2 + 1 : 0;
  const ends: Span =
    banded || type === 'scatter'
      ? [left + band / 2, right - band / 2]
      : [Math.max(left, half), Math.min(right, width - Math.max(half, 4))];
  // Halves cannot overflow when they are subtracted.
  const place = (at: number): number => (positions ? positions[at]! / 2 : at);
  const scale = linear([place(0), place(count - 1)], ends);
  const labelAt = (at: number): number => scale(place(at));
  if (edges)
    return {
      band,
      labelAt,
      ...spaced(
        edges.length,
        (at) => left + at * band,
        (at) => edges[at]!,
        canvas,
      ),
    };

  const fitted = banded && fitAll(model, band, canvas);
  if (fitted)
    return {
      band,
      labelAt,
      ...inLines(
        fitted.lines.map((lines, at) => ({ x: labelAt(at), lines })),
        canvas,
        fitted.scale,
      ),
    };
  // The reader can tell a date or a number that is left out from its neighbours, but not a name.
  const needsAll = banded && !model.positions && band >= em * 1.3;
  return {
    band,
    labelAt,
    ...(needsAll ? slanted(model, labelAt, canvas) : spaced(count, labelAt, textAt, canvas)),
  };
}

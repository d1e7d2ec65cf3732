import { max } from 'd3-array';
import { svg } from 'lit';
import type { ValueFormat } from '../../../../registry/charts/schema.js';
import type { Canvas } from '../draw/drawing.js';
import type { Frame } from '../draw/frame.js';
import { smallScale } from '../draw/label-axis.js';
import type { Span } from '../draw/scales.js';
import type { Box } from '../draw/shapes.js';
import { text } from '../draw/text.js';
import { markWriters } from '../draw/value-text.js';
import { slotOffset, slotStep, type Slot } from './bars.js';

export interface BarValue {
  at: number;
  slot: Slot;
  value: number;
  /** Where on the axis its bar ends, and whether the text goes before that and not after. */
  end: number;
  isBefore: boolean;
  prefix?: string;
}

export interface BarLabels {
  room(sideways: boolean): Span;
  draw(frame: Frame): { labels: unknown; boxes: Box[] };
}

export const maxBarLabels = 100;
const distance = 5;

/** Every bar gets its value, or none does: first in full, and else in short. */
export function barLabels(
  values: BarValue[],
  format: ValueFormat,
  locale: string,
  { em, width, measure }: Canvas,
): BarLabels {
  const choices = markWriters(
    format,
    locale,
    values.map(({ value }) => value),
  ).map((write) => {
    const texts = values.map(({ value, prefix = '' }) => prefix + write(value));
    return { texts, widest: (max(texts, measure) ?? 0) * 1.04 };
  });
  const beside = choices.find(({ widest }) => widest < width / 5);
  return {
    room(sideways) {
      const needed = sideways ? (beside?.widest ?? 0) + distance : em * 1.3;
      const has = (isBefore: boolean): boolean => values.some((value) => value.isBefore === isBefore);
      return [has(true) ? needed : 0, has(false) ? needed - (sideways ? 0 : em * 0.6) : 0];
    },
    draw(frame) {
      const { sideways, band, labelAt, left } = frame;
      const slot = values[0]?.slot ?? { index: 0, count: 1 };
      const room = slot.count > 1 ? slotStep(frame, slot) : band;
      const { texts = [], widest = 0 } =
        (sideways
          ? room >= em && beside
          : (choices.find(({ widest }) => widest + 3 <= room) ??
            choices.find(({ widest }) => widest * smallScale + 3 <= room))) || {};
      const scale = sideways || widest + 3 <= room ? 1 : smallScale;
      const boxes: Box[] = [];
      const labels = texts.map((content, index) => {
        const { at, slot, end, isBefore } = values[index]!;
        const [along, across] = [labelAt(at) + slotOffset(frame, slot), left.at(end)];
        const [x, y] = sideways
          ? [across + (isBefore ? -distance : distance), along]
          : [along, across + (isBefore ? em : -em) * 0.8];
        const width = measure(content) * scale + 6;
        const shareBefore = sideways ? +isBefore : 0.5;
        boxes.push({ x: x - width * shareBefore, y: y - em * 0.7, width, height: em * 1.4 });
        return text(content, x, y, sideways ? (isBefore ? 'end' : 'start') : 'middle', 'value halo');
      });
      return { labels: svg`<g font-size=${em * scale}>${labels}</g>`, boxes };
    },
  };
}

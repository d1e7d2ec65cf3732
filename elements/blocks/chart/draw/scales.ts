import { max, min, nice, ticks } from 'd3-array';
import type { ValueFormat } from '../../../../registry/charts/schema.js';
import type { Tick } from '../model.js';
import { tickWriter } from './value-text.js';

export type Span = [number, number];

/** What to divide by so that sums and spans of these values neither overflow nor vanish. Nearly always 1. */
export function unitOf(lists: readonly (readonly (number | null)[])[]): number {
  let largest = 0;
  for (const values of lists) for (const value of values) largest = Math.max(largest, Math.abs(value ?? 0));
  return largest > 1e100 ? 1e100 : largest && largest < 1e-100 ? 1e-200 : 1;
}

/** Maps the first pair's span onto the second's. A span of nothing maps to the middle. */
export function linear([low, high]: Span, [start, end]: Span): (value: number) => number {
  return (value) => start + (end - start) * (low === high ? 0.5 : (value - low) / (high - low));
}

/** Its domain and its ticks are values divided by `unit`. */
export interface ValueAxis {
  domain: Span;
  ticks: Tick[];
  unit: number;
}

/** Makes an axis with about `count` ticks. */
export type AxisMaker = (count: number) => ValueAxis;

/** The values that one axis must cover, divided by `unit`. */
export interface AxisValues {
  lists: (Float64Array | number[])[];
  /** Bars and areas are measured from zero. Other marks start there only if it is near. */
  fromZero: boolean;
  unit: number;
  locale: string;
  format?: ValueFormat | undefined;
}

export function spanOf({ lists, fromZero, unit }: AxisValues): Span {
  const [low = 0, high = 0] = [min(lists, (values) => min(values)), max(lists, (values) => max(values))];
  const size = Math.max(-low, high) * unit;
  // Scientific notation has few digits.
  const isFlat =
    high - low <=
    Math.abs(high) * (size >= 1e21 || size < 1e-6 ? 1e-4 : 1e-6 / Math.max(1, Math.min(size, 1e6)));
  const reachesZero = fromZero || isFlat || (low > 0 ? low < high / 3 : high > low / 3);
  return reachesZero ? [Math.min(low, 0), low || high ? Math.max(high, 0) : 1] : [low, high];
}

export function withTicks(
  domain: Span,
  values: number[],
  { unit, locale, format = {} }: AxisValues,
): ValueAxis {
  const finite = values.filter((value) => isFinite(value * unit));
  const write = tickWriter(
    format,
    locale,
    finite.map((value) => value * unit),
  );
  return { domain, unit, ticks: finite.map((value) => ({ value, text: write(value * unit) })) };
}

/** An axis that starts and ends on round numbers. Counts get no fractions. */
export function valueAxis(values: AxisValues): AxisMaker {
  const span = spanOf(values);
  const isWhole =
    values.format?.format !== 'percent' && values.lists.every((list) => list.every((value) => !(value % 1)));
  return (about) => {
    const count = Math.max(2, Math.round(about));
    const domain = nice(...span, count);
    return withTicks(
      domain,
      ticks(...domain, count).filter((tick) => !isWhole || Number.isInteger(tick)),
      values,
    );
  };
}

/** The points that can be told apart: the first, lowest, highest and last in each column of pixels. */
export function thin(values: Float64Array, pixelAt: (at: number) => number): number[] {
  const kept: number[] = [];
  for (let start = 0, end = 1; start < values.length; start = end++) {
    const column = Math.floor(pixelAt(start));
    let [lowest, highest] = [start, start];
    for (; end < values.length && Math.floor(pixelAt(end)) === column; end++) {
      if (values[end]! < values[lowest]! || isNaN(values[lowest]!)) lowest = end;
      if (values[end]! > values[highest]! || isNaN(values[highest]!)) highest = end;
    }
    kept.push(...new Set([start, Math.min(lowest, highest), Math.max(lowest, highest), end - 1]));
  }
  return kept;
}

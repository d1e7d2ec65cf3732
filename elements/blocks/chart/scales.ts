import { extent, nice, ticks } from 'd3-array';
import type { Series } from './model.js';
import { numberFormatter, type ValueFormat } from './value-format.js';

export type Span = [number, number];

/** One series between its two edges, in the axis's unit. `top` is NaN at a gap. */
export interface Layer {
  series: Series;
  base: Float64Array;
  top: Float64Array;
}

/** What to divide by so that sums and spans of these values neither overflow nor vanish. Nearly always 1. */
export function unitOf(lists: (number | null)[][]): number {
  let largest = 0;
  for (const values of lists) for (const value of values) largest = Math.max(largest, Math.abs(value ?? 0));
  return largest > 1e100 ? 1e100 : largest && largest < 1e-100 ? 1e-200 : 1;
}

/** When stacked, positive values pile up from zero and negative ones down. */
export function toLayers(all: Series[], stacked: boolean, unit: number): Layer[] {
  const length = all[0]?.values.length ?? 0;
  const [above, below] = [new Float64Array(length), new Float64Array(length)];
  return all.map((series) => {
    const [base, top] = [new Float64Array(length), new Float64Array(length)];
    series.values.forEach((value, at) => {
      const pile = (value ?? 0) < 0 ? below : above;
      base[at] = pile[at]!;
      top[at] = value === null ? NaN : base[at] + value / unit;
      if (stacked && value !== null) pile[at] = top[at];
    });
    return { series, base, top };
  });
}

/** Maps the first pair's span onto the second's. A span of nothing maps to the middle. */
export function linear([low, high]: Span, [start, end]: Span): (value: number) => number {
  return (value) => start + (end - start) * (low === high ? 0.5 : (value - low) / (high - low));
}

export interface ValueAxis {
  domain: Span;
  ticks: { value: number; text: string }[];
}

export interface ValueAxisOptions {
  /** Bars and areas are measured from zero. Other marks start there only if it is near. */
  fromZero: boolean;
  /** About how many ticks fit. */
  count: number;
  unit: number;
  locale: string;
  format?: ValueFormat;
}

/** An axis over all of `lists` that starts and ends on round numbers. */
export function valueAxis(lists: (Float64Array | number[])[], options: ValueAxisOptions): ValueAxis {
  const { fromZero, unit, locale, format = {} } = options;
  const count = Math.max(2, Math.round(options.count));
  let [low = 0, high = 0] = extent(lists.flatMap((values) => extent(values) as number[]));
  const flat = high - low <= Math.abs(high) * 1e-12;
  if (fromZero || flat || (low > 0 ? low < high / 3 : high > low / 3))
    [low, high] = [Math.min(low, 0), Math.max(high, 0)];
  const domain = nice(low, low === high ? 1 : high, count);

  const whole = lists.every((values) => values.every((value) => !(value % 1)));
  const values = ticks(...domain, count).filter((tick) => !whole || Number.isInteger(tick));
  const largest = Math.max(-domain[0], domain[1]) * unit;
  const fine = (domain[1] - domain[0]) * unit < largest / 100;
  const notation =
    largest >= 1e15 || largest < 1e-4 ? 'scientific' : largest >= 1e4 && !fine ? 'compact' : 'standard';
  // A year has no separator.
  const useGrouping = largest >= 1e4 || !!format.style || !!format.unit;
  const write = numberFormatter(format, locale, { notation, useGrouping, maximumSignificantDigits: 14 });
  const zero = numberFormatter(format, locale, { maximumSignificantDigits: 1 })(0);
  const labelled = values.map((value) => ({ value, text: value ? write(value * unit) : zero }));
  return { domain, ticks: labelled.filter(({ value }) => isFinite(value * unit)) };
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

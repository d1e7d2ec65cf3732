import type { AxisValues } from '../draw/scales.js';
import type { Series } from '../model.js';

/** One series, or a part of one, between its two edges. They are in the axis's unit, and `top` is NaN at a gap. */
export interface Layer {
  series: Series;
  color: string;
  base: Float64Array;
  top: Float64Array;
  /** Set if it is part of a pile. */
  stacked?: boolean;
  /** Set if it is only the positive or only the negative part of its series. */
  isPart?: boolean;
}

/** The layers of one value axis, and what that axis must cover. */
export interface Side {
  layers: Layer[];
  axis: AxisValues;
}

/** A layer that rises from zero, or lies between two lists of values. */
export function layerOf(series: Series, tops: (number | null)[], unit: number, bases?: number[]): Layer {
  const [base, top] = [new Float64Array(tops.length), new Float64Array(tops.length)];
  tops.forEach((value, at) => (top[at] = value === null ? NaN : value / unit));
  bases?.forEach((value, at) => (base[at] = value / unit));
  return { series, color: series.color, base, top };
}

/** Positive values pile up from zero, and negative ones down. */
export function stack(all: Series[], unit: number): Layer[] {
  const length = all[0]?.values.length ?? 0;
  const [above, below] = [new Float64Array(length), new Float64Array(length)];

  function pile(series: Series, values: (number | null)[], side?: Float64Array): Layer {
    const layer = layerOf(series, values, unit);
    values.forEach((value, at) => {
      const heights = side ?? ((value ?? 0) < 0 ? below : above);
      layer.base[at] = heights[at]!;
      if (value !== null) layer.top[at] = heights[at]! += layer.top[at]!;
    });
    return { ...layer, stacked: true };
  }

  return all.flatMap((series) => {
    const { mark, values } = series;
    if (mark !== 'area' || !values.some((value) => value! < 0)) return pile(series, values);
    // In one piece, an area that changes sign would cross the layers between its two piles.
    const part = (limit: (a: number, b: number) => number, side: Float64Array): Layer => ({
      ...pile(
        series,
        values.map((value) => value && limit(value, 0)),
        side,
      ),
      isPart: true,
    });
    return [part(Math.max, above), part(Math.min, below)];
  });
}

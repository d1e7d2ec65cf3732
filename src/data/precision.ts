import { withoutNoise } from '../../registry/cells.js';

export interface DigitRange {
  /** The decimals that are shown even if they are zeros, as a price's cents are. */
  least: number;
  /** If no value has more decimals than this, they are all shown in full. */
  exact: number;
  /** The decimals to which longer values are rounded, unless more are needed to tell them apart. */
  usual: number;
}

const mostDigits = 12;
/** In a longer column, some values are always close together. */
const shortColumn = 100;
const sampleSize = 1000;

const rounded = (value: number, digits: number): number => Math.round(value * 10 ** digits) / 10 ** digits;

/** The decimals of the value that has the most, or one more than `most`. */
function decimalsIn(values: readonly number[], most: number): number {
  let digits = 0;
  for (const value of values) {
    if (rounded(value, digits) === value) continue;
    const clean = withoutNoise(value);
    while (rounded(clean, digits) !== clean) if (++digits > most) return digits;
  }
  return digits;
}

/** The one number of decimals with which to show a column's values. */
export function precisionOf(values: readonly number[], { least, exact, usual }: DigitRange): number {
  const needed = decimalsIn(values, mostDigits);
  if (needed <= Math.max(least, exact)) return Math.max(least, needed);

  const step = Math.ceil(values.length / sampleSize);
  const sorted = [...new Set(values.filter((_, at) => at % step === 0))].sort((a, b) => a - b);
  const sizes = sorted
    .map(Math.abs)
    .filter(Boolean)
    .sort((a, b) => a - b);
  const typical = sizes[sizes.length >> 1] ?? 1;
  const differ = (a: number, b: number): boolean =>
    b - a > (sorted.length > shortColumn ? typical / 100 : Math.max(Math.abs(a), Math.abs(b)) / 10_000);
  const collide = (digits: number): boolean =>
    sorted.some(
      (b, at) => at && rounded(sorted[at - 1]!, digits) === rounded(b, digits) && differ(sorted[at - 1]!, b),
    );

  // A typical value keeps two significant digits: $0.015 is not $0.02.
  let digits = Math.max(usual, 1 - Math.floor(Math.log10(typical)));
  while (digits < needed && collide(digits)) digits++;
  return Math.min(digits, needed, mostDigits);
}

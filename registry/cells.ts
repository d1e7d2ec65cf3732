import type { Cell } from './definition.js';

/** The name of the category that holds the rows whose cell is `null`. Elements show it in the page's language. */
export const blankCategory = '(blank)';

/** A number as databases and JSON write it, such as `-100.10`. */
export const isDecimal = (text: string): boolean =>
  text.length <= 64 && /^-?\d+(\.\d+)?(e[+-]\d\d?)?$/.test(text);

/** A cell that stands for no value. */
export const isBlank = (cell: Cell | undefined): boolean =>
  /^(n\/?a|tb[acd]|unknown|[\s?–—-]*)$/i.test(`${cell ?? ''}`);

/** Drops the last digits, which binary fractions get wrong: `100 * 1.1` becomes 110. */
export function withoutNoise(number: number): number {
  const size = Math.abs(number);
  const scale = size < 1e10 ? 1e4 : 100;
  return size >= 1e15 || Math.round(number * scale) / scale === number ? number : +number.toPrecision(15);
}

/**
 * `withoutNoise` for a sum whose terms come to `size`. Its noise is in proportion to them and not to itself, as in
 * `30.3 - 30.2`, so it must be dropped while they are known.
 */
export function withoutSumNoise(sum: number, size: number): number {
  const scale = size < 1e4 ? 1e9 : size < 1e7 ? 1e6 : size < 1e9 ? 1e4 : 100;
  const rounded = Math.round(sum * scale) / scale;
  return size < 1e13 && Math.abs(rounded - sum) < size * 4e-16 ? rounded + 0 : sum;
}

/** `a + b` as decimals add up: `0.1 + 0.2` is 0.3. */
export function addDecimals(a: number, b: number): number {
  const sum = a + b;
  return Number.isInteger(sum) ? sum : withoutSumNoise(sum, Math.abs(a) + Math.abs(b));
}

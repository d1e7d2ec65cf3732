import type { Cell } from './definition.js';

/** The name of the category that holds the rows whose cell is `null`. Elements show it in the page's language. */
export const blankCategory = '(blank)';

/** A number as databases and JSON write it, such as `-100.10`. */
export const isDecimal = (text: string): boolean => /^-?\d+(\.\d+)?(e[+-]\d+)?$/.test(text);

/** A cell that stands for no value. */
export const isBlank = (cell: Cell | undefined): boolean =>
  /^(n\/?a|tb[acd]|unknown|[\s?–—-]*)$/i.test(`${cell ?? ''}`);

/** Drops the last digits, which binary fractions get wrong: `100 * 1.1` becomes 110. */
export const withoutNoise = (number: number): number =>
  Math.round(number * 1e4) / 1e4 === number || Math.abs(number) >= 1e15 ? number : +number.toPrecision(15);

/**
 * `a + b` as decimals add up: `30.3 + -30.2` is 0.1. The noise of a sum is in proportion to its larger term, so
 * `withoutNoise` cannot find it afterwards.
 */
export function addDecimals(a: number, b: number): number {
  const sum = a + b;
  const size = Math.max(Math.abs(a), Math.abs(b));
  const scale = size < 1e4 ? 1e9 : size < 1e7 ? 1e6 : size < 1e9 ? 1e4 : 100;
  const rounded = Math.round(sum * scale) / scale;
  return size < 1e13 && Math.abs(rounded - sum) < size * 6e-16 ? rounded + 0 : sum;
}

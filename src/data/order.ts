import type { Cell } from '../../registry/definition.js';
import { columnReader, isFilled, sampleOf } from './read-column.js';

/** Compares two rows, given by their places. No two are equal, so every sort with it is stable. */
export type Order = (a: number, b: number) => number;

export interface ColumnOrder {
  ascending: Order;
  descending: Order;
  /** The cells look like amounts or dates, but could not be read as such. The reader should be told. */
  fellBackToText: boolean;
}

const collators = new Map<string, Intl.Collator>();

/** Making a collator is slow, so each is kept. With `numeric`, "Item 2" comes before "Item 10". */
export function collatorOf(locale: string, numeric: boolean): Intl.Collator {
  const key = `${locale} ${numeric}`;
  return collators.get(key) ?? collators.set(key, new Intl.Collator(locale, { numeric })).get(key)!;
}

/**
 * Orders one column by value. In both directions, text follows values and blanks come last. `onRead` is called before
 * each cell is read, so that a caller can break off.
 */
export function columnOrder(
  cells: readonly (Cell | undefined)[],
  locale: string,
  format?: string,
  onRead?: () => void,
): ColumnOrder {
  const texts = cells.map((cell) => (isFilled(cell) ? `${cell}` : ''));
  const reader = columnReader(cells, locale, format);
  const values = new Float64Array(texts.length).map((_, at) =>
    reader && texts[at] ? (onRead?.(), reader.read(cells[at]!)) : NaN,
  );
  // Long ids are equal as floats, and `10–20` has the value of `10–30`.
  const { compare } = collatorOf(locale, true);
  const inexact = /\d{16}|\d[^\d.,]+\d/;

  const rank = (at: number): number => (!texts[at] ? 2 : isNaN(values[at]!) ? 1 : 0);
  const ascending: Order = (a, b) => {
    const [first, second] = [texts[a]!, texts[b]!];
    if (first === second) return 0;
    if (isNaN(values[a]!)) return compare(first, second);
    if (values[a] !== values[b]) return values[a]! - values[b]!;
    return inexact.test(first) && inexact.test(second) ? compare(first, second) * Math.sign(values[a]!) : 0;
  };
  return {
    ascending: (a, b) => rank(a) - rank(b) || ascending(a, b) || a - b,
    descending: (a, b) => rank(a) - rank(b) || ascending(b, a) || a - b,
    fellBackToText: !reader && format !== 'text' && sampleOf(cells).some((text) => /^\W{0,3}\d/.test(text)),
  };
}

import { asWritten, isBlank } from '../../registry/blocks/table.js';
import type { Cell } from '../../registry/definition.js';
import { dateReader } from './read-date.js';
import { numberReader, plainText } from './read-number.js';

/** Compares two rows, given by their places. No two are equal, so every sort with it is stable. */
export type Order = (a: number, b: number) => number;

const sampleSize = 200;
/** No number or date is longer than this. */
const longestValue = 80;

const valueText = (text: string): string => (text.length > longestValue ? '' : plainText(text));

/** At most `count` of `texts`, from all along them. */
function spread(texts: string[], count: number): string[] {
  const step = Math.ceil(texts.length / count);
  return texts.filter((_, at) => at % step === 0);
}

/** Reads a column as dates or as numbers if at least half of its distinct cells are. Otherwise it is text. */
function readerFor(
  texts: string[],
  locale: string,
  format: string | undefined,
): ((cell: Cell) => number) | undefined {
  if (format === 'text') return undefined;
  const filled = texts.filter(Boolean);
  // More than the sample is looked at, as one word may fill most of a column.
  const sample = spread([...new Set(spread(filled, 20 * sampleSize))], sampleSize).map(valueText);
  const fits = (read: (text: string) => number): boolean =>
    sample.filter((text) => !isNaN(read(text))).length * 2 >= sample.length;

  const readDate = dateReader(sample, locale);
  if (fits(readDate)) return (cell) => readDate(valueText(`${cell}`));
  // Under a declared format, numbers are written as in JSON.
  const readNumber = numberReader(sample, format ? 'en' : locale);
  if (!fits(readNumber)) return undefined;
  return (cell) => (typeof cell === 'number' ? cell : readNumber(valueText(`${cell}`)));
}

/** Orders one column by value. In both directions, text follows values and blanks come last. */
export function columnOrder(
  cells: readonly (Cell | undefined)[],
  locale: string,
  format?: string,
): Record<'ascending' | 'descending', Order> {
  const texts = cells.map(asWritten).map((text) => (text.length < longestValue && isBlank(text) ? '' : text));
  const read = readerFor(texts, locale, format);
  const values = new Float64Array(texts.length).map((_, at) => (read && texts[at] ? read(cells[at]!) : NaN));
  // Long ids are equal as floats, and `10–20` has the value of `10–30`.
  const { compare } = new Intl.Collator(locale, { numeric: true });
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
  };
}

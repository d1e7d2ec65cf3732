import { isBlank } from '../../registry/cells.js';
import type { Cell } from '../../registry/definition.js';
import { dateReader } from './read-date.js';
import { numberReader, plainText } from './read-number.js';

/** Reads the cells of one column as people write them. */
export interface ColumnReader {
  kind: 'number' | 'date';
  /** The amount, or a time that orders the dates. NaN for a cell that is neither. A range gives its start. */
  read(cell: string | number): number;
}

const sampleSize = 200;
/** No number or date is longer than this. */
const longestValue = 80;

const valueText = (text: string): string => (text.length > longestValue ? '' : plainText(text));

/** At most `count` of `items`, from all along them. */
function spread<Item>(items: readonly Item[], count: number): Item[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, at) => at % step === 0);
}

export const isFilled = (cell: Cell | undefined): cell is string | number =>
  typeof cell === 'string' ? cell.length >= longestValue || !isBlank(cell) : cell != null;

/** Distinct cells from all along a column, as plain text. */
export function sampleOf(cells: readonly (Cell | undefined)[]): string[] {
  // More than the sample is looked at, as one word may fill most of a column.
  const distinct = new Set(spread(cells.filter(isFilled), 20 * sampleSize));
  return spread([...distinct], sampleSize).map((cell) => valueText(`${cell}`));
}

/**
 * The one reader of written values, such as `$1.2M`, `3–5 days` and `Mar 3, 2024`. A column is read as dates or as
 * numbers if at least half of its distinct cells are. Otherwise it is text, and there is no reader.
 */
export function columnReader(
  cells: readonly (Cell | undefined)[],
  locale: string,
  format?: string,
): ColumnReader | undefined {
  if (format === 'text') return undefined;
  const sample = sampleOf(cells);
  const fits = (read: (text: string) => number): boolean =>
    sample.filter((text) => !isNaN(read(text))).length * 2 >= sample.length;

  const readDate = dateReader(sample, locale);
  if (sample.length && fits(readDate))
    return { kind: 'date', read: (cell) => readDate(valueText(`${cell}`)) };
  // Under a declared format, numbers are written as in JSON.
  const readNumber = numberReader(sample, format ? 'en' : locale);
  const read = (cell: string | number): number =>
    typeof cell === 'number' ? cell : readNumber(valueText(cell));
  return fits(readNumber) ? { kind: 'number', read } : undefined;
}

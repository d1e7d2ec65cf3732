import type { Cell, DataSet } from '../../registry/definition.js';
import type { OfferedData } from '../../registry/tool/offer.js';
import { eachInBatches } from './batches.js';

const mostCategories = 16;
const longestCategory = 40;
/** The most characters that one column's description can have. */
export const longestColumnText = mostCategories * (longestCategory + 3) + 40;

const decimal = /^-?\d+(\.\d+)?$/;
const isoDate = /^\d{4}-\d\d(-\d\d([T ]\d\d:[\d:.+Z-]{2,22})?)?$/;
const writtenDate =
  /^\d{1,4}[./-]\d\d?[./-]\d{1,4}\b|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d/i;

type Kind = 'number' | 'number as text' | 'ISO date' | 'text';

const kindOf = (cell: string | number): Kind =>
  typeof cell === 'number'
    ? 'number'
    : isoDate.test(cell)
      ? 'ISO date'
      : decimal.test(cell)
        ? 'number as text'
        : 'text';

const isBefore = (a: string | number, b: string | number, kind: Kind): boolean =>
  kind === 'number as text' ? +a < +b : a < b;

/** What one column holds. Of free text it tells nothing, as that may be long or personal. */
class Profile {
  #kind: Kind | undefined;
  #least: string | number | undefined;
  #most: string | number | undefined;
  /** Absent once there are too many. */
  #categories: Set<string | number> | undefined = new Set();
  readonly #blanks = new Set<'null' | '""'>();

  add(cell: Cell | undefined): void {
    if (cell == null || cell === '') return void this.#blanks.add(cell === '' ? '""' : 'null');
    if (this.#categories?.has(cell)) return;
    if (
      this.#categories &&
      (this.#categories.add(cell).size > mostCategories || JSON.stringify(cell).length > longestCategory + 2)
    )
      this.#categories = undefined;
    if (this.#kind === 'text') return;
    const kind = kindOf(cell);
    this.#kind = (this.#kind ?? kind) === kind ? kind : 'text';
    if (this.#least === undefined || isBefore(cell, this.#least, kind)) this.#least = cell;
    if (this.#most === undefined || isBefore(this.#most, cell, kind)) this.#most = cell;
  }

  toString(): string {
    return [...(this.#kind ? [this.#values()] : []), ...this.#blanks].join(' or ');
  }

  #values(): string {
    const categories = [...(this.#categories ?? [])];
    const [least, most] = [this.#least, this.#most].map((value) => JSON.stringify(value));
    if (this.#kind !== 'text')
      return least!.length + most!.length > 80 ? this.#kind! : `${this.#kind} ${least} to ${most}`;
    if (categories.length && categories.every((value) => value === 'true' || value === 'false'))
      return 'boolean';
    if (categories.length) return categories.map((value) => JSON.stringify(value)).join('|');
    return least!.length <= longestCategory && writtenDate.test(`${this.#least}`)
      ? `text like ${least}`
      : 'text';
  }
}

/** A set as a model is told of it, so that it need not guess a status word or a date format. */
export async function describeData({ headers, rows }: DataSet): Promise<OfferedData> {
  const profiles = headers.map(() => new Profile());
  await eachInBatches(rows, (row) => profiles.forEach((profile, column) => profile.add(row[column])));
  return { headers, rowCount: rows.length, columns: profiles.map(String) };
}

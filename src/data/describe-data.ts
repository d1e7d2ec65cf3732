import { isDecimal } from '../../registry/cells.js';
import type { Cell, ColumnType, DataSet } from '../../registry/definition.js';
import type { OfferedData } from '../../registry/tool/offer.js';
import { eachInBatches } from '../timing/batches.js';
import { typesOf } from './column-types.js';
import { isoTime } from './iso-time.js';

const mostCategories = 16;
const longestCategory = 40;
/** The most characters that one column's description can have. */
export const longestColumnText = mostCategories * (longestCategory + 3) + 40;
const longestRange = 80;

const writtenDate =
  /^\d{1,4}[./-]\d\d?[./-]\d{1,4}\b|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d/i;

/** What one column holds. Of free text it tells nothing, as that may be long or personal. */
class Profile {
  #least: string | number | undefined;
  #most: string | number | undefined;
  /** Absent once there are too many. */
  #categories: Set<string | number> | undefined = new Set();
  readonly #blanks = new Set<'null' | '""'>();
  #hasText = false;
  #allIso = true;

  constructor(private readonly type: ColumnType) {}

  add(cell: Cell | undefined): void {
    if (cell == null || cell === '') return void this.#blanks.add(cell === '' ? '""' : 'null');
    if (this.#categories?.has(cell)) return;
    if (
      this.#categories &&
      (this.#categories.add(cell).size > mostCategories || JSON.stringify(cell).length > longestCategory + 2)
    )
      this.#categories = undefined;
    if (this.type !== 'number') this.#allIso &&= isoTime.test(`${cell}`);
    else if (typeof cell === 'string') {
      if (!isDecimal(cell)) return;
      this.#hasText = true;
    }
    const rank = (value: string | number): string | number => (this.type === 'number' ? +value : value);
    if (this.#least === undefined || rank(cell) < rank(this.#least)) this.#least = cell;
    if (this.#most === undefined || rank(cell) > rank(this.#most)) this.#most = cell;
  }

  toString(): string {
    // A column with no values is text only for lack of a better guess.
    const values = this.#least !== undefined ? this.#values() : this.type !== 'text' && this.type;
    return [...(values ? [values] : []), ...this.#blanks].join(' or ');
  }

  #values(): string {
    const { type } = this;
    const [least = '', most = ''] = [this.#least, this.#most].map((value) => JSON.stringify(value));
    const range = least.length + most.length > longestRange ? '' : ` ${least} to ${most}`;
    if (type === 'boolean') return type;
    // Such a cell is a number to expressions, but text in an action's params.
    if (type === 'number') return (this.#hasText ? 'number as text' : type) + range;
    if (this.#allIso) return `ISO ${type === 'datetime' ? type : 'date'}${range}`;
    if (this.#categories) return [...this.#categories].map((value) => JSON.stringify(value)).join('|');
    return least.length <= longestCategory && writtenDate.test(`${this.#least}`)
      ? `text like ${least}`
      : 'text';
  }
}

/** A set as a model is told of it, so that it need not guess a status word or a date format. */
export async function describeData(data: DataSet): Promise<OfferedData> {
  const { headers, rows } = data;
  const profiles = typesOf(data).map((type) => new Profile(type));
  await eachInBatches(rows, (row) => profiles.forEach((profile, column) => profile.add(row[column])));
  return { headers, rowCount: rows.length, columns: profiles.map(String) };
}

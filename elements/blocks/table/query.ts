import { quickselect } from 'd3-array';
import { asWritten, formatOf, type Header } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import type { Show } from '../../../src/data/formats.js';
import { columnOrder, type ColumnOrder, type Order } from '../../../src/data/order.js';

export interface Sort {
  column: number;
  descending: boolean;
}

/** Ignores case, accents and character width. */
function fold(text: string): string {
  // The narrow spaces that Intl writes are no reason to normalize.
  const plain = /[^\0-\xa0\u202f]/.test(text) ? text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : text;
  return plain.toLowerCase();
}

/** Puts the place that sorts at `at` there, with all the lesser ones before it. */
function partition(places: number[], at: number, from: number, order: Order): void {
  quickselect(places, at, from, Infinity, order as (a: unknown, b: unknown) => number);
}

/** Filters and sorts one set of rows. What it learns of them is kept for the next question. */
export class Query {
  readonly #orders = new Map<number, ColumnOrder>();
  readonly #written: string[] = [];
  readonly #shown: string[] = [];
  #matched: { filter: string; places: number[] } | undefined;

  constructor(
    readonly headers: Header[],
    readonly rows: Cell[][],
    private readonly locale: string,
    private readonly show: Show = asWritten,
  ) {}

  count(filter: string): number {
    return this.#matches(filter).length;
  }

  /** The matching rows from `start` to `end` of the sorted order. One page takes linear time. */
  select(filter: string, sort?: Sort, start = 0, end = Infinity): Cell[][] {
    let places = this.#matches(filter);
    if (sort) {
      const order = this.#orderOf(sort.column)[sort.descending ? 'descending' : 'ascending'];
      places = places.slice();
      if (start) partition(places, start, 0, order);
      partition(places, end, start, order);
      places = places.slice(start, end).sort(order);
    } else places = places.slice(start, end);
    return places.map((place) => this.rows[place]!);
  }

  /** Whether `column` looks like amounts or dates, but is sorted by the alphabet. */
  isSortedAsText(column: number): boolean {
    return this.#orderOf(column).fellBackToText;
  }

  #orderOf(column: number): ColumnOrder {
    if (!this.#orders.has(column)) {
      const cells = this.rows.map((row) => row[column]);
      this.#orders.set(column, columnOrder(cells, this.locale, formatOf(this.headers[column])));
    }
    return this.#orders.get(column)!;
  }

  /** A row matches if it holds every word of `filter`, as written or as its formats show it. */
  #matches(filter: string): number[] {
    if (this.#matched?.filter === filter) return this.#matched.places;
    const words = fold(filter).split(/\s+/).filter(Boolean);
    const formatted = this.headers.flatMap((header, column) => (formatOf(header) ? [column] : []));
    const shownText = (row: Cell[]): string =>
      fold(formatted.map((column) => this.show(row[column], column)).join('\n'));
    const places: number[] = [];
    this.rows.forEach((row, place) => {
      const holds = (word: string): boolean =>
        (this.#written[place] ??= fold(row.join('\n'))).includes(word) ||
        (this.#shown[place] ??= shownText(row)).includes(word);
      if (words.every(holds)) places.push(place);
    });
    this.#matched = { filter, places };
    return places;
  }
}

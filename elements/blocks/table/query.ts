import { quickselect } from 'd3-array';
import { asWritten, formatOf, type Header } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import type { Show } from '../../../src/data/formats.js';
import { columnOrder, type ColumnOrder, type Order } from '../../../src/data/order.js';
import { RowSearch } from '../../../src/data/row-search.js';

export interface Sort {
  column: number;
  descending: boolean;
}

/** Puts the place that sorts at `at` there, with all the lesser ones before it. */
function partition(places: number[], at: number, from: number, order: Order): void {
  quickselect(places, at, from, Infinity, order as (a: unknown, b: unknown) => number);
}

/** Filters and sorts one set of rows. What it learns of them is kept for the next question. */
export class Query {
  readonly #orders = new Map<number, ColumnOrder>();
  readonly #search: RowSearch;
  #matched: { filter: string; places: number[] } | undefined;

  constructor(
    readonly headers: Header[],
    readonly rows: Cell[][],
    private readonly locale: string,
    show: Show = asWritten,
  ) {
    this.#search = new RowSearch(headers, rows, locale, show);
  }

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

  #matches(filter: string): number[] {
    if (this.#matched?.filter !== filter) this.#matched = { filter, places: this.#search.find(filter) };
    return this.#matched.places;
  }
}

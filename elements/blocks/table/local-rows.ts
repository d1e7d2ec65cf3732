import type { Header } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import { Lazy } from '../../../registry/lazy.js';
import { countTotalRows, numberIn, sumRow } from '../../../registry/table-totals.js';
import { tabulate, type Grid } from '../../../registry/tabulate.js';
import { withoutMarks } from '../../markdown/inline.js';
import type { Query } from './query.js';
import { pageSize, type Page, type RowSource, type View } from './row-source.js';
import type { TableHost } from './table-host.js';
import { tableStrings } from './table.strings.js';

/** Sorting needs the readers of numbers and dates, which are large. */
export const queryCode = new Lazy(() => import('./query.js'));

/** `~~$1,299~~ $899` counts as $899. */
const withoutStruck = (cell: Cell): Cell =>
  (typeof cell === 'string' && cell.replace(/~~[^~]+~~/g, '').trim()) || cell;

/** The rows that a table holds itself. Make another when they change. */
export class LocalRows implements RowSource {
  readonly size: number;
  readonly #rows: NonNullable<TableHost['rows']>;
  #grid: Grid<Header> | undefined;
  #query: Query | undefined;
  /** The query sees a row without its Markdown. This leads back to the row as it was written. */
  readonly #written = new WeakMap<Cell[], Cell[]>();
  readonly #extents: [number, number][] = [];

  constructor(private readonly host: TableHost) {
    this.#rows = host.rows ?? [];
    this.size = this.#rows.length - countTotalRows(this.#rows, host.status.streaming);
  }

  /** Every row. While rows stream, only the first page of them, which keeps a frame's work small. */
  get grid(): Grid<Header> {
    const { headers, status } = this.host;
    return status.streaming ? tabulate(headers, this.#rows.slice(0, pageSize)) : this.#whole();
  }

  page(view: View, size = pageSize): Page {
    const { sort, filter, page } = view;
    const query = sort || filter ? this.#loadedQuery() : undefined;
    const { headers, rows } = query || page ? this.#whole() : this.grid;
    const count = query?.count(filter) ?? this.size;
    const start = pageSize * Math.max(0, Math.min(page, Math.ceil(count / pageSize) - 1));
    const end = Math.min(count, start + size);
    return {
      headers,
      rows: query?.select(filter, sort, start, end).map(this.#asWritten) ?? rows.slice(start, end),
      totals: this.host.status.streaming ? [] : this.#totals(filter ? query : undefined, filter),
      start,
      count,
      sortedAsText: !!sort && !!query?.isSortedAsText(sort.column),
    };
  }

  async all(view: View): Promise<Cell[][]> {
    await queryCode.load();
    const query = this.#loadedQuery()!;
    const totals = view.filter ? [] : this.#whole().rows.slice(this.size).map(this.#plain);
    return (
      this.host.pending?.then(() => this.all(view)) ?? [...query.select(view.filter, view.sort), ...totals]
    );
  }

  extent(column: number): [number, number] {
    return (this.#extents[column] ??= this.grid.rows.slice(0, this.size).reduce<[number, number]>(
      (range, row) => {
        const value = numberIn(row[column]);
        return value === undefined ? range : [Math.min(range[0], value), Math.max(range[1], value)];
      },
      [Infinity, -Infinity],
    ));
  }

  recordOf(row: Cell[]): Cell[] | undefined {
    return this.host.source?.rows[this.#rows.indexOf(row)];
  }

  #whole(): Grid<Header> {
    return (this.#grid ??= tabulate(this.host.headers, this.#rows));
  }

  /** A written total is of all the rows, so under a filter only a computed one is shown. */
  #totals(filtered: Query | undefined, filter: string): Cell[][] {
    const { headers, rows } = this.#whole();
    if (this.size < rows.length && !filtered) return rows.slice(this.size);
    const counted = (): Cell[][] => filtered?.select(filter) ?? rows;
    return sumRow(headers, counted, this.host.say(tableStrings.tableTotal));
  }

  #loadedQuery(): Query | undefined {
    const { host } = this;
    if (this.#query) return this.#query;
    if (!queryCode.value) {
      // If it fails, the table must not claim a sort or a filter. The next press tries again.
      host.waitFor(queryCode.load().catch(() => (host.viewState = undefined)));
      return undefined;
    }
    const { headers, rows } = this.#whole();
    const plainRows = rows.slice(0, this.size).map(this.#plain);
    const query = new queryCode.value.Query(headers, plainRows, host.environment.locale, host.show);
    // One that is made while the Markdown parser or the formats load would keep the wrong text.
    if (!host.pending) this.#query = query;
    return query;
  }

  readonly #plain = (row: Cell[]): Cell[] => {
    if (this.host.literalRows) return row;
    const plain = row.map((cell) => withoutMarks(this.host, withoutStruck(cell)));
    if (plain.every((cell, at) => cell === row[at])) return row;
    this.#written.set(plain, row);
    return plain;
  };

  readonly #asWritten = (row: Cell[]): Cell[] => this.#written.get(row) ?? row;
}

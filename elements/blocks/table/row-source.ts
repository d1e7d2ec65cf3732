import type { Header } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import type { Grid } from '../../../registry/tabulate.js';
import type { Sort } from './query.js';

export const pageSize = 20;

/** What the reader has asked to see. It is the table's `viewState`. */
export interface View {
  sort: Sort | undefined;
  filter: string;
  /** From 0. */
  page: number;
}

/** The rows in view. */
export interface Page {
  headers: Header[];
  rows: Cell[][];
  /** Rows that stay under the others. */
  totals: Cell[][];
  /** The place of the first row among those that pass the filter. */
  start: number;
  /** How many rows pass the filter. */
  count: number;
  /** The sorted column looks like amounts or dates, but could not be read as them. */
  sortedAsText?: boolean;
  /** Set while these are the rows of an earlier view, or if the rows could not be had. */
  state?: 'loading' | 'failed';
}

/** Where a table's rows come from. */
export interface RowSource {
  /** How many rows there are with no filter. */
  readonly size: number;
  /** The rows that decide each column's number of decimals. */
  readonly grid: Grid<Header>;
  /** The most rows that `all` can give. */
  readonly mostExported?: number;
  /** A source that has to load something first calls the table's `waitFor`, and gives any page for now. */
  page(view: View, size?: number): Page;
  /** Every row that passes the filter, in order and without Markdown. */
  all(view: View): Promise<Cell[][]>;
  /** The least and the greatest number of a column. */
  extent(column: number): [number, number];
  /** The row of the data set, with all its columns, that `row` was taken from. */
  recordOf(row: Cell[]): Cell[] | undefined;
  /** Asks again for a page that failed. */
  retry?(): void;
}

const isIndex = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

export function readView(saved: unknown): View {
  const { sort, filter, page } = Object(saved) as Record<string, unknown>;
  const { column, descending } = Object(sort) as Record<string, unknown>;
  return {
    sort: isIndex(column) ? { column, descending: descending === true } : undefined,
    filter: typeof filter === 'string' ? filter : '',
    page: isIndex(page) ? page : 0,
  };
}

import type { Header } from '../../../registry/blocks/table.js';
import type { Cell, DataSet } from '../../../registry/definition.js';
import { findColumns, type Grid } from '../../../registry/tabulate.js';
import type { Query } from '../../../src/data/query/query.js';
import { pageSize, type Page, type RowSource, type View } from './row-source.js';
import type { TableHost } from './table-host.js';
import { tableStrings } from './table.strings.js';

/** A filter is sent once the reader has paused for this many milliseconds. */
const typingPause = 250;

/** The count of the rows that pass a filter, and the sums and ends of columns, by their names in the query. */
type Figures = Record<string, Cell>;

/** The rows of a set that stays in its database, which pages, sorts and filters them. */
export class RemoteRows implements RowSource {
  size = 0;
  /** The most rows that a server gives for one query, by default. */
  readonly mostExported = 5000;
  readonly #headers: Header[];
  /** The set's column for each one on show. */
  readonly #places: number[];
  readonly #records = new WeakMap<Cell[], Cell[]>();
  #page: Page;
  #figures: { key: string; values: Figures } | undefined;
  #asked: { key: string; filter: string; controller: AbortController } | undefined;

  constructor(
    private readonly host: TableHost,
    private readonly set: DataSet,
  ) {
    this.#headers = host.headers ?? [];
    this.#places = [...(findColumns(set, this.#headers)?.keys() ?? [])];
    this.#page = { headers: this.#headers, rows: [], totals: [], start: 0, count: 0, state: 'loading' };
  }

  get grid(): Grid<Header> {
    return this.#page;
  }

  /** Until the answer comes, the rows of the last view stay. */
  page(view: View, size = pageSize): Page {
    const key = JSON.stringify([view, this.host.environment.dataVersion]);
    const before = this.#asked;
    // A printer does not wait, so it gets the page on show.
    if (key === before?.key || size !== pageSize) return this.#page;
    before?.controller.abort();
    const controller = new AbortController();
    this.#asked = { key, filter: view.filter, controller };
    this.#page = { ...this.#page, state: 'loading' };
    const load = (): Promise<void> => this.#load(view, controller.signal);
    if (!before) this.host.waitFor(load());
    else if (view.filter === before.filter) void load();
    else setTimeout(() => controller.signal.aborted || load(), typingPause);
    return this.#page;
  }

  retry(): void {
    this.#asked &&= { ...this.#asked, key: '' };
    this.host.requestUpdate();
  }

  async all(view: View): Promise<Cell[][]> {
    const [result] = await this.#ask([this.#rowsQuery(view)], new AbortController().signal);
    return this.#shown(result!);
  }

  extent(column: number): [number, number] {
    const { [`min${column}`]: least, [`max${column}`]: greatest } = this.#figures?.values ?? {};
    return [Number(least), Number(greatest)];
  }

  recordOf(row: Cell[]): Cell[] | undefined {
    return this.#records.get(row);
  }

  async #load(view: View, signal: AbortSignal): Promise<void> {
    const { host } = this;
    try {
      // Counting is slow in a large table, so turning a page does not count again.
      const key = JSON.stringify([view.filter, host.environment.dataVersion]);
      const known = this.#figures?.key === key ? this.#figures.values : undefined;
      const start = view.page * pageSize;
      const queries = [{ ...this.#rowsQuery(view), offset: start, limit: pageSize }];
      const [rows, counted] = await this.#ask(
        known ? queries : [...queries, this.#figuresQuery(view)],
        signal,
      );
      const values =
        known ?? Object.fromEntries(counted!.headers.map((name, at) => [name, counted!.rows[0]![at]!]));
      this.#figures = { key, values };
      const count = Number(values.count);
      // The rows have become fewer since this page was chosen.
      if (start && start >= count)
        return await this.#load({ ...view, page: Math.max(0, Math.ceil(count / pageSize) - 1) }, signal);
      // Under a filter the whole is not counted, but the table must keep its filter.
      this.size = view.filter ? Math.max(this.size, count, pageSize + 1) : count;
      this.#page = {
        headers: this.#headers,
        rows: this.#shown(rows!),
        totals: this.#totals(values),
        start,
        count,
      };
    } catch {
      if (signal.aborted) return;
      this.#page = { ...this.#page, rows: [], totals: [], count: 0, start: 0, state: 'failed' };
    }
    host.requestUpdate();
  }

  async #ask(queries: Query[], signal: AbortSignal): Promise<DataSet[]> {
    const { environment, data_ref: set } = this.host;
    const { results } = await environment.ask!(
      queries.map((query) => ({ set: set!, query })),
      signal,
    );
    signal.throwIfAborted();
    return results.map((result) => {
      if ('rows' in result) return result;
      throw new Error('error' in result ? result.error : 'The server sent no rows.');
    });
  }

  #nameOf(column: number): string | undefined {
    return this.set.headers[this.#places[column]!];
  }

  #rowsQuery({ sort, filter }: View): Query {
    const name = sort && this.#nameOf(sort.column);
    return { ...(filter && { search: filter }), ...(name && { sort: sort.descending ? `-${name}` : name }) };
  }

  #figuresQuery({ filter }: View): Query {
    const values: Record<string, string> = { count: 'count()' };
    this.#headers.forEach((header, at) => {
      const { total, show } = Object(header) as { total?: boolean; show?: string };
      if (this.set.types?.[this.#places[at]!] !== 'number') return;
      for (const name of [...(total ? ['sum'] : []), ...(show ? ['min', 'max'] : [])])
        values[name + at] = `${name}(${this.#nameOf(at)})`;
    });
    return { ...(filter && { search: filter }), values };
  }

  #totals(values: Figures): Cell[][] {
    const sums = this.#headers.map((_, at) => values[`sum${at}`] ?? null);
    if (!Number(values.count) || sums.every((sum) => sum === null)) return [];
    sums[0] ??= this.host.say(tableStrings.tableTotal);
    return [sums];
  }

  #shown({ headers, rows }: DataSet): Cell[][] {
    const places = this.set.headers.map((name) => headers.indexOf(name));
    return rows.map((given) => {
      const record = places.map((place) => given[place] ?? null);
      const row = this.#places.map((place) => record[place] ?? null);
      this.#records.set(row, record);
      return row;
    });
  }
}

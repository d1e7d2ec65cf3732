import type { Cell, ColumnType, DataSet } from './definition.js';
import { looseName } from './names.js';

type Header = string | null | { label: string; key?: string | undefined };
type Row = Cell[] | Record<string, Cell>;

export interface Grid<H> {
  headers: (H | string)[];
  rows: Cell[][];
}

/** A grid may always have this many cells. A larger one has at most `maxSpread` for each value that was given. */
const freeCells = 1_000_000;
const maxSpread = 8;
/** The memory that a row takes beside its cells, in cells. */
const rowOverhead = 4;

/** How many cells may be made from `values` values, so that memory stays in proportion to the input. */
export const cellBudget = (values: number): number => Math.max(freeCells, maxSpread * values);

const namesOf = (header: Header): string[] =>
  header && typeof header === 'object' ? [header.key ?? header.label, header.label] : [`${header ?? ''}`];

/** Makes a look-up from a name to the first column that has it, as written or else loosely. */
export function columnFinder(
  headers: readonly Header[],
): (name: string, loose: boolean) => number | undefined {
  const names = headers.flatMap((header, at) => namesOf(header).map((name) => [name, at] as const)).reverse();
  const exactly = new Map(names);
  const loosely = new Map(names.map(([name, at]) => [looseName(name), at]));
  return (name, loose) => exactly.get(name) ?? (loose ? loosely.get(looseName(name)) : undefined);
}

/** The column of each key. Exact names choose first, so that `_id` cannot take the place of `id`. */
export function matchKeys(headers: readonly Header[], keys: readonly string[]): Map<string, number> {
  const find = columnFinder(headers);
  const columns = new Map<string, number>();
  const taken = new Set<number>();
  for (const loose of [false, true]) {
    for (const key of keys) {
      const column = find(key, loose);
      if (column === undefined || columns.has(key) || taken.has(column)) continue;
      columns.set(key, column);
      taken.add(column);
    }
  }
  return columns;
}

/**
 * Turns rows into arrays of cells. Rows given as objects are matched to the headers by name, never by position,
 * and a key that matches none adds a column. Keys that would make the grid too large share one last column.
 * `mismatched` tells that a header got no key while a key got no header.
 */
export function tabulate<H extends Header>(
  given: readonly H[] = [],
  rows: readonly Row[],
): Grid<H> & { mismatched?: boolean } {
  if (rows.every(Array.isArray)) return { headers: given as H[], rows: rows as Cell[][] };

  const found = new Set<string>();
  let values = rows.length;
  for (const row of rows) {
    for (const key in Array.isArray(row) ? {} : row) {
      found.add(key);
      values++;
    }
  }
  const keys = [...found];
  const maxWidth = Math.floor(cellBudget(values) / rows.length);
  const headers: (H | string)[] = given.slice(0, maxWidth);
  const columns = matchKeys(headers, keys);
  const mismatched = columns.size < Math.min(headers.length, keys.length);
  for (const key of keys)
    if (!columns.has(key) && headers.length < maxWidth) columns.set(key, headers.push(key) - 1);
  const rest = columns.size < keys.length ? headers.push('…') - 1 : -1;

  const toCells = (row: Record<string, Cell>): Cell[] => {
    const cells = headers.map((): Cell => null);
    for (const key in row) {
      const column = columns.get(key);
      if (column !== undefined) cells[column] = row[key]!;
      else cells[rest] = `${cells[rest] === null ? '' : `${cells[rest]}\n`}${key}: ${row[key] ?? ''}`;
    }
    return cells;
  };
  return { headers, rows: rows.map((row) => (Array.isArray(row) ? row : toCells(row))), mismatched };
}

/** What has been worked out of one data set, which every block that names the set shares. */
interface Derived {
  find: ReturnType<typeof columnFinder>;
  selections: Map<string, Cell[][]>;
  budget: number;
  objects?: Record<string, Cell>[];
}

const derived = new WeakMap<DataSet, Derived>();

function derivedFrom(data: DataSet): Derived {
  if (!derived.has(data)) {
    const budget = cellBudget(data.rows.reduce((sum, row) => sum + row.length + rowOverhead, 0));
    derived.set(data, { find: columnFinder(data.headers), selections: new Map(), budget });
  }
  return derived.get(data)!;
}

/** The set's column for each of `headers`, without repeats. Nothing if the set lacks one of them. */
export function findColumns<H extends Header>(
  data: DataSet,
  headers: readonly H[],
): Map<number, H> | undefined {
  const { find } = derivedFrom(data);
  const columns = new Map<number, H>();
  for (const header of headers) {
    const [key = '', label = key] = namesOf(header);
    const column = find(key, true) ?? find(label, true);
    if (column === undefined) return undefined;
    if (!columns.has(column)) columns.set(column, header);
  }
  return columns;
}

/** A header of dates gets their format, unless it has one. An instant as it is written may name another day. */
function withDateFormat<H extends Header>(header: H | string, type: ColumnType | undefined): H | string {
  if (type !== 'date' && type !== 'datetime') return header;
  return { format: type, ...(typeof header === 'object' ? header : { label: header }) } as unknown as H;
}

/** The rows with only the cells at `places`. Nothing if the set was copied too often. */
function rowsAt(data: DataSet, places: number[]): Cell[][] | undefined {
  const shared = derivedFrom(data);
  const cost = data.rows.length * (places.length + rowOverhead);
  if (!shared.selections.has(`${places}`) && cost <= shared.budget) {
    shared.budget -= cost;
    shared.selections.set(
      `${places}`,
      data.rows.map((row) => places.map((place) => row[place] ?? null)),
    );
  }
  return shared.selections.get(`${places}`);
}

/** The columns of a set that `headers` names. The whole set stands in if it lacks one, or was copied too often. */
export function selectColumns<H extends Header>(data: DataSet, headers: readonly H[] = []): Grid<H> {
  const named = headers.length ? findColumns(data, headers) : undefined;
  const rows = named && rowsAt(data, [...named.keys()]);
  const columns: [number, H | string][] = [...(rows ? named : data.headers.entries())];
  return {
    headers: columns.map(([place, header]) => withDateFormat(header, data.types?.[place])),
    rows: rows ?? data.rows,
  };
}

/** A set's rows as objects. They are made once, and shared. */
export function rowObjects(data: DataSet): Record<string, Cell>[] {
  return (derivedFrom(data).objects ??= data.rows.map((row) =>
    Object.fromEntries(data.headers.map((header, at) => [header, row[at] ?? null])),
  ));
}

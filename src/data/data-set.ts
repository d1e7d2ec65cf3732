import type { Cell, ColumnType, DataSet } from '../../registry/definition.js';
import { cellBudget, matchKeys, tabulate } from '../../registry/tabulate.js';
import { WrittenNumber } from '../parse/json.js';
import {
  declaredColumn,
  isColumnType,
  postgresColumn,
  TypeFinder,
  type ColumnReading,
  type RawCell,
} from './column-types.js';

/** The type of each column, by name. */
export type Columns = Readonly<Record<string, ColumnType>>;

export interface DataTable {
  /** Objects, or arrays in the order of the columns. */
  rows: readonly object[];
  /** The columns and their types. No other key of a row is read. */
  columns?: Columns | undefined;
  /** The columns, whose cells then decide their types. No other key of a row is read. */
  headers?: readonly string[] | undefined;
  /** The type of each of `headers`, as a `DataSet` has them. */
  types?: readonly ColumnType[] | undefined;
  /** @internal As a `DataSet` has it. */
  remote?: boolean | undefined;
  /** As in a result of `pg`. */
  fields?: readonly { name: string; dataTypeID?: number }[] | undefined;
}

/** A data set as an app has it: a list of objects, rows with their columns, or a result of `pg`. */
export type DataInput = readonly object[] | DataTable;

interface Grid {
  headers: string[];
  rows: RawCell[][];
}

const batchSize = 2500;

const listOf = <Item>(list: readonly Item[] | undefined): readonly Item[] =>
  Array.isArray(list) ? list : [];

/** What `toJSON` gives, as an ORM's row hides its secrets there. */
function published(value: unknown): unknown {
  const { toJSON } = (value ?? {}) as { toJSON?: unknown };
  return typeof toJSON === 'function' && !(value instanceof Date) ? toJSON.call(value) : value;
}

/** `JSON.stringify` that writes a BigInt as text, with every digit. */
export const toJsonText = (value: unknown): string | undefined =>
  JSON.stringify(value, (_, member: unknown) => (typeof member === 'bigint' ? `${member}` : member));

function toRawCell(given: unknown): RawCell {
  if (typeof given === 'string') return given;
  const value =
    typeof given !== 'object' ? given : given instanceof WrittenNumber ? given.text : published(given);
  if (typeof value === 'number') return isFinite(value) ? value : null;
  if (value instanceof Date) return isNaN(+value) ? null : value;
  if (value == null || typeof value === 'function') return null;
  return typeof value === 'object' ? toJsonText(value)! : String(value);
}

export const asTable = (input: DataInput): DataTable => ('rows' in input ? input : { rows: input });

/** The columns that the app has named, if it has. */
export function namedColumns({ columns, headers }: Omit<DataTable, 'rows'>): string[] {
  return columns && !Array.isArray(columns) ? Object.keys(columns) : listOf(headers).map(String);
}

/** The rows as their `toJSON` gives them. One that is no object is a row of one cell. */
export const publishedRow = (row: unknown): object => {
  const value = published(row);
  return typeof value === 'object' && value && !(value instanceof Date) ? value : [value];
};

/** Visits each item, and yields between batches of them. */
export function* inBatches<Item>(items: readonly Item[], visit: (item: Item) => void): Generator<void> {
  for (let at = 0; at < items.length; at++) {
    if (at && at % batchSize === 0) yield;
    visit(items[at]!);
  }
}

/** For rows that are sparse or of no one shape. `tabulate` keeps their grid in proportion to what they hold. */
function toSparseGrid(rows: object[], headers: string[], keys: Map<string, number>): Grid {
  const isShown = ([key]: [string, unknown]): boolean => !headers.length || keys.has(key);
  const cellsOf = (row: object): unknown =>
    Array.isArray(row)
      ? row.slice(0, headers.length || undefined).map(toRawCell)
      : Object.fromEntries(
          Object.entries(row)
            .filter(isShown)
            .map(([key, value]) => [key, toRawCell(value)]),
        );
  return tabulate(headers, rows.map(cellsOf) as Cell[][]);
}

/** Puts each row's cells in the order of the headers. */
function* toGrid(table: DataTable): Generator<void, Grid> {
  const given: object[] = [];
  const found = new Set<string>();
  let hasArrays = false;
  let values = 0;
  yield* inBatches(table.rows, (input) => {
    const row = publishedRow(input);
    given.push(row);
    values++;
    if (Array.isArray(row)) {
      hasArrays = true;
      values += row.length;
    } else {
      for (const key of Object.keys(row)) {
        found.add(key);
        values++;
      }
    }
  });

  let named = namedColumns(table);
  // A result with no rows still has its columns.
  if (!named.length && !found.size) named = listOf(table.fields).map((field) => `${field?.name}`);
  const headers = named.length ? named : [...found];
  const places = matchKeys(headers, [...found]);
  if ((hasArrays && !named.length) || headers.length * given.length > cellBudget(values))
    return toSparseGrid(given, named, places);

  const keys = [...headers];
  for (const [key, place] of places) keys[place] = key;
  const rows: RawCell[][] = [];
  yield* inBatches(given, (row) => {
    const isArray = Array.isArray(row);
    rows.push(keys.map((key, place) => toRawCell((row as Record<string, unknown>)[isArray ? place : key])));
  });
  return { headers, rows };
}

/** How to read each column that the app or its database has given a type. */
function declaredColumns(
  { columns, types, fields }: DataTable,
  headers: string[],
): (ColumnReading | undefined)[] {
  const typeIds = new Map(listOf(fields).map((field) => [field?.name, field?.dataTypeID]));
  return headers.map((name, place) => {
    const type = [columns?.[name], types?.[place]].find(isColumnType);
    return type ? declaredColumn(type) : postgresColumn(typeIds.get(name));
  });
}

/** For the cells of rows that have no headers. */
const unnamedColumn = /* @__PURE__ */ new TypeFinder().column;

/** Turns rows into a typed set. It yields between batches, so that a server can do other work there. */
export function* readDataSet(input: DataInput): Generator<void, DataSet> {
  const table = asTable(input);
  const { headers, rows } = yield* toGrid(table);
  const declared = declaredColumns(table, headers);
  const finders = declared.map((column) => (column ? undefined : new TypeFinder()));
  if (finders.some(Boolean))
    yield* inBatches(rows, (row) => row.forEach((cell, place) => finders[place]?.add(cell)));
  const columns = declared.map((column, place) => column ?? finders[place]!.column);

  yield* inBatches(rows, (row) => {
    for (let place = 0; place < row.length; place++) {
      const cell = row[place] ?? null;
      const { type, convert } = columns[place] ?? unnamedColumn;
      row[place] = cell === null || (cell === '' && type !== 'text') ? null : convert(cell);
    }
  });
  return {
    headers,
    types: columns.map(({ type }) => type),
    rows: rows as Cell[][],
    ...(table.remote === true && { remote: true }),
  };
}

/** Settles each column's type. The page and the server both read their rows with this. */
export function toDataSet(input: DataInput): DataSet {
  const steps = readDataSet(input);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

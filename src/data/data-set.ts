import type { Cell, ColumnType, DataSet } from '../../registry/definition.js';
import { matchKeys, tabulate } from '../../registry/tabulate.js';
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
  /** As in a result of `pg`. */
  fields?: readonly { name: string; dataTypeID?: number }[] | undefined;
}

/** A data set as an app has it: a list of objects, rows with their columns, or a result of `pg`. */
export type DataInput = readonly object[] | DataTable;

type RawRow = RawCell[] | Record<string, RawCell>;

const batchSize = 2500;
/** Rows with more keys than this may be sparse, which `tabulate` has a budget for. */
const mostKeys = 64;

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
function* inBatches<Item>(items: readonly Item[], visit: (item: Item) => void): Generator<void> {
  for (let at = 0; at < items.length; at++) {
    if (at && at % batchSize === 0) yield;
    visit(items[at]!);
  }
}

function toRawRow(row: object): RawRow {
  if (Array.isArray(row)) return row.map(toRawCell);
  return Object.fromEntries(Object.entries(row).map(([key, value]) => [key, toRawCell(value)]));
}

/** Puts each row's cells in the order of the headers. */
function* toGrid(table: DataTable): Generator<void, { headers: string[]; rows: RawCell[][] }> {
  const given: object[] = [];
  const found = new Set<string>();
  let hasArrays = false;
  yield* inBatches(table.rows, (input) => {
    const row = publishedRow(input);
    given.push(row);
    if (Array.isArray(row)) hasArrays = true;
    else for (const key of Object.keys(row)) found.add(key);
  });

  let headers = namedColumns(table);
  // A result with no rows still has its columns.
  if (!headers.length && !found.size) headers = listOf(table.fields).map(({ name }) => name);
  if (!headers.length && (hasArrays || found.size > mostKeys))
    return tabulate<string>([], given.map(toRawRow) as Cell[][]);
  if (!headers.length) headers = [...found];

  const keys = [...headers];
  for (const [key, place] of matchKeys(headers, [...found])) keys[place] = key;
  const rows: RawCell[][] = [];
  yield* inBatches(given, (row) => {
    const isArray = Array.isArray(row);
    rows.push(keys.map((key, place) => toRawCell((row as Record<string, unknown>)[isArray ? place : key])));
  });
  return { headers, rows };
}

function declaredAt(
  { columns, types, fields }: DataTable,
  name: string,
  place: number,
): ColumnReading | undefined {
  const type = [columns?.[name], types?.[place]].find(isColumnType);
  const field = listOf(fields).findLast((one) => one.name === name);
  return type ? declaredColumn(type) : postgresColumn(field?.dataTypeID);
}

/** Turns rows into a typed set. It yields between batches, so that a server can do other work there. */
export function* readDataSet(input: DataInput): Generator<void, DataSet> {
  const table = asTable(input);
  const { headers, rows } = yield* toGrid(table);
  const declared = headers.map((name, place) => declaredAt(table, name, place));
  const finders = declared.map((column) => (column ? undefined : new TypeFinder()));
  if (finders.some(Boolean))
    yield* inBatches(rows, (row) => finders.forEach((finder, place) => finder?.add(row[place])));
  const columns = declared.map((column, place) => column ?? finders[place]!.column);

  yield* inBatches(rows, (row) => {
    for (let place = 0; place < row.length; place++) {
      const cell = row[place] ?? null;
      const { type, convert } = columns[place] ?? unnamedColumn;
      row[place] = cell === null || (cell === '' && type !== 'text') ? null : convert(cell);
    }
  });
  return { headers, types: columns.map(({ type }) => type), rows: rows as Cell[][] };
}

/** For the cells of rows that have no headers. */
const unnamedColumn = /* @__PURE__ */ new TypeFinder().column;

/** Settles each column's type. The page and the server both read their rows with this. */
export function toDataSet(input: DataInput): DataSet {
  const steps = readDataSet(input);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

import type { Cell, DataSet } from '../../registry/definition.js';
import { tabulate } from '../../registry/tabulate.js';
import { isContainer } from '../parse/json.js';

/** A data set as an app has it: a list of objects, or rows under headers. */
export type DataInput =
  readonly object[] | { headers?: readonly string[] | undefined; rows: readonly object[] };

export function toCell(value: unknown): Cell {
  if (typeof value === 'string' || typeof value === 'number') return value;
  if (value instanceof Date) return value.toJSON();
  return value == null ? null : isContainer(value) ? JSON.stringify(value) : String(value);
}

function toRow(row: unknown): Cell[] | Record<string, Cell> {
  if (Array.isArray(row)) return row.map(toCell);
  if (!isContainer(row)) return [toCell(row)];
  const cells = { ...row } as Record<string, Cell>;
  for (const key in cells) cells[key] = toCell(cells[key]);
  return cells;
}

export function toDataSet(input: DataInput): DataSet {
  const given = 'rows' in input ? input : { headers: undefined, rows: input };
  const names = Array.isArray(given.headers) ? given.headers.map(String) : [];
  const { headers, rows } = tabulate(names, given.rows.map(toRow));
  return { headers, rows };
}

import type { Cell } from './definition.js';
import { looseName } from './names.js';

type Header = string | null | { label: string; key?: string | undefined };
type Row = Cell[] | Record<string, Cell>;

const namesOf = (header: Header): string[] =>
  header && typeof header === 'object' ? [header.key ?? header.label, header.label] : [`${header ?? ''}`];

/** Makes a look-up from a name to the first column that has it, or -1. */
function columnFinder(headers: readonly Header[]): (name: string) => number {
  const names = headers.flatMap((header, at) =>
    namesOf(header).map((name) => [looseName(name), at] as const),
  );
  const columns = new Map(names.reverse());
  return (name) => columns.get(looseName(name)) ?? -1;
}

/**
 * Turns rows into arrays of cells. Rows given as objects are matched to the headers by key, and a key
 * that matches none adds a column. With `sourceHeaders`, the rows belong to a data set, and `headers`
 * picks columns from it if it names only columns that the set has.
 */
export function tabulate<H extends Header>(
  headers: readonly H[] = [],
  rows: readonly Row[],
  sourceHeaders?: readonly string[],
): { headers: (H | string)[]; rows: Cell[][] } {
  if (sourceHeaders) {
    const source = rows as Cell[][];
    const findSource = columnFinder(sourceHeaders);
    const picked = headers.map(
      (header) =>
        namesOf(header)
          .map(findSource)
          .find((at) => at >= 0) ?? -1,
    );
    if (!picked.length || picked.includes(-1)) return { headers: sourceHeaders as string[], rows: source };
    return {
      headers: headers as H[],
      rows: source.map((row) => picked.map((column) => row[column] ?? null)),
    };
  }
  if (rows.every(Array.isArray)) return { headers: headers as H[], rows: rows as Cell[][] };

  const all: (H | string)[] = [...headers];
  const findColumn = columnFinder(headers);
  const columns = new Map<string, number>();
  const keys = [...new Set(rows.flatMap((row) => (Array.isArray(row) ? [] : Object.keys(row ?? {}))))];
  // Keys such as `qty` under the header "Quantity": as many keys as headers means that they are in order.
  const inOrder =
    keys.length === headers.length && keys.every((key, at) => [-1, at].includes(findColumn(key)));
  const taken = new Set<number>();
  keys.forEach((key, at) => {
    const column = inOrder ? at : findColumn(key);
    columns.set(key, column < 0 || taken.has(column) ? all.push(key) - 1 : column);
    taken.add(column);
  });
  const toCells = (row: Record<string, Cell>): Cell[] => {
    const cells = all.map((): Cell => null);
    for (const key in row) cells[columns.get(key)!] = row[key]!;
    return cells;
  };
  return { headers: all, rows: rows.map((row) => (Array.isArray(row) ? row : toCells(row))) };
}

import { greatest, min, mode } from 'd3-array';
import type { Cell } from '../../../../registry/definition.js';
import type { FileNote } from '../../../wire/sheets.js';
import type { Grid } from './grid.js';
import { readWrittenNumber } from './written-numbers.js';

/** The table in a grid. Its rows are still as they were written. */
export interface Table {
  headers: string[];
  rows: Cell[][];
  /** The number of each row in its file, from 1. */
  rowNumbers: Uint32Array;
  notes: FileNote[];
}

type Row = Cell[];

const sampleSize = 200;
const maxRowsAbove = 30;
const maxHeaderLength = 100;
const totalWord =
  /^((grand|sub)[- ]?)?totals?:?$|^(summe|gesamt|total général|somme|[合总總小]计|[合総小]計):?$/i;

const isDash = (cell: Cell | undefined): boolean => /^[-–—]+$/.test(`${cell}`);

const filledIn = (row: Row): number => row.filter((cell) => cell !== null).length;

const isFigure = (cell: Cell | undefined): boolean =>
  typeof cell === 'number' || (!!cell && !!readWrittenNumber(cell));

/** Years are often the names of columns. */
const hasFigure = (row: Row): boolean =>
  row.some((cell) => isFigure(cell) && !/^(19|20)\d\d$/.test(`${cell}`));

/** The header among `rows`, none of which is empty. It is the fullest row of labels above the first figures. */
function findHeader(rows: Row[], followsGap: (row: Row) => boolean): Row | undefined {
  const width = mode(rows.map(filledIn).reverse());
  const isWide = (row: Row): boolean => filledIn(row) > width / 2 && filledIn(row) >= Math.min(2, width);
  // Details above a table may have figures too, but an empty row and a row of labels then follow them.
  const lastStart = rows.slice(0, maxRowsAbove).findIndex((row, at) => {
    const isDetail = (above: Row): boolean => filledIn(above) <= Math.min(2, width);
    return (
      at > 0 &&
      followsGap(row) &&
      isWide(row) &&
      !hasFigure(row) &&
      hasFigure(rows[at + 1] ?? []) &&
      rows.slice(0, at).every(isDetail)
    );
  });
  const top = rows.slice(Math.max(0, lastStart), maxRowsAbove);
  const firstData = top.findIndex((row) => isWide(row) && hasFigure(row));
  const labels = top.slice(0, firstData < 0 ? undefined : firstData).filter((row) => !hasFigure(row));
  // The corner above a column of row names is often empty.
  const fullness = (row: Row): number => filledIn(row) + (row[0] === null ? 1 : 0);
  return labels.some(isWide) ? greatest(labels.filter(isWide), fullness) : labels.at(-1);
}

/** A row such as `kg, EUR` under the header: words with no digits, where the rows below have figures. */
function isUnitsRow(row: Row | undefined, below: Row[]): boolean {
  if (row?.every((cell) => cell === null || isDash(cell))) return true;
  const overFigures = (row ?? []).filter(
    (cell, at) =>
      cell !== null &&
      below.length > 0 &&
      below.every((other) => isFigure(other[at] ?? 0)) &&
      below.some((other) => other[at] != null),
  );
  return (
    overFigures.length > 0 &&
    overFigures.every((cell) => !/\d|^(n\/?a|nan|-+|#.*|tb[acd]|unknown|\?)$/i.test(`${cell}`)) &&
    !row!.some((cell) => /\d/.test(`${cell}`))
  );
}

/** A total has its word, its figures, and little else. */
function isTotal(row: Row, width: number, isLast: boolean): boolean {
  const at = row.findIndex((cell) => cell !== null);
  if (typeof row[at] !== 'string' || !totalWord.test(row[at])) return false;
  return (
    isLast || (filledIn(row) < width && row.slice(at + 1).every((cell) => cell === null || isFigure(cell)))
  );
}

/** A table need not start in the first column. */
function withoutMargin(rows: Row[]): Row[] {
  if (rows.some(([first]) => first != null)) return rows;
  const margin = min(rows, (row) => (row.length ? row.findIndex((cell) => cell !== null) : undefined));
  return rows.map((row) => row.slice(margin));
}

/** Each column gets a name, and no two the same. */
function namesOf(header: Row, units: Row, width: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, at) => {
    const written = [
      header[at],
      units[at] && !isDash(units[at]) && `(${`${units[at]}`.replace(/^[([]|[)\]]$/g, '')})`,
    ]
      .filter((part) => part != null && part !== false)
      .join(' ');
    const base = written.replace(/\s+/g, ' ').slice(0, maxHeaderLength) || `Column ${at + 1}`;
    let name = base;
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${base} ${number}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** Finds the header, and leaves out what is not data: titles, empty rows, repeated headers, totals and footnotes. */
export function findTable({ rows: given, delimiter }: Grid): Table | undefined {
  const all = withoutMargin(given);
  const sample: Row[] = [];
  for (const row of all) if (row.length && sample.push(row) >= sampleSize) break;
  if (!sample.length) return undefined;
  const numberOf = (row: Row): number => all.indexOf(row) + 1;
  const header = findHeader(sample, (row) => all[numberOf(row) - 2]?.length === 0);
  const notes: FileNote[] = [];
  if (!header) notes.push({ type: 'noHeader' });
  else if (header !== sample[0]) notes.push({ type: 'rowsAbove', row: numberOf(header) });

  const [next, ...below] = sample.slice(sample.indexOf(header!) + 1, sample.indexOf(header!) + 12);
  const units = header && isUnitsRow(next, below) ? next : undefined;
  if (units) notes.push({ type: 'unitsRow', row: numberOf(units) });
  const start = header ? numberOf(units ?? header) : 0;
  const width = all.reduce(
    (widest, { length }, at) => (at < start ? widest : Math.max(widest, length)),
    header?.length ?? 0,
  );

  let end = all.findLastIndex(({ length }) => length) + 1;
  const lastFull = all.findLastIndex((row) => filledIn(row) > 1);
  if (width > 2 && lastFull >= start && lastFull + 2 < end && !all[lastFull + 1]!.length) {
    notes.push({ type: 'footnote', row: all.findIndex(({ length }, at) => at > lastFull && length) + 1 });
    end = lastFull + 1;
  }

  const rows: Row[] = [];
  const rowNumbers = new Uint32Array(end);
  for (let at = start; at < end; at++) {
    const row = all[at]!;
    if (
      !row.length ||
      (width > 1 && row.length === header?.length && row.every((cell, column) => cell === header[column]))
    )
      continue;
    // In a text file, a surplus cell means that a delimiter was not in quotes, and that the cells have shifted.
    if (delimiter && header && row.length > header.length)
      return { headers: [], rows: [], rowNumbers, notes: [{ type: 'ragged', row: at + 1 }] };
    if (isTotal(row, width, at === end - 1) && rows.length) notes.push({ type: 'totalRow', row: at + 1 });
    else rowNumbers[rows.push(row) - 1] = at + 1;
  }
  return { headers: namesOf(header ?? [], units ?? [], width), rows, rowNumbers, notes };
}

import type { Cell } from '../../../../registry/definition.js';

/** The cells of one sheet as they were written. An empty cell is `null`, and an empty row has no cells. */
export interface Grid {
  name: string;
  rows: Cell[][];
  /** What parts the cells of a text file. It hints at the decimal mark. */
  delimiter?: string;
}

/** The rows of all of a file's sheets, times their columns. They are held in memory. */
export const maxCells = 6_000_000;
export const maxColumns = 500;

export class TooLarge extends Error {}

export function checkSize(rowCount: number, columnCount: number): void {
  // A row costs as much memory as four cells, so a narrow one counts as four.
  if (rowCount * Math.max(4, columnCount) > maxCells || columnCount > maxColumns)
    throw new TooLarge('The file has too many cells.');
}

/** Text as it looks: without spaces around it or marks that do not show, and with each accent in one form. */
export function cleanText(text: string): string | null {
  const plain = /[^ -~]/.test(text)
    ? text
        .normalize()
        .replace(/[\u00a0\u202f]/g, ' ')
        .replaceAll('\0', '')
    : text;
  return plain.trim() || null;
}

/** Drops the empty cells at the end of `row`. */
export function trimRow(row: Cell[]): Cell[] {
  const length = row.findLastIndex((cell) => cell !== null) + 1;
  return length < row.length ? row.slice(0, length) : row;
}

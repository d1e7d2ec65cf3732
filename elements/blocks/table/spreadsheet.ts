import { asWritten, labelOf, type Header } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import { escapeFormulas } from '../../../src/data/spreadsheet.js';

const maxPadding = 100;

/** Cells go as written, not as formatted, so that the spreadsheet can reckon with them. */
function delimited(headers: Header[], rows: Cell[][], separator: string): string {
  const all = headers.length ? [headers.map(labelOf), ...rows] : rows;
  const longest = all.reduce((most, row) => Math.max(most, row.length), 0);
  // One very long row must not pad all the others to its length.
  const padded = Math.min(longest, maxPadding);
  const special = separator === ',' ? /[",;\r\n]/ : /^"|[\t\r\n]/;
  const quoted = (text: string): string => (special.test(text) ? `"${text.replace(/"/g, '""')}"` : text);
  const line = (row: Cell[]): string =>
    Array.from({ length: Math.max(padded, row.length) }, (_, column) =>
      quoted(escapeFormulas(asWritten(row[column]))),
    ).join(separator);
  return all.map(line).join(separator === ',' ? '\r\n' : '\n');
}

/** Excel reads a file as UTF-8 only if it starts with a byte-order mark. */
export const toCsv = (headers: Header[], rows: Cell[][]): string =>
  `\ufeff${delimited(headers, rows, ',')}\r\n`;

/** For the clipboard: spreadsheets paste it as cells. */
export const toTsv = (headers: Header[], rows: Cell[][]): string => delimited(headers, rows, '\t');

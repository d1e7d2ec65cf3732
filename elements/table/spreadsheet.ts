import type { Cell } from '../../registry/definition.js';
import { asWritten, labelOf, type Header } from './columns.js';

// A spreadsheet that splits on semicolons starts a cell after each one, and after each line break, quoted or not.
const formula = /(^|[;\t\r\n])([ "]*[-+=@＝＋－＠][^;\t\r\n]*)/g;
const harmless = /^ *(?:[-+] ?\p{Sc}?[\d.,][\d.,'’\s]*(?:e[-+]?\d+)?[%\p{Sc}]?|-+)$/iu;

const maxPadding = 100;

/** An apostrophe keeps `=1+1` as text. A signed number, price or percentage stays a number. */
export function inert(text: string): string {
  return text.replace(formula, (all, edge: string, cell: string) =>
    harmless.test(cell) ? all : `${edge}'${cell}`,
  );
}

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
      quoted(inert(asWritten(row[column]))),
    ).join(separator);
  return all.map(line).join('\n');
}

/** Excel reads a file as UTF-8 only if it starts with a byte-order mark. */
export const toCsv = (headers: Header[], rows: Cell[][]): string =>
  `\ufeff${delimited(headers, rows, ',')}\n`;

/** For the clipboard: spreadsheets paste it as cells. */
export const toTsv = (headers: Header[], rows: Cell[][]): string => delimited(headers, rows, '\t');

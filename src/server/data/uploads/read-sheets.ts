import type { DataSet } from '../../../../registry/definition.js';
import { isText } from '../../../model/files.js';
import type { FileNote, SheetSummary } from '../../../wire/sheets.js';
import { decodeText } from './decode-text.js';
import { findTable } from './find-table.js';
import { TooLarge, type Grid } from './grid.js';
import { readColumns } from './read-columns.js';
import { readCsv } from './read-csv.js';
import { readWorkbook } from './read-workbook.js';

export interface Sheet {
  summary: SheetSummary;
  /** Absent if it is no table. */
  data: DataSet | undefined;
}

const maxSheets = 30;
const maxNotes = 12;

async function toSheet(grid: Grid, firstNotes: FileNote[] = []): Promise<Sheet[]> {
  const table = findTable(grid);
  if (!table) return [];
  const { headers, rows, notes } = table;
  const data = headers.length ? await readColumns(table, grid.delimiter) : undefined;
  // Of a sheet's many totals, the first few will do.
  const totals = new Set(notes.filter(({ type }) => type === 'totalRow').slice(3));
  const shown = [...firstNotes, ...notes.filter((note) => !totals.has(note))].slice(0, maxNotes);
  return [{ summary: { name: grid.name, rowCount: rows.length, headers, notes: shown }, data }];
}

async function readTextFile(bytes: Buffer): Promise<Sheet[]> {
  const { text, encoding } = decodeText(bytes);
  const { openQuote, ...grid } = await readCsv(text);
  if (openQuote)
    return [
      {
        summary: { name: '', rowCount: 0, headers: [], notes: [{ type: 'ragged', row: openQuote }] },
        data: undefined,
      },
    ];
  return toSheet(grid, /^(utf|ascii)/i.test(encoding) ? [] : [{ type: 'encoding', value: encoding }]);
}

/** The sheets of a CSV, TSV or XLSX file that are not empty. It rejects with `TooLarge` past the limits. */
export async function readSheets(bytes: Buffer, mediaType: string): Promise<Sheet[]> {
  if (isText(mediaType)) return readTextFile(bytes);
  const sheets: Sheet[] = [];
  for (const grid of await readWorkbook(bytes)) sheets.push(...(await toSheet(grid)));
  if (sheets.length > maxSheets) throw new TooLarge('The workbook has too many sheets.');
  return sheets;
}

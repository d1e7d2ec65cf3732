import { Unzip, UnzipInflate, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/node';
import { withoutNoise } from '../../../../registry/cells.js';
import type { Cell } from '../../../../registry/definition.js';
import { eachInBatches, pause } from '../../../timing/batches.js';
import { checkSize, cleanText, TooLarge, trimRow, type Grid } from './grid.js';

/** The reader takes some five times this much of the heap, which must fit in 256 MB. */
export const maxUnpackedBytes = 40_000_000;
/** A piece of a zip file unpacks to at most a thousand times its size. */
const pieceSize = 16_000;

/** The address of a row, or of a cell that has content. */
const address = /<(?:\w+:)?(?:c|row) (?:[^<>]{0,100} )?r=["']([A-Z]{0,3})(\d+)["'](?:[^<>]{0,300}[^/<>])?>/g;

/** The type of a cell whose formula failed, after the start of its tag. */
const errorType = /(<(?:\w+:)?c (?:[^<>]{0,100} )?t=["'])e(?=["'])/g;

/** The pieces of each XML file in a workbook, by its name. */
type Parts = Map<string, Uint8Array[]>;

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/**
 * Unpacks a workbook, and stops as soon as it proves too large. The sizes that it declares may be
 * false. The reader fills in every empty cell, so one value in a far corner counts as a full sheet.
 */
async function unpack(bytes: Buffer): Promise<{ parts: Parts; hasErrors: boolean }> {
  const parts: Parts = new Map();
  let hasErrors = false;
  let unpacked = 0;
  const extents: { rows: number; columns: number }[] = [];
  const unzip = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    const extent = { rows: 0, columns: 0 };
    extents.push(extent);
    const pieces: Uint8Array[] = [];
    parts.set(file.name, pieces);
    let tail = '';
    file.ondata = (error, data) => {
      if (error) throw error;
      if ((unpacked += data.length) > maxUnpackedBytes) return;
      const text = tail + Buffer.from(data).toString('latin1');
      pieces.push(data);
      hasErrors ||= text.search(errorType) >= 0;
      for (const [, letters, row] of text.matchAll(address)) {
        // An empty row with a format costs nothing unless a cell follows it.
        if (letters || text.includes('<c>')) extent.rows = Math.max(extent.rows, +row!);
        extent.columns = Math.max(extent.columns, columnNumber(letters!));
      }
      tail = text.slice(-500);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += pieceSize) {
    unzip.push(bytes.subarray(at, at + pieceSize), at + pieceSize >= bytes.length);
    if (unpacked > maxUnpackedBytes) throw new TooLarge('The workbook unpacks to too much.');
    await pause();
  }
  for (const { rows, columns } of extents) checkSize(rows, columns);
  checkSize(extents.reduce((cells, { rows, columns }) => cells + rows * columns, 0) / 4, 4);
  return { parts, hasErrors };
}

/** The reader gives an error such as `#DIV/0!` as an empty cell, so errors are marked as text before it sees them. */
async function withErrorsAsText(bytes: Buffer): Promise<Buffer> {
  const { parts, hasErrors } = await unpack(bytes);
  if (!hasErrors) return bytes;
  const files = [...parts].map(([name, pieces]) => {
    const xml = Buffer.concat(pieces).toString('latin1').replace(errorType, '$1str');
    return [name, Buffer.from(xml, 'latin1')] as const;
  });
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 0 }).buffer);
}

/** A workbook's dates have no zone. The reader gives them as if they were in UTC. */
function dateText(date: Date): string | null {
  const text = new Date(Math.round(+date / 1000) * 1000).toJSON()?.slice(0, 19) ?? null;
  // A time of day alone falls on the spreadsheet's first day.
  return text && (text < '1900' ? text.slice(11) : text.replace('T00:00:00', ''));
}

function toCell(value: unknown): Cell {
  if (typeof value === 'number') return withoutNoise(value);
  return value instanceof Date ? dateText(value) : cleanText(`${value ?? ''}`);
}

export async function readWorkbook(bytes: Buffer): Promise<Grid[]> {
  const grids: Grid[] = [];
  for (const { sheet: name, data } of await readExcelFile(await withErrorsAsText(bytes))) {
    const rows = data as Cell[][];
    let at = 0;
    await eachInBatches(rows, (row) => (rows[at++] = trimRow(row.map(toCell))));
    grids.push({ name, rows });
  }
  return grids;
}

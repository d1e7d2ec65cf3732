import { Unzip, UnzipInflate } from 'fflate';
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

const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/**
 * Unpacks a workbook without keeping it, and stops as soon as it proves too large. The sizes that it declares may be
 * false. The reader fills in every empty cell, so one value in a far corner counts as a full sheet.
 */
async function checkUnpacked(bytes: Buffer): Promise<void> {
  let unpacked = 0;
  const extents: { rows: number; columns: number }[] = [];
  const unzip = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    const extent = { rows: 0, columns: 0 };
    extents.push(extent);
    let tail = '';
    file.ondata = (error, data) => {
      if (error) throw error;
      if ((unpacked += data.length) > maxUnpackedBytes) return;
      const text = tail + Buffer.from(data).toString('latin1');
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
  await checkUnpacked(bytes);
  const grids: Grid[] = [];
  for (const { sheet: name, data } of await readExcelFile(bytes)) {
    const rows = data as Cell[][];
    let at = 0;
    await eachInBatches(rows, (row) => (rows[at++] = trimRow(row.map(toCell))));
    grids.push({ name, rows });
  }
  return grids;
}

import { LRUCache } from 'lru-cache';
import type { DataSet } from '../../../../registry/definition.js';
import { describeData } from '../../../data/describe-data.js';
import { refuse } from '../../../data/query/query.js';
import { columnsOf } from '../../../data/query/run-query.js';
import { isText } from '../../../model/files.js';
import { fileNotes, type FileNote } from '../../../wire/sheets.js';
import type { Identity } from '../../http/operation.js';
import type { Settings } from '../../http/settings.js';
import type { SetCatalog } from '../catalog.js';
import type { DataSource, DataSources } from '../data-sets.js';
import { readFile, type FileSets, type StoredFile, type StoredSheet } from '../files.js';
import { sourceOfRows } from '../query-source.js';
import { maxCells } from './grid.js';
import type { Sheet } from './read-sheets.js';

/** The model is shown the first rows of a sheet, up to either limit. */
const preview = { rows: 100, length: 4000 };
/** A larger sheet stays on the server, and is only queried. */
const maxLoadedLength = 1_000_000;

/**
 * Only a file is stored, and its sheets are read from it again when they are needed. Those that were used in the
 * last minutes stay in memory, up to what one file may hold.
 */
const recentSheets = new LRUCache<string, Sheet[]>({
  maxSize: maxCells,
  sizeCalculation: (sheets) =>
    Math.min(
      maxCells,
      sheets.reduce(
        (cells, { summary }) => cells + summary.rowCount * Math.max(4, summary.headers.length),
        1000,
      ),
    ),
  ttl: 5 * 60_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** Reads the sheets of the file with this key, and keeps them at hand. */
export async function readAndKeep(
  key: string,
  bytes: Buffer,
  mediaType: string,
  { memory }: Settings,
): Promise<Sheet[]> {
  const { readSheets } = await import('./read-sheets.js');
  // A workbook is zipped, and takes some ten times its size when it is read.
  const length = bytes.length * (isText(mediaType) ? 1 : 10);
  const sheets = await memory.process(length, () => {
    // The heap may not hold two large files.
    if (length > 10_000_000) recentSheets.clear();
    return readSheets(bytes, mediaType);
  });
  recentSheets.set(key, sheets);
  return sheets;
}

const rereading = new Map<string, Promise<Sheet[]>>();

async function loadSheet(key: string, sheet: number, settings: Settings): Promise<DataSet> {
  const reread = async (): Promise<Sheet[]> => {
    const file = await readFile(settings.store, key);
    return file ? readAndKeep(key, file.bytes as Buffer, file.mediaType, settings) : [];
  };
  // The queries of one answer come together, and share one reading.
  if (!recentSheets.has(key) && !rereading.has(key))
    rereading.set(
      key,
      reread().finally(() => rereading.delete(key)),
    );
  const sheets = recentSheets.get(key) ?? (await rereading.get(key)!);
  return sheets[sheet]?.data ?? refuse('Its file is no longer kept. Ask the user to attach it again.');
}

const noteText = (note: FileNote): string =>
  fileNotes[note.type][0].replace(/\{(\w+)\}/g, (_, field: string) => `${note[field as keyof FileNote]}`);

/** What is stored of a sheet beside its file. Nothing for one that has no rows. */
export async function toStoredSheet({ summary, data }: Sheet): Promise<StoredSheet | null> {
  if (!data?.rows.length) return null;
  const { headers, rows } = data;
  const first = rows.slice(0, preview.rows);
  const rowLength = JSON.stringify(first).length / first.length;
  let room = preview.length;
  const description = {
    ...(summary.name && { sheet: summary.name }),
    headers,
    row_count: rows.length,
    columns: (await describeData(data)).columns,
    first_rows: first.filter((row) => (room -= JSON.stringify(row).length) >= 0),
    ...(summary.notes.length && { notes: summary.notes.map(noteText) }),
  };
  const isLarge = rowLength * rows.length > maxLoadedLength || JSON.stringify(rows).length > maxLoadedLength;
  return { name: summary.name, columns: columnsOf(data), isLarge, description };
}

/** `Costs 2025.csv` gives `costs_2025`. */
const toName = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 28);

/**
 * Gives each sheet of a file a name that no other set has, unless it has one in `known` already.
 * Returns all the sets, and what the model is told of this file's.
 */
export function nameSheets(
  key: string,
  { file, sheets = [] }: StoredFile,
  known: FileSets,
  isTaken: (name: string) => boolean,
): { sets: FileSets; description: string | undefined } {
  let sets = known;
  const hasSeveral = sheets.filter(Boolean).length > 1;
  const lines = sheets.flatMap((stored, sheet) => {
    if (!stored) return [];
    const { name: sheetName, columns, isLarge, description } = stored;
    const base = [toName(file.name.replace(/\.\w+$/, '')) || 'file', hasSeveral && toName(sheetName)]
      .filter(Boolean)
      .join('_');
    const isOwn = (name: string): boolean => sets[name]?.key === key && sets[name].sheet === sheet;
    let name = base;
    for (let number = 2; !isOwn(name) && (name in sets || isTaken(name)); number++)
      name = `${base}_${number}`;
    sets = { ...sets, [name]: { key, sheet, columns, isLarge } };
    return JSON.stringify({ data_ref: name, ...description });
  });
  return { sets, description: lines.join('\n') || undefined };
}

/** Lets an answer name the sets that a conversation's files gave. Returns those that it added. */
export function addFileSets<User extends Identity>(
  catalog: SetCatalog<User>,
  sets: FileSets | undefined,
  settings: Settings,
): DataSources<User> {
  const added: Record<string, DataSource<User>> = {};
  for (const [name, { key, sheet, columns, isLarge }] of Object.entries(sets ?? {})) {
    if (catalog.has(name)) continue;
    const load = (): Promise<DataSet> => loadSheet(key, sheet, settings);
    const common = { columns, description: 'A file that the user attached' };
    const source: DataSource<User> = isLarge
      ? { ...common, query: async (plan, context) => sourceOfRows(await load()).query(plan, context) }
      : { ...common, load };
    catalog.addSource(name, (added[name] = source));
  }
  return added;
}

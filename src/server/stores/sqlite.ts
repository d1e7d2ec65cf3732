import type Database from 'libsql';
import { Lazy } from '../../../registry/lazy.js';
import { schemaOf, sqlStore } from './sql.js';
import type { Store } from './store.js';

export interface SqliteStore extends Store {
  close(): Promise<void>;
}

const table = 'genui_store';
const now = "CAST(unixepoch('subsec') * 1000 AS INTEGER)";

async function open(path: string): Promise<Database.Database> {
  // Loaded only here, so that the rest of this entry needs nothing from Node.
  const [{ default: Driver }, { appendFile, mkdir }, { dirname }] = await Promise.all([
    import('libsql'),
    import('node:fs/promises'),
    import('node:path'),
  ]);
  if (path !== ':memory:') {
    await mkdir(dirname(path), { recursive: true });
    // It holds what users wrote, so a new file is for its owner alone.
    await appendFile(path, '', { mode: 0o600 });
  }
  const database = new Driver(path);
  // In WAL mode a write outlasts a crash of the process without waiting for the disk. What is erased is overwritten.
  database.exec(
    'PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST',
  );
  database.exec(schemaOf(table));
  return database;
}

/** A store in one file, which is created on first use. Processes on the same machine can share it. */
export function sqliteStore(path: string): SqliteStore {
  if (typeof path !== 'string' || !path) throw new TypeError('sqliteStore() needs the path of a file.');
  const database = new Lazy(() => open(path));
  const prepared = new Map<string, Database.Statement>();
  const store = sqlStore(table, { now, holdRows: '' }, async (text, parameters) => {
    const opened = database.value ?? (await database.load());
    if (!prepared.has(text)) prepared.set(text, opened.prepare(text.replaceAll('$', '?')));
    return prepared.get(text)!.get(parameters) as { value: string } | undefined;
  });
  return { ...store, close: async () => void database.value?.close() };
}

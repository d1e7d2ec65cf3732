import { Lazy } from '../../../registry/lazy.js';
import { schemaOf, sqlStore } from './sql.js';
import { SqliteFile } from './sqlite-file.js';
import type { Store } from './store.js';

export interface SqliteStore extends Store {
  purge(): Promise<void>;
  close(): Promise<void>;
}

const table = 'genui_store';

/** A store in one file, which is created on first use. Processes on the same machine can share it. */
export function sqliteStore(path: string): SqliteStore {
  if (typeof path !== 'string' || !path) throw new TypeError('sqliteStore() needs the path of a file.');
  const file = new Lazy(() => SqliteFile.open(path, schemaOf(table)));
  let closed = false;
  const opened = (): Promise<SqliteFile> =>
    closed ? Promise.reject(new Error('The store is closed.')) : file.load();
  return {
    ...sqlStore(table, {
      now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
      holdRows: '',
      storedKey: (key) => key,
      read: async (statement, parameters) => (await opened()).read(statement, parameters),
      write: async (statement, parameters, durable) => (await opened()).write(statement, parameters, durable),
    }),
    purge: async () => (await opened()).purge(),
    async close() {
      if (closed) return;
      closed = true;
      await file.value?.close();
    },
  };
}

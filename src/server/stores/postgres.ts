import { Lazy } from '../../../registry/lazy.js';
import { assertTableName, schemaOf, sqlStore, type Row } from './sql.js';
import type { Store } from './store.js';

/** What is used of a `Pool` from the `pg` package. */
export interface PostgresPool {
  query(query: { text: string; values?: unknown[] }): Promise<{ rows: unknown[] }>;
}

export interface PostgresStoreOptions {
  /** It is created if it does not exist. */
  table?: string;
  /** Milliseconds after which a query fails. */
  timeout?: number;
}

/** A store that several instances share. You create and end `pool`. */
export function postgresStore(
  pool: PostgresPool,
  { table = 'genui_store', timeout = 5000 }: PostgresStoreOptions = {},
): Store {
  assertTableName(table);
  const send = async (text: string, values?: unknown[]): Promise<Row | undefined> => {
    const query = { text, values, query_timeout: timeout };
    return (await pool.query(query)).rows?.[0] as Row | undefined;
  };
  // A role that may not create tables can use one that exists. Two instances that create it at once would clash.
  const created = new Lazy(async () => {
    if (!(await send('SELECT to_regclass($1) AS value', [table]))?.value)
      await send(`SELECT pg_advisory_xact_lock(hashtext('${table}')); ${schemaOf(table)}`);
  });
  const run: typeof send = (statement, values) => created.load().then(() => send(statement, values));
  return sqlStore(table, {
    now: 'CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)',
    holdRows: 'FOR SHARE',
    // PostgreSQL's text cannot hold a NUL.
    storedKey: (key) => (key.includes('\0') ? JSON.stringify(key) : key),
    read: run,
    write: run,
  });
}

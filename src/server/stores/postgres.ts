import { Lazy } from '../../../registry/lazy.js';
import { assertTableName, schemaOf, sqlStore } from './sql.js';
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

const now = 'CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)';

/** A store that several instances share. You create and end `pool`. */
export function postgresStore(
  pool: PostgresPool,
  { table = 'genui_store', timeout = 5000 }: PostgresStoreOptions = {},
): Store {
  assertTableName(table);
  const send = async (text: string, values?: unknown[]): Promise<{ value: string } | undefined> => {
    const query = { text, values, query_timeout: timeout };
    return (await pool.query(query)).rows?.[0] as { value: string } | undefined;
  };
  // A role that may not create tables can use one that exists. Two instances that create it at once would clash.
  const created = new Lazy(async () => {
    if (!(await send('SELECT to_regclass($1) AS value', [table]))?.value)
      await send(`SELECT pg_advisory_xact_lock(hashtext('${table}')); ${schemaOf(table)}`);
  });
  return sqlStore(table, { now, holdRows: 'FOR SHARE' }, async (statement, values) => {
    await created.load();
    return send(statement, values);
  });
}

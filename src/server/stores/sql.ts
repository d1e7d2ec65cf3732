import type { Store } from './store.js';

/** Runs one statement, whose parameters are `$1`, `$2` and `$3`, and resolves to its first row if it gives rows. */
export type Query = (
  statement: string,
  parameters: (string | number)[],
) => Promise<{ value: string } | undefined>;

const sweepInterval = 10_000;

export function assertTableName(table: string): void {
  if (!/^[a-z_]\w{0,49}$/i.test(table)) throw new TypeError(`"${table}" is not a plain table name.`);
}

export const schemaOf = (table: string): string =>
  `CREATE TABLE IF NOT EXISTS ${table} (key TEXT PRIMARY KEY, expires BIGINT NOT NULL, value TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS ${table}_expires ON ${table} (expires)`;

/** A store in one table of SQLite or PostgreSQL. `now` is the database's own time in milliseconds, as SQL. */
export function sqlStore(table: string, now: string, query: Query): Store {
  const upsert = `INSERT INTO ${table} AS old (key, value, expires) VALUES ($1, $2, ${now} + $3) ON CONFLICT (key) DO UPDATE SET`;
  const expired = `old.expires <= ${now}`;
  const statements = {
    get: `SELECT value FROM ${table} WHERE key = $1 AND expires > ${now}`,
    set: `${upsert} value = excluded.value, expires = excluded.expires`,
    add: `${upsert} value = excluded.value, expires = excluded.expires WHERE ${expired} RETURNING value`,
    increment: `${upsert}
      value = CASE WHEN ${expired} THEN '1' ELSE CAST(CAST(old.value AS BIGINT) + 1 AS TEXT) END,
      expires = CASE WHEN ${expired} THEN excluded.expires ELSE old.expires END RETURNING value`,
    delete: `DELETE FROM ${table} WHERE key = $1`,
    sweep: `DELETE FROM ${table} WHERE expires <= ${now} AND key IN (SELECT key FROM ${table} WHERE expires <= ${now} LIMIT 5000)`,
  };

  let sweptAt = -Infinity;
  /** Expired rows are deleted along with a write, so that no timer keeps the process alive. */
  const write = (statement: string, key: string, value: string, ttl: number): ReturnType<Query> => {
    if (performance.now() - sweptAt > sweepInterval) {
      sweptAt = performance.now();
      query(statements.sweep, []).catch(() => {});
    }
    return query(statement, [key, value, Math.max(1, Math.ceil(ttl))]);
  };

  return {
    get: async (key) => (await query(statements.get, [key]))?.value,
    set: async (key, value, ttl) => void (await write(statements.set, key, value, ttl)),
    add: async (key, value, ttl) => !!(await write(statements.add, key, value, ttl)),
    increment: async (key, ttl) => Number((await write(statements.increment, key, '1', ttl))!.value),
    delete: async (key) => void (await query(statements.delete, [key])),
  };
}

import { LockLostError, type Store } from './store.js';

/** Runs one statement, whose parameters are `$1`, `$2` and so on, and resolves to its first row if it gives rows. */
export type Query = (
  statement: string,
  parameters: (string | number)[],
) => Promise<{ value: string } | undefined>;

/** The SQL that differs between databases. */
export interface Dialect {
  /** The database's own time, in milliseconds since 1970. */
  now: string;
  /** Ends a SELECT so that its rows cannot change until the whole statement is done. */
  holdRows: string;
}

const sweepInterval = 10_000;

export function assertTableName(table: string): void {
  if (!/^[a-z_]\w{0,49}$/i.test(table)) throw new TypeError(`"${table}" is not a plain table name.`);
}

export const schemaOf = (table: string): string =>
  `CREATE TABLE IF NOT EXISTS ${table} (key TEXT PRIMARY KEY, expires BIGINT NOT NULL, value TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS ${table}_expires ON ${table} (expires)`;

/** A store in one table of SQLite or PostgreSQL. */
export function sqlStore(table: string, { now, holdRows }: Dialect, query: Query): Store {
  const upsertIf = (condition: string): string =>
    `INSERT INTO ${table} AS old (key, value, expires) SELECT $1, $2, ${now} + $3 WHERE ${condition} ON CONFLICT (key) DO UPDATE SET`;
  const upsert = upsertIf('true');
  const replace = 'value = excluded.value, expires = excluded.expires';
  const isHeld = (key: string, token: string): string =>
    `EXISTS (SELECT 1 FROM ${table} WHERE key = ${key} AND value = ${token} AND expires > ${now} ${holdRows})`;
  const expired = `old.expires <= ${now}`;
  const statements = {
    get: `SELECT value FROM ${table} WHERE key = $1 AND expires > ${now}`,
    set: `${upsert} ${replace}`,
    fencedSet: `${upsertIf(isHeld('$4', '$5'))} ${replace} RETURNING '' AS value`,
    add: `${upsert} ${replace} WHERE ${expired} RETURNING value`,
    increment: `${upsert}
      value = CASE WHEN ${expired} THEN '1' ELSE CAST(CAST(old.value AS BIGINT) + 1 AS TEXT) END,
      expires = CASE WHEN ${expired} THEN excluded.expires ELSE old.expires END RETURNING value`,
    delete: `DELETE FROM ${table} WHERE key = $1`,
    fencedDelete: `DELETE FROM ${table} WHERE key = $1 AND ${isHeld('$2', '$3')} RETURNING '' AS value`,
    sweep: `DELETE FROM ${table} WHERE expires <= ${now} AND key IN (SELECT key FROM ${table} WHERE expires <= ${now} LIMIT 5000)`,
  };

  let sweptAt = -Infinity;
  /** Expired rows are deleted along with a write, so that no timer keeps the process alive. */
  const write = (
    statement: string,
    key: string,
    value: string,
    ttl: number,
    ...rest: string[]
  ): ReturnType<Query> => {
    if (performance.now() - sweptAt > sweepInterval) {
      sweptAt = performance.now();
      query(statements.sweep, []).catch(() => {});
    }
    return query(statement, [key, value, Math.max(1, Math.ceil(ttl)), ...rest]);
  };

  const get: Store['get'] = async (key) => (await query(statements.get, [key]))?.value;

  return {
    get,
    async set(key, value, ttl, fence) {
      if (!fence) await write(statements.set, key, value, ttl);
      else if (!(await write(statements.fencedSet, key, value, ttl, fence.key, fence.token)))
        throw new LockLostError();
    },
    add: async (key, value, ttl) => !!(await write(statements.add, key, value, ttl)),
    increment: async (key, ttl) => Number((await write(statements.increment, key, '1', ttl))!.value),
    async delete(key, fence) {
      if (!fence) return void (await query(statements.delete, [key]));
      const deleted = await query(statements.fencedDelete, [key, fence.key, fence.token]);
      // No row is deleted either if the key was absent.
      if (!deleted && (await get(fence.key)) !== fence.token) throw new LockLostError();
    },
  };
}

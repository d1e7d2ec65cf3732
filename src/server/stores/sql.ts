import { isLasting, LockLostError, wholeTtl, type Fence, type Store } from './store.js';

export interface Row {
  value: string;
}

type Parameter = string | number;

/** What differs between SQLite and PostgreSQL. A statement's parameters are `$1`, `$2` and so on. */
export interface SqlDriver {
  /** SQL for the database's own time, in milliseconds since 1970. */
  now: string;
  /** SQL that ends a SELECT, so that its rows cannot change until the whole statement is done. */
  holdRows: string;
  storedKey(key: string): string;
  /** Each resolves to the statement's first row, if it gives any. */
  read(statement: string, parameters: Parameter[]): Promise<Row | undefined>;
  write(statement: string, parameters: Parameter[], durable?: boolean): Promise<Row | undefined>;
}

const sweepInterval = 10_000;

export function assertTableName(table: string): void {
  if (!/^[a-z_]\w{0,49}$/i.test(table)) throw new TypeError(`"${table}" is not a plain table name.`);
}

export const schemaOf = (table: string): string =>
  `CREATE TABLE IF NOT EXISTS ${table} (key TEXT PRIMARY KEY, expires BIGINT NOT NULL, value TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS ${table}_expires ON ${table} (expires)`;

/** A store in one table of SQLite or PostgreSQL. */
export function sqlStore(table: string, { now, holdRows, storedKey, read, write }: SqlDriver): Store {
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
    add: `${upsert} ${replace} WHERE ${expired} RETURNING '' AS value`,
    increment: `${upsert}
      value = CASE WHEN ${expired} THEN '1' ELSE CAST(CAST(old.value AS BIGINT) + 1 AS TEXT) END,
      expires = CASE WHEN ${expired} THEN excluded.expires ELSE old.expires END RETURNING value`,
    delete: `DELETE FROM ${table} WHERE key = $1`,
    fencedDelete: `DELETE FROM ${table} WHERE key = $1 AND ${isHeld('$2', '$3')} RETURNING '' AS value`,
    sweep: `DELETE FROM ${table} WHERE expires <= ${now} AND key IN (SELECT key FROM ${table} WHERE expires <= ${now} LIMIT 5000)`,
  };

  let sweptAt = -Infinity;
  /** Expired rows are deleted along with a write, so that no timer keeps the process alive. */
  const put: SqlDriver['write'] = (...args) => {
    if (performance.now() - sweptAt > sweepInterval) {
      sweptAt = performance.now();
      write(statements.sweep, []).catch(() => {});
    }
    return write(...args);
  };
  const row = (key: string, value: string, ttl: number): Parameter[] => [
    storedKey(key),
    value,
    wholeTtl(ttl),
  ];
  const lockOf = ({ key, token }: Fence): Parameter[] => [storedKey(key), token];
  const get: Store['get'] = async (key) => (await read(statements.get, [storedKey(key)]))?.value;

  return {
    get,
    async set(key, value, ttl, fence) {
      if (!fence) return void (await put(statements.set, row(key, value, ttl)));
      const written = await put(statements.fencedSet, [...row(key, value, ttl), ...lockOf(fence)]);
      if (!written) throw new LockLostError();
    },
    add: async (key, value, ttl) => !!(await put(statements.add, row(key, value, ttl), isLasting(ttl))),
    increment: async (key, ttl) => Number((await put(statements.increment, row(key, '1', ttl)))!.value),
    async delete(key, fence) {
      if (!fence) return void (await write(statements.delete, [storedKey(key)]));
      const deleted = await write(statements.fencedDelete, [storedKey(key), ...lockOf(fence)]);
      // No row is deleted either if the key was absent.
      if (!deleted && (await get(fence.key)) !== fence.token) throw new LockLostError();
    },
  };
}

import { Lazy } from '../../../../registry/lazy.js';
import { isColumnType } from '../../../data/column-types.js';
import type { Columns } from '../../../data/data-set.js';
import { isObject } from '../../../parse/json.js';
import type { QueryContext, QuerySource } from '../../data/query-source.js';
import type { Identity, OperationContext } from '../../http/operation.js';
import type { RowScope } from './build-statement.js';
import type { Dialect } from './dialect.js';
import { readPostgres, type ConnectingPool } from './postgres-reader.js';

type ScopeValue = string | number | bigint | boolean;
type Scope = Readonly<Record<string, ScopeValue | readonly ScopeValue[] | null | undefined>>;

export type SqlTableOptions<User extends Identity = Identity> = (
  | { /** A `Pool` from the `pg` package. */ postgres: ConnectingPool; sqlite?: never }
  | { /** The path of a database file. */ sqlite: string; postgres?: never }
) & {
  /** A table or a view, such as `orders` or `shop.orders`. */
  table: string;
  /** The only columns that can be read. */
  columns: Columns;
  description?: string | undefined;
  /** The rows that this request may read: for each column, its value or a list of them. */
  scope?(context: OperationContext<User>): Scope | Promise<Scope>;
};

interface Database {
  dialect: Dialect;
  read(text: string, values: readonly unknown[], context: QueryContext): Promise<unknown[][]>;
}

async function openPostgres(pool: ConnectingPool): Promise<Database> {
  return {
    dialect: (await import('./postgres-dialect.js')).postgresDialect,
    read: (text, values, { timeout, signal }) => readPostgres(pool, { text, values }, timeout, signal),
  };
}

async function openSqlite(path: string): Promise<Database> {
  const [{ sqliteDialect }, { sqliteReader }] = await Promise.all([
    import('./sqlite-dialect.js'),
    import('./sqlite-reader.js'),
  ]);
  return {
    dialect: sqliteDialect,
    read: (text, values, { signal }) => sqliteReader(path).read(text, values, signal),
  };
}

/** A value that is missing must not lift the limit, as it would in a query's `where`. */
function checkScope(scope: unknown): RowScope {
  if (!isObject(scope) || Object.getPrototypeOf(scope) !== Object.prototype)
    throw new TypeError(
      'scope() must return an object of columns and their values. For all rows, return {}.',
    );
  return Object.entries(scope).map(([column, given]) => {
    const values: unknown[] = Array.isArray(given) ? given : [given];
    if (!values.every((value) => /^(string|bigint|boolean)$/.test(typeof value) || Number.isFinite(value)))
      throw new TypeError(`scope() gave no usable value for "${column}".`);
    // As text, each database reads a value in its column's own type.
    return [column, values.map((value) => `${typeof value === 'boolean' ? Number(value) : value}`)];
  });
}

function assertSound({
  postgres,
  sqlite,
  table,
  columns,
  description,
  scope,
  ...unknown
}: SqlTableOptions<never>): void {
  const types = Object.values(columns ?? {});
  const [unknownOption] = Object.keys(unknown);
  // A mistyped `scope` would open every row to everyone.
  if (unknownOption) throw new TypeError(`sqlTable() has no option named "${unknownOption}".`);
  const problem =
    (!postgres === !sqlite && 'either "postgres" or "sqlite"') ||
    (postgres && typeof postgres.connect !== 'function' && 'a Pool from the pg package') ||
    (sqlite && (typeof sqlite !== 'string' || sqlite === ':memory:') && 'the path of a SQLite file') ||
    (!table && 'a table') ||
    ((!types.length || !types.every(isColumnType)) &&
      'columns, each text, number, boolean, date or datetime') ||
    (description !== undefined && typeof description !== 'string' && 'a description that is text') ||
    (scope !== undefined && typeof scope !== 'function' && 'a scope that is a function');
  if (problem) throw new TypeError(`sqlTable() needs ${problem}.`);
}

/** A table of PostgreSQL or SQLite, as a set that is only queried. */
export function sqlTable<User extends Identity = Identity>(
  options: SqlTableOptions<User>,
): QuerySource<User> {
  assertSound(options);
  const { postgres, sqlite, table: name, columns, description, scope = () => ({}) } = options;
  // The query builder loads at the first query.
  const opened = new Lazy(() =>
    Promise.all([postgres ? openPostgres(postgres) : openSqlite(sqlite), import('./build-statement.js')]),
  );
  return {
    columns,
    description,
    async query(plan, context) {
      const rowScope = checkScope(await scope(context));
      const [{ dialect, read }, { buildStatement }] = await opened.load();
      const { sql, parameters } = buildStatement(plan, { name, columns, dialect }, rowScope);
      return read(sql, parameters, context);
    },
  };
}

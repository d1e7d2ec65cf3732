import { PostgresQueryCompiler, sql } from 'kysely';
import type { ColumnType } from '../../../../registry/definition.js';
import type { Dialect } from './dialect.js';

const typeNames: Record<ColumnType, string> = {
  text: 'text',
  number: 'numeric',
  boolean: 'boolean',
  date: 'date',
  datetime: 'timestamptz',
};

const formats = {
  date: 'YYYY-MM-DD',
  datetime: 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"',
  month: 'YYYY-MM',
  quarter: 'YYYY-"Q"Q',
  year: 'YYYY',
};

/** It counts on the session's time zone being UTC. */
export const postgresDialect: Dialect = {
  compiler: () => new PostgresQueryCompiler(),
  // A number is not cast, and nor is a whole value made `numeric`, or an index on integers would go unused.
  column: (column, type) => (type === 'number' ? column : sql`${column}::${sql.raw(typeNames[type])}`),
  value: (value, type) =>
    sql`${value}::${sql.raw(type === 'number' && /^-?\d{1,18}$/.test(`${value}`) ? 'bigint' : typeNames[type])}`,
  // All as text, so that the app's own type parsers change nothing.
  cell: (value, type) =>
    type === 'date' || type === 'datetime'
      ? sql`to_char(${value}, ${sql.lit(formats[type])})`
      : sql`${value}::text`,
  day(instant, { changes, offsets }) {
    const times = changes.map((seconds) => new Date(1000 * seconds).toISOString());
    const offset = sql`(${offsets}::int[])[width_bucket(${instant}, ${times}::timestamptz[]) + 1]`;
    return sql`(${instant} + ${offset} * interval '1 second')::date`;
  },
  period: (day, period) =>
    period === 'weekday'
      ? sql`date_part('dow', ${day})::int`
      : sql`date_trunc(${sql.lit(period)}, ${day}::timestamp)::date`,
  label: (day, period) => sql`to_char(${day}, ${sql.lit(formats[period])})`,
  decimal: (number) => sql`(${number})::numeric`,
  summand: (number) => sql`(${number})::numeric`,
  floor: (number) => sql`floor(${number})`,
  has: (text, part) => sql`${text} ilike ${`%${part.replace(/[\\%_]/g, '\\$&')}%`}`,
  byCodePoint: (text) => sql`${text} collate "C"`,
};

import { sql, SqliteQueryCompiler } from 'kysely';
import type { Dialect, Sql } from './dialect.js';
import type { ZoneOffsets } from './zone-offsets.js';

/** Seconds since 1970, from ISO text, seconds or milliseconds. SQLite has no type for times. */
const seconds = (column: Sql): Sql =>
  sql`(case when typeof(${column}) = 'text' then unixepoch(${column}, 'subsec')
    when abs(${column}) > 1e11 then ${column} / 1000.0 else ${column} end)`;

/** A binary search among the zone's offsets from `low` to `high`, for the time `s`. */
function offsetSearch(zone: ZoneOffsets, low = 0, high = zone.changes.length): Sql {
  if (low === high) return sql.lit(zone.offsets[low]);
  const middle = (low + high) >> 1;
  return sql`iif(s < ${sql.lit(zone.changes[middle])}, ${offsetSearch(zone, low, middle)}, ${offsetSearch(zone, middle + 1, high)})`;
}

/** `LIKE` ignores the case of ASCII letters only. */
function globInAnyCase(part: string): string {
  const classes = [...part].map((char) => {
    const cases = [...new Set([char, char.toLowerCase(), char.toUpperCase()])].filter(
      (one) => [...one].length === 1,
    );
    return cases.length > 1 || '*?['.includes(char) ? `[${cases.join('')}]` : char;
  });
  return `*${classes.join('')}*`;
}

const month = (day: Sql): Sql => sql`(cast(substr(${day}, 6, 2) as integer) - 1)`;

/** A day's working form is its ISO text, and an instant's its seconds. */
export const sqliteDialect: Dialect = {
  compiler: () => new SqliteQueryCompiler(),
  column(column, type) {
    if (type === 'datetime') return seconds(column);
    if (type === 'date')
      return sql`iif(typeof(${column}) = 'text', nullif(substr(${column}, 1, 10), ''), date(${seconds(column)}, 'unixepoch'))`;
    if (type === 'text') return sql`cast(${column} as text)`;
    // A table that was imported from CSV holds text, and '' for no value.
    if (type === 'number') return sql`cast(nullif(${column}, '') as numeric)`;
    return sql`(lower(nullif(${column}, '')) in ('1', 'true'))`;
  },
  value(value, type) {
    if (type === 'datetime') return sql.val(Date.parse(`${value}`) / 1000);
    return type === 'number'
      ? sql`cast(${value} as numeric)`
      : sql.val(type === 'boolean' ? Number(value === 'true') : value);
  },
  cell(value, type) {
    if (type === 'datetime') return sql`strftime('%Y-%m-%dT%H:%M:%fZ', ${value}, 'unixepoch')`;
    // As a JavaScript number, a large integer would lose digits.
    return type === 'number'
      ? sql`iif(typeof(${value}) = 'integer', cast(${value} as text), ${value})`
      : value;
  },
  day: (instant, zone) =>
    sql`(select date(s + ${offsetSearch(zone)}, 'unixepoch') from (select ${instant} as s))`,
  period: (day, period) =>
    ({
      day,
      week: sql`date(${day}, '-6 days', 'weekday 1')`,
      month: sql`date(${day}, 'start of month')`,
      quarter: sql`date(${day}, 'start of month', (-(${month(day)} % 3)) || ' months')`,
      year: sql`date(${day}, 'start of year')`,
      weekday: sql`cast(strftime('%w', ${day}) as integer)`,
    })[period],
  label: (day, period) =>
    period === 'quarter'
      ? sql`(substr(${day}, 1, 4) || '-Q' || (${month(day)} / 3 + 1))`
      : sql`substr(${day}, 1, ${sql.lit(period === 'month' ? 7 : 4)})`,
  decimal: (number) => sql`cast(${number} as real)`,
  summand: (number) => number,
  // Rounded first, as 0.3 / 0.1 is a little under 3.
  floor: (number) =>
    sql`(select cast(n as integer) - (n < cast(n as integer)) from (select round(${number}, 9) as n))`,
  has: (text, part) => sql`${text} glob ${globInAnyCase(part)}`,
  byCodePoint: (text) => sql`${text} collate binary`,
};

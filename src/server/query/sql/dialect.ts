import type { QueryCompiler, RawBuilder } from 'kysely';
import type { ColumnType } from '../../../../registry/definition.js';
import type { Period } from '../../../data/query/query.js';
import type { ZoneOffsets } from './zone-offsets.js';

export type Sql = RawBuilder<unknown>;

/** What differs between databases. A value's *working form* is the one that it is compared, grouped and sorted in. */
export interface Dialect {
  compiler(): QueryCompiler;
  /** A column in its working form. */
  column(column: Sql, type: ColumnType): Sql;
  /** A filter's value in its working form. */
  value(value: string | number, type: ColumnType): Sql;
  /** A value in its working form, as a cell of a result. */
  cell(value: Sql, type: ColumnType): Sql;
  /** The day on which an instant falls in a zone. */
  day(instant: Sql, zone: ZoneOffsets): Sql;
  /** The first day of the period that holds `day`, or the number of its weekday. */
  period(day: Sql, period: Period | 'weekday'): Sql;
  /** The label of the month, quarter or year that begins on `day`. */
  label(day: Sql, period: 'month' | 'quarter' | 'year'): Sql;
  /** A number on which arithmetic neither overflows nor drops a fraction. */
  decimal(number: Sql): Sql;
  /** A number that adds up with the most precision that the database has. */
  summand(number: Sql): Sql;
  floor(number: Sql): Sql;
  /** Whether `text` holds `part`, in any case. */
  has(text: Sql, part: string): Sql;
  /** Text that sorts by code point, whatever the database's language. */
  byCodePoint(text: Sql): Sql;
}

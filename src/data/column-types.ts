import { isBlank, isDecimal } from '../../registry/cells.js';
import type { Cell, ColumnType, DataSet } from '../../registry/definition.js';
import { isoTime } from './iso-time.js';

/** A cell before its column's type is known. Only the type tells whether a `Date` is a day or an instant. */
export type RawCell = Cell | Date;

/** Gives a cell the form that its column keeps. */
type Convert = (cell: NonNullable<RawCell>) => Cell;

export interface ColumnReading {
  type: ColumnType;
  convert: Convert;
}

export const isColumnType = (type: unknown): type is ColumnType =>
  /^(text|number|boolean|date|datetime)$/.test(type as string);

const isUtcMidnight = (date: Date): boolean => +date % 86_400_000 === 0;

/** Where clocks go forward at midnight, a day starts at 01:00. */
const isLocalMidnight = (date: Date): boolean => +date === new Date(+date).setHours(0, 0, 0, 0);

/** What this machine's clock showed at `date`, as ISO text with no offset. */
export const localTime = (date: Date): string =>
  new Date(
    new Date(0).setUTCFullYear(date.getFullYear(), date.getMonth(), date.getDate()) +
      ((date.getHours() * 60 + date.getMinutes()) * 60 + date.getSeconds()) * 1000 +
      date.getMilliseconds(),
  )
    .toJSON()
    .replace(/(\.000)?Z$/, '');

/** `pg` gives a day as its local midnight. Prisma, and JSON that it made, give its midnight in UTC. */
function toDay(cell: NonNullable<RawCell>): Cell {
  if (cell instanceof Date) return (isUtcMidnight(cell) ? cell.toJSON() : localTime(cell)).split('T')[0]!;
  return typeof cell === 'string' && cell.length > 10 ? (isoTime.exec(cell)?.[1] ?? cell) : cell;
}

const asWritten: Convert = (cell) => (cell instanceof Date ? cell.toJSON() : cell);

const converters: Record<ColumnType, Convert> = {
  text: (cell) => `${asWritten(cell)}`,
  number: asWritten,
  // SQLite and MySQL keep a boolean as 0 or 1.
  boolean: (cell) => (/^[01]$/.test(`${cell}`) ? `${+cell === 1}` : asWritten(cell)),
  date: toDay,
  datetime: asWritten,
};

/** How to read a column that the app or its database has given a type. */
export const declaredColumn = (type: ColumnType): ColumnReading => ({ type, convert: converters[type] });

export function typeOfCell(cell: NonNullable<RawCell>): ColumnType {
  if (typeof cell === 'number') return 'number';
  if (cell instanceof Date) return isUtcMidnight(cell) || isLocalMidnight(cell) ? 'date' : 'datetime';
  if (/^\d{4}-\d\d-\d\d$/.test(cell)) return 'date';
  // `007` is a code.
  if (isDecimal(cell)) return /^0\d/.test(cell) ? 'text' : 'number';
  if (cell === 'true' || cell === 'false') return 'boolean';
  const [, day, time, offset] = isoTime.exec(cell) ?? [];
  if (day?.length !== 10 || !time) return 'text';
  return offset === 'Z' && !/[1-9]/.test(time) ? 'date' : 'datetime';
}

/** Finds a column's type from its cells, which it is given one by one. */
export class TypeFinder {
  #type: ColumnType | undefined;
  /** Stay true while every `Date` is at that midnight. */
  #utcDays = true;
  #localDays = true;

  add(cell: RawCell | undefined): void {
    const known = this.#type;
    if (cell == null || known === 'text' || (known === 'datetime' && cell instanceof Date)) return;
    let type = typeOfCell(cell);
    // "n/a" among prices leaves them numbers.
    if (type === 'text' && isBlank(cell as string)) return;
    if (cell instanceof Date) {
      this.#utcDays &&= isUtcMidnight(cell);
      this.#localDays &&= isLocalMidnight(cell);
      if (!this.#utcDays && !this.#localDays) type = 'datetime';
    }
    if (known && known !== type)
      type = known.startsWith('date') && type.startsWith('date') ? 'datetime' : 'text';
    this.#type = type;
  }

  /** In a column of mixed cells, a number stays a number. */
  get column(): ColumnReading {
    const type = this.#type ?? 'text';
    return type === 'text' ? { type, convert: asWritten } : declaredColumn(type);
  }
}

/** The type that the cells at `place` have. */
export function typeOfColumn(rows: readonly (readonly Cell[])[], place: number): ColumnType {
  const finder = new TypeFinder();
  for (const row of rows) finder.add(row[place]);
  return finder.column.type;
}

/** The types of a set's columns, also of one that was stored without them. */
export const typesOf = ({ headers, types, rows }: DataSet): ColumnType[] =>
  types ?? headers.map((_, place) => typeOfColumn(rows, place));

/** PostgreSQL's ids of its built-in types. The cells decide for any other. */
const postgresTypes: [ColumnType, number[]][] = [
  ['boolean', [16]],
  ['number', [20, 21, 23, 700, 701, 1700]],
  ['text', [25, 1042, 1043]],
  ['date', [1082]],
  ['datetime', [1184]],
];
const timestampWithoutZone = 1114;

/** How to read a field of a `pg` result. */
export function postgresColumn(typeId: number | undefined): ColumnReading | undefined {
  // `pg` reads such a time on this machine's clock, so that clock gives it back as it was stored.
  if (typeId === timestampWithoutZone)
    return { type: 'datetime', convert: (cell) => (cell instanceof Date ? localTime(cell) : cell) };
  const [type] = postgresTypes.find(([, ids]) => ids.includes(typeId!)) ?? [];
  return type && declaredColumn(type);
}

import { isBlank } from '../../../../registry/cells.js';
import type { Cell, ColumnType, DataSet } from '../../../../registry/definition.js';
import { eachInBatches } from '../../../timing/batches.js';
import type { FileNote } from '../../../wire/sheets.js';
import type { Table } from './find-table.js';
import { orderOf, toIsoDate, type DateOrder } from './written-dates.js';
import { fitsMark, isCode, readWrittenNumber, valueOf, type DecimalMark } from './written-numbers.js';

type Filled = string | number;

/** What a cell can show about its column. */
type Sign = DecimalMark | DateOrder | 'either' | 'eitherMark' | 'otherUnit' | 'code' | 'clock';

/** The share of a column's cells that must be numbers, or dates, for it to be of that type. */
const majority = 2 / 3;
/** A column with this many cells of text, and little else, is looked at no further. */
const enoughText = 1000;
const maxRemembered = 20_000;
const maxCategories = 200;

const isMissing = (text: string): boolean =>
  text.length < 8 && (isBlank(text) || /^(nan|null|none)$/i.test(text));

/** A formula that failed, such as `#DIV/0!`, says nothing of its column's type. */
const isError = (text: string): boolean => /^#(N\/A|[A-Z][A-Z/0]+[!?])$/.test(text);

const isBoolean = (text: string): boolean => /^(true|false)$/i.test(text);

/** Calls `work` once for each of the first values. Most columns repeat a few. */
function remembered<Result>(work: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, Result>();
  return (text) => {
    if (known.size >= maxRemembered) return work(text);
    return known.has(text) ? known.get(text)! : known.set(text, work(text)).get(text)!;
  };
}

/** What the cells of one column show. */
class Survey {
  readonly counts = { number: 0, date: 0, boolean: 0, text: 0 };
  /** The first row that shows each sign. */
  readonly signs = new Map<Sign, number>();
  #unit = '';
  #row = 0;

  add(cell: Filled, row: number): void {
    const { counts } = this;
    if (counts.text > enoughText && counts.text > counts.number + counts.date + counts.boolean) return;
    this.#row = row;
    const kind = typeof cell === 'number' ? 'number' : this.#kindOf(cell);
    if (kind) counts[kind]++;
  }

  get kind(): keyof Survey['counts'] {
    const { number, date, boolean, text } = this.counts;
    const least = (number + date + boolean + text) * majority;
    if (number && number >= least && !this.signs.has('code')) return 'number';
    return date && date >= least ? 'date' : boolean && !(number + date + text) ? 'boolean' : 'text';
  }

  /** The one of two signs that it shows alone. */
  proven<Option extends Sign>(...options: [Option, Option]): Option | undefined {
    const shown = options.filter((sign) => this.signs.has(sign));
    return shown.length === 1 ? shown[0] : undefined;
  }

  #note(sign: Sign | undefined | false): void {
    if (sign && !this.signs.has(sign)) this.signs.set(sign, this.#row);
  }

  readonly #kindOf = remembered((text): keyof Survey['counts'] | undefined => {
    const number = readWrittenNumber(text);
    if (number) {
      const [point, comma] = [fitsMark(number, '.'), fitsMark(number, ',')];
      this.#note(point && comma ? /[.,]/.test(number.digits) && 'eitherMark' : point ? '.' : ',');
      this.#note(isCode(text) && 'code');
      this.#note(!!number.unit && number.unit !== (this.#unit ||= number.unit) && 'otherUnit');
      return 'number';
    }
    const order = orderOf(text);
    if (toIsoDate(text, order === 'monthFirst' ? order : 'dayFirst')) {
      this.#note(order);
      this.#note(text.includes(':') && 'clock');
      return 'date';
    }
    return isBoolean(text) ? 'boolean' : isMissing(text) || isError(text) ? undefined : 'text';
  });
}

type ColumnNote = Extract<FileNote, { column: string }>['type'];

interface Reading {
  type: ColumnType;
  /** Nothing for a cell that is not of the column's type. */
  read(cell: Filled): Cell | undefined;
  note?: [type: ColumnNote, row: number] | undefined;
}

const asText = (note?: Reading['note']): Reading => ({ type: 'text', read: (cell) => `${cell}`, note });

/** What all of a sheet's columns of one kind prove, if they agree. */
function agreed<Option>(options: (Option | undefined)[]): Option | undefined {
  const distinct = new Set(options.filter((option) => option !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

function numberReading(
  survey: Survey,
  sheetMark: DecimalMark | undefined,
  delimiter: string | undefined,
): Reading {
  const { signs } = survey;
  if (signs.has('otherUnit')) return asText(['mixedUnits', signs.get('otherUnit')!]);
  if (signs.has('.') && signs.has(','))
    return asText(['ambiguousNumber', Math.max(signs.get('.')!, signs.get(',')!)]);
  const proven = survey.proven('.', ',') ?? sheetMark;
  const doubt = proven ? undefined : signs.get('eitherMark');
  // Where commas part the cells, the decimal mark is a point.
  if (doubt !== undefined && delimiter !== ',') return asText(['ambiguousNumber', doubt]);
  const read = remembered((text) => {
    const number = readWrittenNumber(text);
    return number && valueOf(number, proven ?? '.');
  });
  return {
    type: 'number',
    read: (cell) => (typeof cell === 'number' ? cell : read(cell)),
    note: doubt === undefined ? undefined : ['thousands', doubt],
  };
}

function dateReading(survey: Survey, sheetOrder: DateOrder | undefined): Reading {
  const { signs } = survey;
  if (signs.has('dayFirst') && signs.has('monthFirst'))
    return asText(['ambiguousDate', Math.max(signs.get('dayFirst')!, signs.get('monthFirst')!)]);
  const order = survey.proven('dayFirst', 'monthFirst') ?? sheetOrder;
  if (!order && signs.has('either')) return asText(['ambiguousDate', signs.get('either')!]);
  const hasClock = signs.has('clock');
  const read = remembered((text) => {
    const iso = toIsoDate(text, order ?? 'dayFirst');
    return hasClock && iso?.length === 10 ? `${iso}T00:00:00` : iso?.replace(/^(.{10}) /, '$1T');
  });
  return { type: hasClock ? 'datetime' : 'date', read: (cell) => read(`${cell}`) };
}

/** The first row whose category differs from an earlier one only in case, width or a full stop. */
function findMisspelling(rows: Cell[][], column: number): number {
  const seen = new Set<Cell | undefined>();
  const folded = new Set<string>();
  return rows.findIndex(({ [column]: cell }) => {
    if (cell == null || seen.size > maxCategories || seen.size === seen.add(cell).size) return false;
    return folded.size === folded.add(`${cell}`.normalize('NFKC').toLowerCase().replace(/\.$/, '')).size;
  });
}

/** 25,569 is 1970 in a spreadsheet's count of days. */
const looksLikeSerialDates = (header: string, rows: Cell[][], column: number): boolean =>
  /date|day|datum|日期|日付/i.test(header) &&
  rows.every(({ [column]: cell }) => cell === null || (+cell! > 25_569 && +cell! < 60_000));

/** Settles each column's type from all its cells, and turns them into values in place. What is in doubt gets a note. */
export async function readColumns(
  { headers, rows, rowNumbers, notes }: Table,
  delimiter: string | undefined,
): Promise<DataSet> {
  const surveys = headers.map(() => new Survey());
  let row = 0;
  await eachInBatches(rows, (cells) => {
    cells.forEach((cell, column) => cell === null || surveys[column]!.add(cell, row));
    row++;
  });
  const ofKind = (kind: string): Survey[] => surveys.filter((survey) => survey.kind === kind);
  const mark = agreed(ofKind('number').map((survey) => survey.proven('.', ',')));
  const order = agreed(ofKind('date').map((survey) => survey.proven('dayFirst', 'monthFirst')));
  const readings = surveys.map((survey): Reading => {
    if (survey.kind === 'number') return numberReading(survey, mark, delimiter);
    if (survey.kind === 'date') return dateReading(survey, order);
    return survey.kind === 'text'
      ? asText()
      : { type: 'boolean', read: (cell) => (isBoolean(`${cell}`) ? `${cell}`.toLowerCase() : undefined) };
  });

  function addNote(type: ColumnNote, column: number, at: number): void {
    notes.push({
      type,
      column: headers[column]!,
      row: rowNumbers[at]!,
      value: `${rows[at]![column]}`.slice(0, 40),
    });
  }
  readings.forEach(({ note }, column) => {
    // A point in a file with commas between its cells needs no remark.
    if (note && (note[0] !== 'thousands' || `${rows[note[1]]![column]}`.includes(',')))
      addNote(note[0], column, note[1]);
  });

  const hasStray = new Set<number>();
  row = 0;
  await eachInBatches(rows, (cells) => {
    readings.forEach(({ type, read }, column) => {
      const cell = cells[column] ?? null;
      const value = cell === null ? null : (read(cell) ?? (isMissing(`${cell}`) ? null : undefined));
      if (value === undefined && hasStray.size < hasStray.add(column).size) addNote('stray', column, row);
      // Text among numbers is still shown, and sums skip it. Among dates it would be compared as one.
      cells[column] = value === undefined ? (type === 'number' ? cell : null) : value;
    });
    row++;
  });

  readings.forEach(({ type }, column) => {
    const misspelled = type === 'text' ? findMisspelling(rows, column) : -1;
    if (misspelled >= 0) addNote('spelling', column, misspelled);
    if (type === 'number' && looksLikeSerialDates(headers[column]!, rows, column))
      addNote(
        'serialDate',
        column,
        rows.findIndex((cells) => cells[column] !== null),
      );
  });
  return { headers, types: readings.map(({ type }) => type), rows };
}

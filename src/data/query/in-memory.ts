import Big from 'big.js';
import { fsum } from 'd3-array';
import { addDecimals, isDecimal, withoutNoise, withoutSumNoise } from '../../../registry/cells.js';
import type { Cell, ColumnType, DataSet } from '../../../registry/definition.js';
import { clockTime, dayLength, instantAt, readIso } from '../clock.js';
import { inBatches } from '../data-set.js';
import { typeOfFormula } from './formula.js';
import { periodOf, weekdayOf } from './periods.js';
import {
  refuse,
  typeOfTerm,
  type Aggregate,
  type Filter,
  type Formula,
  type QueryPlan,
  type Term,
} from './query.js';

type Row = readonly Cell[];
type Filled = string | number;
type Reader = (row: Row) => Cell;

/** From this size on, a float cannot hold an amount's cents. */
const longFrom = 1e13;

/** A number as a result holds it: text only if it is too long for a float. Other text, such as "n/a", is no number. */
export function numberCell(cell: Cell): Cell {
  if (typeof cell !== 'string') return cell && withoutNoise(cell);
  if (!isDecimal(cell)) return null;
  return Math.abs(+cell) < longFrom ? withoutNoise(+cell) : new Big(cell).toFixed();
}

const compareCharacters = (a: Filled, b: Filled): number => (a < b ? -1 : a > b ? 1 : 0);

/** A time with no offset is on the reader's clock. */
function instantOf(text: Filled, timeZone: string): number {
  const { time = NaN, isInstant } = readIso(`${text}`) ?? {};
  return isInstant || isNaN(time) ? time : instantAt(time, timeZone);
}

function comparerFor(type: ColumnType, timeZone: string): (a: Filled, b: Filled) => number {
  if (type === 'datetime') return (a, b) => instantOf(a, timeZone) - instantOf(b, timeZone);
  if (type !== 'number') return compareCharacters;
  return (a, b) => +a - +b || (a === b || !isDecimal(`${a}`) || !isDecimal(`${b}`) ? 0 : new Big(a).cmp(b));
}

/** What a cell sorts by. Reading a time or lowering a text takes long, so it is done once for each row. */
function rankOf(cell: Cell, type: ColumnType, timeZone: string): Cell {
  if (cell === null) return null;
  if (type === 'datetime') return instantOf(cell, timeZone);
  return type === 'number' ? numberCell(cell) : `${cell}`.toLowerCase();
}

/** Sorts rows as a plan says. */
export function sortRows(rows: Cell[][], { sort, types, timeZone }: QueryPlan): Cell[][] {
  const keys = sort.map(({ place, descending }) => {
    const type = types[place]!;
    const ranks = rows.map((row) => rankOf(row[place] ?? null, type, timeZone));
    const compare = type === 'number' ? comparerFor(type, timeZone) : compareCharacters;
    return (a: number, b: number): number => {
      const [first, second] = [ranks[a] as Cell, ranks[b] as Cell];
      if (first === null || second === null) return +(first === null) - +(second === null);
      const order =
        compare(first, second) ||
        (type === 'text' ? compareCharacters(rows[a]![place]!, rows[b]![place]!) : 0);
      return descending ? -order : order;
    };
  });
  const order = (a: number, b: number): number => {
    for (const key of keys) {
      const result = key(a, b);
      if (result) return result;
    }
    return 0;
  };
  return keys.length ? [...rows.keys()].sort(order).map((at) => rows[at]!) : rows;
}

function sumOf(cells: readonly Filled[]): Filled {
  const size = cells.reduce((total: number, cell) => total + Math.abs(+cell), 0);
  if (size < longFrom) return withoutSumNoise(fsum(cells as number[]), size);
  return numberCell(cells.reduce((total, cell) => total.plus(cell), new Big(0)).toFixed())!;
}

function exactly(cell: Filled): number {
  return Math.abs(+cell) <= Number.MAX_SAFE_INTEGER || typeof cell === 'number'
    ? +cell
    : refuse(`${cell} has too many digits to compute with.`);
}

function operate(operator: string, left: Cell, right: Cell): Cell {
  if (left === null || right === null) return null;
  const [a, b] = [exactly(left), exactly(right)];
  if (operator === '/') return b ? a / b : null;
  return operator === '*' ? a * b : addDecimals(a, operator === '+' ? b : -b);
}

function aggregate(name: Aggregate, cells: Filled[], compare: (a: Filled, b: Filled) => number): Cell {
  if (name === 'count') return cells.length;
  if (name === 'countDistinct') return new Set(cells).size;
  if (name === 'sum') return sumOf(cells);
  if (!cells.length) return null;
  if (name === 'avg') return exactly(sumOf(cells)) / cells.length;
  return cells.reduce((best, cell) => ((name === 'min' ? -1 : 1) * compare(cell, best) > 0 ? cell : best));
}

/** Turns the parts of a plan into functions of one set's rows. */
class Readers {
  constructor(
    private readonly headers: readonly string[],
    private readonly timeZone: string,
  ) {}

  term({ column, type, part, bin }: Term): Reader {
    const place = this.headers.indexOf(column);
    if (type === 'text') return (row) => (row[place] == null ? null : `${row[place]}`);
    if (type === 'number') {
      if (!bin) return (row) => numberCell(row[place] ?? null);
      return (row) => {
        const cell = numberCell(row[place] ?? null);
        return cell === null ? null : withoutNoise(Math.floor(withoutNoise(exactly(cell) / bin)) * bin);
      };
    }
    if (!part) return (row) => row[place] ?? null;
    // Many rows share a day.
    const labels = new Map<Filled, Cell>();
    const labelOf = (time: number): Cell => {
      const day = new Date(time).toJSON()?.slice(0, 10);
      return !day ? null : part === 'weekday' ? weekdayOf(day) : periodOf(day, part);
    };
    return (row) => {
      const cell = row[place] ?? null;
      if (cell === null) return null;
      const key =
        type === 'date' ? cell : Math.floor(clockTime(`${cell}`, this.timeZone) / dayLength) * dayLength;
      if (!labels.has(key)) labels.set(key, labelOf(type === 'date' ? clockTime(`${key}`) : +key));
      return labels.get(key) as Cell;
    };
  }

  filter(filter: Filter): (row: Row) => boolean {
    if (filter.test === 'has') {
      const places = filter.columns.map((column) => this.headers.indexOf(column));
      const text = filter.text.toLowerCase();
      return (row) =>
        places.some((place) => row[place] != null && `${row[place]}`.toLowerCase().includes(text));
    }
    const read = this.term(filter.term);
    const type = typeOfTerm(filter.term);
    if ('values' in filter) {
      const keyOf = (cell: Cell): Cell =>
        cell !== null && type === 'datetime' ? instantOf(cell, this.timeZone) : cell;
      const keys = new Set(filter.values.map((cell) => keyOf(type === 'number' ? numberCell(cell) : cell)));
      return (row) => keys.has(keyOf(read(row))) === (filter.test === 'in');
    }
    if (!('value' in filter)) return (row) => ((read(row) ?? '') === '') === (filter.test === 'empty');
    const compare = comparerFor(type, this.timeZone);
    const sign = filter.test.startsWith('g') ? 1 : -1;
    const allowsEqual = filter.test.endsWith('e');
    return (row) => {
      const cell = read(row);
      const order = cell === null ? NaN : sign * compare(cell, filter.value);
      return order > 0 || (allowsEqual && order === 0);
    };
  }

  /** A formula outside its aggregates is a function of a group's rows. Inside them, it is given one row at a time. */
  formula(formula: Formula): (rows: readonly Row[], at?: number) => Cell {
    if (formula.kind === 'number') return () => formula.value;
    if (formula.kind === 'term') {
      const read = this.term(formula.term);
      return (rows, at) => read(rows[at!]!);
    }
    if (formula.kind === 'operation') {
      const [left, right] = [this.formula(formula.left), this.formula(formula.right)];
      return (rows, at) => operate(formula.operator, left(rows, at), right(rows, at));
    }
    if (!formula.of) return (rows) => rows.length;
    const read = this.formula(formula.of);
    const compare = comparerFor(typeOfFormula(formula.of), this.timeZone);
    return (rows) =>
      aggregate(
        formula.name,
        rows.map((_, at) => read(rows, at)).filter((cell) => cell !== null),
        compare,
      );
  }
}

/** The figures of a group that has no rows. */
export const figuresOfNoRows = ({ values, timeZone }: QueryPlan): Cell[] =>
  values.map((formula) => new Readers([], timeZone).formula(formula)([]));

/** Runs a plan on rows in memory. It yields between batches of rows. */
export function* scanRows({ headers, rows }: DataSet, plan: QueryPlan): Generator<void, Cell[][]> {
  const readers = new Readers(headers, plan.timeZone);
  const tests = plan.filters.map((filter) => readers.filter(filter));
  const keyReaders = plan.groups.map((term) => readers.term(term));
  const groups = new Map<Cell, { keys: Cell[]; rows: Cell[][] }>();
  if (!keyReaders.length) groups.set('[]', { keys: [], rows: [] });

  const idOf = (row: Row): Cell =>
    keyReaders.length === 1
      ? keyReaders[0]!(row)
      : keyReaders.length
        ? JSON.stringify(keyReaders.map((read) => read(row)))
        : '[]';
  yield* inBatches(rows, (row) => {
    if (!tests.every((test) => test(row))) return;
    const id = idOf(row);
    if (!groups.has(id)) groups.set(id, { keys: keyReaders.map((read) => read(row)), rows: [] });
    groups.get(id)!.rows.push(row);
  });

  const figures = plan.values.map((formula) => readers.formula(formula));
  let result: Cell[][] = [];
  if (!keyReaders.length && !figures.length) result = groups.get('[]')!.rows;
  else
    yield* inBatches([...groups.values()], ({ keys, rows }) =>
      result.push([...keys, ...figures.map((figure) => figure(rows))]),
    );
  return sortRows(result, plan).slice(plan.offset, plan.offset + plan.limit);
}

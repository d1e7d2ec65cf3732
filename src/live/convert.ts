import { isDecimal, withoutNoise } from '../../registry/cells.js';
import type { Cell, ColumnType, DataSet } from '../../registry/definition.js';
import { instantText, readIso } from '../data/clock.js';
import { typeOfCell, typesOf } from '../data/column-types.js';
import { isObject, setMember, WrittenNumber, type Json, type JsonObject } from '../parse/json.js';
import { asList, keysOf, nested } from './language/coerce.js';
import { inputUse, fail, unchecked } from './language/outcome.js';
import { timeZoneOf, type Budget, type Run } from './language/run.js';
import { cost, isList, isScalar, Numeral, Plain, Row, type Value } from './language/values.js';
import { expressionOf } from './syntax.js';

/** With `evaluate`, each `{"expr"}` in `json` stands for its value. */
export function toValue(run: Run, json: unknown, evaluate?: (source: string) => Value): Value {
  run.spend(cost.key);
  if (Array.isArray(json)) return nested(run, () => json.map((item) => toValue(run, item, evaluate)));
  if (/^(string|boolean)$/.test(typeof json)) return json as Value;
  // As a number, a long id would lose its last digits.
  if (json instanceof WrittenNumber && /^-?\d{16,40}$/.test(json.text)) return new Numeral(json.text);
  if (!isObject(json)) return json == null ? null : Number(json);
  const source = evaluate && expressionOf(json);
  if (source !== undefined) return evaluate!(source);
  const object = new Plain();
  nested(run, () => Object.keys(json).forEach((key) => (object[key] = toValue(run, json[key], evaluate))));
  return object;
}

/**
 * What an expression sees of a cell that is text. An instant is rewritten in the answer's zone, so that
 * `at.slice(0, 10)` is the day that a table shows.
 */
function cellValue(text: string, type: ColumnType, timeZone: string | undefined): Value {
  if (type === 'number') return isDecimal(text) ? new Numeral(text) : text;
  if (type === 'boolean') return text === 'true' || (text !== 'false' && text);
  const iso = type === 'datetime' ? readIso(text) : undefined;
  return iso?.isInstant ? instantText(iso.time, timeZone) : text;
}

/** A pick as an expression sees it. It is stored with no types, so each cell of a picked row decides its own. */
export function pickedValue(run: Run, pick: unknown): Value {
  const value = toValue(run, pick);
  if (!(value instanceof Plain)) return value;
  const row = new Row();
  for (const [key, cell] of Object.entries(value))
    row[key] = typeof cell === 'string' ? cellValue(cell, typeOfCell(cell), timeZoneOf(run)) : cell;
  return row;
}

/** A row as its set has it, so that a table of such rows needs no cell made again. */
class SetRow extends Row {
  readonly #set: DataSet;
  readonly #cells: Cell[];

  constructor(set: DataSet, cells: Cell[]) {
    super();
    this.#set = set;
    this.#cells = cells;
  }

  /** Nothing unless all of `items` are rows of one set. */
  static toDataSet(items: readonly Value[]): DataSet | undefined {
    const [first] = items;
    if (!(first instanceof SetRow)) return undefined;
    const set = first.#set;
    const isOwn = (item: Value): item is SetRow => item instanceof SetRow && item.#set === set;
    return items.every(isOwn) ? { ...set, rows: items.map((item) => item.#cells) } : undefined;
  }
}
Reflect.deleteProperty(SetRow.prototype, 'constructor');

const converted = new WeakMap<DataSet, { timeZone: string | undefined; types: ColumnType[]; rows: Row[] }>();

/** A set's rows as objects. They are made once, going on from where the last slice of time ended. */
export function rowsOf(data: DataSet, budget: Budget, timeZone?: string): readonly Row[] {
  if (!converted.has(data) || converted.get(data)!.timeZone !== timeZone)
    converted.set(data, { timeZone, types: typesOf(data), rows: [] });
  const { types, rows } = converted.get(data)!;
  const { headers } = data;
  while (rows.length < data.rows.length) {
    const cells = data.rows[rows.length]!;
    const row = new SetRow(data, cells);
    for (let place = 0; place < headers.length; place++) {
      const cell = cells[place] ?? null;
      row[headers[place]!] = typeof cell === 'string' ? cellValue(cell, types[place]!, timeZone) : cell;
    }
    if (rows.push(row) % 1024) continue;
    budget.progress();
    budget.checkTime();
  }
  return rows;
}

/** How much of a result a server reads: the first `items` of each list, unless that is more than `values` in all. */
interface Extent {
  items: number;
  values: number;
}

export const checkedSample: Extent = { items: 50, values: 5000 };
export const checkedWhole: Extent = { items: Infinity, values: 5000 };

/** Writes one result as what the model could have typed. */
export class Output {
  /** Set when a part of the result could not be written. That part is `null`. */
  problem: string | undefined;
  #values = 0;

  /** `steps` is what the page will spend on each value. */
  constructor(
    private readonly run: Run,
    private readonly extent: Extent | undefined,
    private readonly steps = 10,
  ) {}

  json(value: Value): Json {
    this.run.spend(this.steps);
    if (this.extent && ++this.#values > this.extent.values) throw unchecked;
    if (isScalar(value)) return this.#scalar(value);
    if (typeof value === 'function') fail('It gives a function, which it does not call.');
    return nested(this.run, () => {
      if (isList(value)) return this.#first(value).map((item) => this.json(item));
      const object: JsonObject = {};
      for (const key of keysOf(this.run, value))
        if (value[key] !== undefined) setMember(object, key, this.json(value[key]));
      return object;
    });
  }

  /** Objects give the columns their names. A list or an object inside a row has no place in a cell. */
  dataSet(value: Value): DataSet {
    const { run } = this;
    const items = this.#first(asList(value, 'data_ref'));
    run.spend(items.length);
    const unchanged = SetRow.toDataSet(items);
    if (unchanged) return unchanged;
    const names = new Set<string>();
    for (const item of items) {
      if (!(item instanceof Plain)) continue;
      for (const key of keysOf(run, item)) if (isScalar(item[key])) names.add(key);
    }
    const headers = [...names];
    const toCell = (cell: Value): Cell => {
      const scalar = cell !== undefined && isScalar(cell) ? this.#scalar(cell) : null;
      return typeof scalar === 'boolean' || scalar instanceof Numeral ? `${scalar}` : scalar;
    };
    const rows = items.map((item) => {
      const cells =
        item instanceof Plain ? headers.map((header) => item[header]) : isList(item) ? item : [item];
      run.spend(cost.object + 2 * cells.length);
      return cells.map(toCell);
    });
    return { headers, types: typesOf({ headers, rows }), rows };
  }

  #first(list: readonly Value[]): readonly Value[] {
    return this.extent ? list.slice(0, this.extent.items) : list;
  }

  #scalar(value: Value): Cell | boolean | Numeral {
    this.run.weigh(value);
    if (typeof value === 'number' && Number.isFinite(value)) return withoutNoise(value) + 0;
    if (value !== undefined && typeof value !== 'number') return value as Cell | boolean | Numeral;
    if (!(this.run.inputUse & inputUse.emptySeen)) this.problem ??= `It would show ${value}.`;
    return null;
  }
}

import type { Cell, DataSet } from '../../registry/definition.js';
import { isObject, setMember, type Json, type JsonObject } from '../parse/json.js';
import { inputUse, fail, unchecked } from './language/outcome.js';
import type { Budget, Run } from './language/run.js';
import {
  asList,
  cost,
  isList,
  isPrimitive,
  keysOf,
  nested,
  Plain,
  Row,
  withoutNoise,
  type Value,
} from './language/values.js';
import { expressionOf } from './syntax.js';

/** With `evaluate`, each `{"expr"}` in `json` stands for its value. */
export function toValue(run: Run, json: unknown, evaluate?: (source: string) => Value): Value {
  run.spend(cost.key);
  if (Array.isArray(json)) return nested(run, () => json.map((item) => toValue(run, item, evaluate)));
  if (/^(string|boolean)$/.test(typeof json)) return json as Value;
  // The parser keeps a number such as 1.10 as it was written.
  if (!isObject(json)) return json == null ? null : Number(json);
  const source = evaluate && expressionOf(json);
  if (source !== undefined) return evaluate!(source);
  const object = new Plain();
  nested(run, () => Object.keys(json).forEach((key) => (object[key] = toValue(run, json[key], evaluate))));
  return object;
}

/** A set's cells hold `true` and `false` as text, and the text "false" would count as true. */
export function isBooleanColumn(rows: readonly (readonly Cell[])[], place: number): boolean {
  const fits = (cell: Cell | undefined): boolean => cell == null || cell === 'true' || cell === 'false';
  return rows.every((row) => fits(row[place])) && rows.some((row) => row[place] != null);
}

/** A row as its set has it, so that a table of such rows needs no cell made again. */
class SetRow extends Row {
  readonly #headers: readonly string[];
  readonly #cells: readonly Cell[];

  constructor(headers: readonly string[], cells: readonly Cell[]) {
    super();
    this.#headers = headers;
    this.#cells = cells;
  }

  /** Nothing unless all of `items` are rows of one set. */
  static toDataSet(items: readonly Value[]): DataSet | undefined {
    const [first] = items;
    if (!(first instanceof SetRow)) return undefined;
    const headers = first.#headers;
    const isOwn = (item: Value): item is SetRow => item instanceof SetRow && item.#headers === headers;
    return items.every(isOwn) ? ({ headers, rows: items.map((item) => item.#cells) } as DataSet) : undefined;
  }
}
Reflect.deleteProperty(SetRow.prototype, 'constructor');

const converted = new WeakMap<DataSet, Row[]>();

/** A set's rows as objects. They are made once, going on from where the last slice of time ended. */
export function rowsOf(data: DataSet, budget: Budget): readonly Row[] {
  const rows = converted.get(data) ?? [];
  if (rows.length === data.rows.length && converted.has(data)) return rows;
  converted.set(data, rows);
  const { headers } = data;
  const booleans = headers.map((_, place) => isBooleanColumn(data.rows, place));
  while (rows.length < data.rows.length) {
    const cells = data.rows[rows.length]!;
    const row = new SetRow(headers, cells);
    for (let place = 0; place < headers.length; place++) {
      const cell = cells[place] ?? null;
      row[headers[place]!] = booleans[place] && cell !== null ? cell === 'true' : cell;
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
    if (isPrimitive(value)) return this.#scalar(value);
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
      for (const key of keysOf(run, item)) if (isPrimitive(item[key])) names.add(key);
    }
    const headers = [...names];
    const toCell = (cell: Value): Cell => {
      const scalar = cell !== undefined && isPrimitive(cell) ? this.#scalar(cell) : null;
      return typeof scalar === 'boolean' ? `${scalar}` : scalar;
    };
    const rows = items.map((item) => {
      const cells =
        item instanceof Plain ? headers.map((header) => item[header]) : isList(item) ? item : [item];
      run.spend(cost.object + 2 * cells.length);
      return cells.map(toCell);
    });
    return { headers, rows };
  }

  #first(list: readonly Value[]): readonly Value[] {
    return this.extent ? list.slice(0, this.extent.items) : list;
  }

  #scalar(value: Value): Cell | boolean {
    this.run.weigh(value);
    if (typeof value === 'number' && Number.isFinite(value)) return withoutNoise(value) + 0;
    if (value !== undefined && typeof value !== 'number') return value as Cell | boolean;
    if (!(this.run.inputUse & inputUse.emptySeen)) this.problem ??= `It would show ${value}.`;
    return null;
  }
}

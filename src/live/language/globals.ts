import { aggregateFunctions } from './aggregates.js';
import { formatFunctions } from './formats.js';
import { toIndex } from './list-methods.js';
import type { Run } from './run.js';
import {
  asCallable,
  asList,
  cost,
  isList,
  iterate,
  keysOf,
  Plain,
  readMember,
  reserveItems,
  toKey,
  toNumber,
  toPrimitive,
  toText,
  type Callable,
  type Value,
} from './values.js';

/** A builtin that is passed to `map` pays for each call, as an arrow function does. */
const paying =
  (call: Callable): Callable =>
  (run, ...args) => {
    run.spend(cost.key + args.length);
    return call(run, ...args);
  };

const unaryMath = [
  ...['abs', 'ceil', 'floor', 'round', 'trunc', 'sign', 'sqrt', 'cbrt', 'exp', 'expm1'],
  ...['log', 'log2', 'log10', 'log1p', 'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh'],
] as 'abs'[];

/** A loop, as a spread list may be too long to pass on as arguments. */
const folding =
  (combine: (a: number, b: number) => number, first: number): Callable =>
  (run, ...args) =>
    args.reduce((total: number, arg) => combine(total, toNumber(run, arg)), first);

function blankList(run: Run, length: number): Value[] {
  reserveItems(run, length);
  return new Array<Value>(length).fill(undefined);
}

const arrayFrom: Callable = (run, source, mapper) => {
  const items =
    source instanceof Plain
      ? blankList(run, Math.max(0, Math.trunc(toNumber(run, source.length)) || 0))
      : iterate(run, source);
  const call = mapper === undefined ? undefined : asCallable(mapper, 'Array.from');
  return call ? items.map((item, index) => call(run, item, index)) : items;
};

const fromEntries: Callable = (run, entries) => {
  const object = new Plain();
  for (const entry of asList(entries, 'Object.fromEntries')) {
    const [key, value] = asList(entry, 'Object.fromEntries');
    run.spend(cost.newKey);
    object[toKey(run, key)] = value;
  }
  return object;
};

/** An empty input gives `NaN`, as in JavaScript, and counts as needed. */
const numeral = (run: Run, value: Value): string => {
  run.spend(2 * cost.text);
  return run.isEmptyInput(value) ? '' : `${toPrimitive(run, value)}`;
};

const parseFloat: Callable = (run, text) => Number.parseFloat(numeral(run, text));
const parseInt: Callable = (run, text, radix) => Number.parseInt(numeral(run, text), toIndex(run, radix));

const javascript: Record<string, Value> = {
  undefined,
  NaN,
  Infinity,
  Boolean: (_, value) => !!value,
  String: (run, ...args) => (args.length ? toText(run, args[0]) : ''),
  'String.fromCharCode': (run, code) => String.fromCharCode(toNumber(run, code)),
  Number: (run, ...args) => (args.length ? toNumber(run, args[0]) : 0),
  'Number.isFinite': (_, value) => Number.isFinite(value),
  'Number.isInteger': (_, value) => Number.isInteger(value),
  'Number.isNaN': (_, value) => Number.isNaN(value),
  'Number.parseFloat': parseFloat,
  'Number.parseInt': parseInt,
  'Number.EPSILON': Number.EPSILON,
  'Number.MAX_SAFE_INTEGER': Number.MAX_SAFE_INTEGER,
  parseFloat,
  parseInt,
  isNaN: (run, value) => Number.isNaN(toNumber(run, value)),
  isFinite: (run, value) => Number.isFinite(toNumber(run, value)),
  Array: (run, ...args) =>
    args.length === 1 && typeof args[0] === 'number' ? blankList(run, args[0]) : args,
  'Array.from': arrayFrom,
  'Array.isArray': (_, value) => isList(value),
  'Object.keys': keysOf,
  'Object.values': (run, object) => keysOf(run, object).map((key) => readMember(object, key)),
  'Object.entries': (run, object) =>
    keysOf(run, object).map((key) => (run.spend(cost.text), [key, readMember(object, key)])),
  'Object.fromEntries': fromEntries,
  'Math.min': folding(Math.min, Infinity),
  'Math.max': folding(Math.max, -Infinity),
  'Math.hypot': (run, ...args) => Math.hypot(...args.map((arg) => toNumber(run, arg))),
  'Math.pow': (run, base, power) => toNumber(run, base) ** toNumber(run, power),
  'Math.atan2': (run, y, x) => Math.atan2(toNumber(run, y), toNumber(run, x)),
  ...Object.fromEntries(
    unaryMath.map((name): [string, Callable] => [`Math.${name}`, (run, x) => Math[name](toNumber(run, x))]),
  ),
  ...Object.fromEntries(
    (['PI', 'E', 'LN2', 'LN10', 'SQRT2'] as const).map((name) => [`Math.${name}`, Math[name]]),
  ),
};

const table = (entries: Record<string, Value>): ReadonlyMap<string, Value> =>
  new Map(
    Object.entries(entries).map(([name, value]) => [
      name,
      typeof value === 'function' ? paying(value) : value,
    ]),
  );

/** What an expression has of JavaScript's own names, such as `Math.max`. An answer cannot take these names. */
export const globals = table(javascript);

/** The functions that the language adds. An answer may use their names for its own values too. */
export const helpers = table({ ...aggregateFunctions, ...formatFunctions });

export const isNamespace = (name: string): boolean => /^(Math|Object|Array|Number|String)$/.test(name);

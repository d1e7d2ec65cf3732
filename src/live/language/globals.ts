import { withoutNoise } from '../../../registry/cells.js';
import { aggregateFunctions, extremeOf } from './aggregates.js';
import { operation, power } from './arithmetic.js';
import {
  asCallable,
  asList,
  iterate,
  keysOf,
  mapItems,
  nullResult,
  readMember,
  reserveItems,
  toKey,
  toNumber,
  toPrimitive,
  toText,
} from './coerce.js';
import { formatFunctions } from './formats.js';
import { toIndex } from './list-methods.js';
import { numberOf } from './operators.js';
import { madeFrom } from './origin.js';
import { requestFunctions } from './requests.js';
import {
  cost,
  isList,
  isTruthy,
  Plain,
  unwrapped,
  type Callable,
  type Runtime,
  type Value,
} from './values.js';

/** A builtin that is passed to `map` pays for each call, as an arrow function does. */
const paying =
  (call: Callable): Callable =>
  (run, ...args) => {
    run.spend(cost.key + args.length);
    return call(run, ...args);
  };

const smoothMath = [
  ...['abs', 'sign', 'sqrt', 'cbrt', 'exp', 'expm1', 'log', 'log2', 'log10', 'log1p'],
  ...['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'sinh', 'cosh', 'tanh'],
] as 'abs'[];

const ofNumber =
  (compute: (number: number) => number): Callable =>
  (run, value) =>
    value === null ? nullResult(run) : compute(toNumber(run, value));

const mathFunctions = Object.fromEntries([
  ...smoothMath.map((name) => [`Math.${name}`, ofNumber(Math[name])]),
  // With its binary noise, `100 * 1.1` would round up to 111.
  ...(['ceil', 'floor', 'round', 'trunc'] as const).map((name) => [
    `Math.${name}`,
    ofNumber((number) => Math[name](withoutNoise(number))),
  ]),
]) as Record<string, Callable>;

/** As SQL's `least` and `greatest`, these skip `null`. */
const extreme =
  (name: 'min' | 'max'): Callable =>
  (run, ...args) => {
    const numbers = args.map((arg) => numberOf(run, arg));
    if (numbers.includes(NaN)) return NaN;
    return args.length ? extremeOf(run, name, numbers) : Math[name]();
  };

function blankList(run: Runtime, length: number): Value[] {
  reserveItems(run, length);
  return new Array<Value>(length).fill(undefined);
}

const arrayFrom: Callable = (run, source, mapper) => {
  const items =
    source instanceof Plain
      ? blankList(run, Math.max(0, Math.trunc(toNumber(run, source.length)) || 0))
      : iterate(run, source);
  const call = mapper === undefined ? undefined : asCallable(mapper, 'Array.from');
  return call ? mapItems(run, items, (_, item, index) => madeFrom(call(run, item, index), item)) : items;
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
const parsing =
  (parse: (text: string, radix: number | undefined) => number): Callable =>
  (run, text, radix) => {
    run.spend(2 * cost.text);
    if (text === null) return nullResult(run);
    const written = typeof text === 'number' ? withoutNoise(text) : toPrimitive(run, text);
    return parse(run.isEmptyInput(text) ? '' : `${written}`, toIndex(run, radix));
  };

const parseFloat = parsing(Number.parseFloat);
const parseInt = parsing(Number.parseInt);

const javascript: Record<string, Value> = {
  undefined,
  NaN,
  Infinity,
  Boolean: (_, value) => isTruthy(value),
  String: (run, ...args) => (args.length ? toText(run, args[0]) : ''),
  'String.fromCharCode': (run, code) => String.fromCharCode(toNumber(run, code)),
  Number: (run, ...args) => (args.length ? numberOf(run, args[0]) : 0),
  'Number.isFinite': (_, value) => Number.isFinite(unwrapped(value)),
  'Number.isInteger': (_, value) => Number.isInteger(unwrapped(value)),
  'Number.isNaN': (_, value) => Number.isNaN(value),
  'Number.parseFloat': parseFloat,
  'Number.parseInt': parseInt,
  'Number.EPSILON': Number.EPSILON,
  'Number.MAX_SAFE_INTEGER': Number.MAX_SAFE_INTEGER,
  parseFloat,
  parseInt,
  isNaN: (run, value) => Number.isNaN(toNumber(run, unwrapped(value))),
  isFinite: (run, value) => Number.isFinite(toNumber(run, unwrapped(value))),
  Array: (run, ...args) =>
    args.length === 1 && typeof args[0] === 'number' ? blankList(run, args[0]) : args,
  'Array.from': arrayFrom,
  'Array.isArray': (_, value) => isList(value),
  'Object.keys': keysOf,
  'Object.values': (run, object) => keysOf(run, object).map((key) => readMember(object, key)),
  'Object.entries': (run, object) =>
    keysOf(run, object).map((key) => (run.spend(cost.text), [key, readMember(object, key)])),
  'Object.fromEntries': fromEntries,
  'Math.min': extreme('min'),
  'Math.max': extreme('max'),
  'Math.hypot': (run, ...args) => Math.hypot(...args.map((arg) => toNumber(run, arg))),
  'Math.pow': power,
  'Math.atan2': operation(Math.atan2),
  ...mathFunctions,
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
export const helpers = table({ ...aggregateFunctions, ...formatFunctions, ...requestFunctions });

export const isNamespace = (name: string): boolean => /^(Math|Object|Array|Number|String)$/.test(name);

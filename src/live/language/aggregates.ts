import { greatest, quickselect } from 'd3-array';
import { addDecimals, withoutNoise } from '../../../registry/cells.js';
import { columnOrder } from '../../data/order.js';
import { divide, isFiniteNumber, isLong, roundTo, total } from './arithmetic.js';
import { asCallable, asList, mapItems, readMember, reserveItems, toNumber, toPrimitive } from './coerce.js';
import { compare, identityOf } from './compare.js';
import { numberOf } from './operators.js';
import { asGroup } from './origin.js';
import { fail, inputUse, noValue } from './outcome.js';
import { localeOf } from './run.js';
import {
  cost,
  isList,
  kindOf,
  objectOf,
  unwrapped,
  type Callable,
  type Numeral,
  type Runtime,
  type Value,
} from './values.js';

type List = readonly Value[];

/** What `selector` gives for each item. It is a function, the name of a column, or absent. */
function select(run: Runtime, user: string, items: Value, selector: Value): List {
  const list = asList(items, user);
  run.spend(cost.object + list.length);
  if (selector == null) return list;
  if (typeof selector === 'string') return list.map((item) => readMember(item, selector));
  return mapItems(run, list, asCallable(selector, user));
}

const isMissing = (value: Value): boolean => value === null || value === '';

type Numbers = readonly (number | Numeral)[];

/** The values that are not missing. Text such as that from `toFixed` counts as its number. */
function numbersIn(run: Runtime, user: string, values: List): Numbers {
  if (values.every(Number.isFinite)) return values as number[];
  const numbers: (number | Numeral)[] = [];
  for (const value of values) {
    if (isMissing(value)) continue;
    const number = typeof value === 'object' ? value : toNumber(run, value);
    if (isFiniteNumber(number)) numbers.push(number);
    else if (typeof value === 'string') fail(`${user} met "${value.slice(0, 40)}", which is not a number.`);
    else noValue(`${user} met ${typeof value === 'number' ? value : kindOf(value)}.`);
  }
  return numbers;
}

/** A function of a list's numbers. As in SQL, no numbers have no average: it is `null`, and not 0. */
const summary =
  (user: string, summarise: (run: Runtime, numbers: Numbers) => Value): Callable =>
  (run, items, selector) => {
    const numbers = numbersIn(run, user, select(run, user, items, selector));
    if (numbers.length) return summarise(run, numbers);
    run.inputUse |= inputUse.emptySeen;
    return null;
  };

function median(run: Runtime, values: Numbers): number {
  const numbers = values.map((value) => toNumber(run, value));
  const middle = numbers.length >> 1;
  // The comparisons pay as they go, so that a server can break off.
  quickselect(numbers, middle, 0, Infinity, (a, b) => (run.spend(2), (a as number) - (b as number)));
  return numbers.length % 2
    ? numbers[middle]!
    : addDecimals(greatest(numbers.slice(0, middle))!, numbers[middle]!) / 2;
}

/** The least or the greatest of the values that are not `null`. It is `null` if there are none. */
export function extremeOf(run: Runtime, name: 'min' | 'max', values: List): Value {
  const sign = name === 'min' ? -1 : 1;
  let best: Value = null;
  for (const value of values)
    if (value !== null && (best === null || sign * compare(run, value, best) > 0)) best = value;
  return best;
}

/** It takes dates and other texts too, and `min(a, b)`. */
function extreme(user: 'min' | 'max'): Callable {
  return (run, ...args) => {
    const values = isList(args[0])
      ? select(run, user, args[0], args[1])
      : args.map((arg) => numberOf(run, arg));
    const first = values.find((value) => !isMissing(value));
    if (first === undefined) run.inputUse |= inputUse.emptySeen;
    const areTexts =
      typeof first === 'string' &&
      isNaN(+first) &&
      values.every((value) => typeof value === 'string' || value === null);
    return extremeOf(run, user, areTexts ? values.filter(Boolean) : numbersIn(run, user, values));
  };
}

/** The places of each key, in order of first sight. A list as a key counts by its items. */
function placesByKey(run: Runtime, keys: List): number[][] {
  const places = new Map<Value, number[]>();
  keys.forEach((key, place) => {
    if (key === undefined) noValue('A key is undefined.');
    const id = typeof key === 'string' ? key : identityOf(run, key);
    run.weigh(id);
    const found = places.get(id);
    run.spend(found ? 2 : cost.newKey);
    if (found) found.push(place);
    else places.set(id, [place]);
  });
  return [...places.values()];
}

/** The steps that it takes to set up the reader of written values, and to read one key with it. */
const readingCost = { setUp: 1000, key: 200 };

/** Compares the places of two keys. Written keys, such as month names and prices, go as a table sorts them. */
function keyOrder(run: Runtime, keys: List, descending: boolean): (a: number, b: number) => number {
  if (keys.every((key) => typeof unwrapped(key) === 'number' || typeof key === 'boolean')) {
    const sign = descending ? -1 : 1;
    const values = keys.map((key) => (isLong(key) ? key : Number(unwrapped(key))));
    return (a, b) => (run.spend(2), sign * compare(run, values[a], values[b]));
  }
  run.spend(readingCost.setUp);
  const texts = keys.map((key) => (run.spend(cost.text), `${toPrimitive(run, key)}`));
  const order = columnOrder(texts, localeOf(run), undefined, () => run.spend(readingCost.key))[
    descending ? 'descending' : 'ascending'
  ];
  return (a, b) => (run.spend(cost.text + (texts[a]!.length >> 2)), order(a, b));
}

/** Equal keys are compared once, as comparing texts is slow. What is missing comes last either way. */
const sortBy: Callable = (run, items, selector, direction) => {
  if (direction === undefined && (selector === 'desc' || selector === 'asc'))
    [selector, direction] = [null, selector];
  const keys = select(run, 'sortBy', items, selector);
  const groups = placesByKey(run, keys);
  const lacksKey = ([first]: number[]): boolean => isMissing(keys[first!]) || Number.isNaN(keys[first!]);
  const present = groups.filter((places) => !lacksKey(places));
  const order = keyOrder(
    run,
    present.map(([first]) => keys[first!]),
    direction === 'desc',
  );
  const ranked = [...present.keys()].sort(order).map((at) => present[at]!);
  const sorted: Value[] = [];
  for (const places of [...ranked, ...groups.filter(lacksKey)])
    for (const place of places) sorted.push((items as List)[place]);
  return sorted;
};

const range: Callable = (run, start, end, increment = 1) => {
  const [from, to, step] = [toNumber(run, start), toNumber(run, end), toNumber(run, increment)];
  if (!step || Number.isNaN(to - from)) noValue('range needs two numbers, and a step that is not 0.');
  const length = Math.max(0, Math.floor((to - from) / step + 1e-9) + 1);
  const whole = Number.isInteger(from) && Number.isInteger(step);
  reserveItems(run, length);
  const list: number[] = [];
  for (let index = 0; index < length; index++) {
    run.spend(whole ? 1 : cost.newKey);
    list.push(whole ? from + index * step : withoutNoise(from + index * step));
  }
  return list;
};

const round: Callable = (run, value, digits = 0) =>
  value === null ? null : roundTo(run, toNumber(run, value), toNumber(run, digits));

export const aggregateFunctions: Record<string, Callable> = {
  sum: (run, items, selector) => total(run, numbersIn(run, 'sum', select(run, 'sum', items, selector))),
  avg: summary('avg', (run, numbers) => divide(run, total(run, numbers), numbers.length)),
  median: summary('median', median),
  min: extreme('min'),
  max: extreme('max'),
  distinct(run, items, selector) {
    const keys = select(run, 'distinct', items, selector);
    return placesByKey(run, keys).map(([first]) => keys[first!]);
  },
  group(run, items, selector) {
    const keys = select(run, 'group', items, selector);
    return placesByKey(run, keys).map((places) => {
      run.spend(cost.object + places.length);
      const key = keys[places[0]!];
      return asGroup(
        objectOf({ key, rows: places.map((place) => (items as List)[place]) }),
        identityOf(run, key),
      );
    });
  },
  sortBy,
  range,
  round,
};

import { fsum, greatest, quickselect } from 'd3-array';
import { collator } from './formats.js';
import { inputUse, fail, noValue } from './outcome.js';
import type { Run } from './run.js';
import {
  asCallable,
  asList,
  cost,
  isList,
  kindOf,
  objectOf,
  readMember,
  reserveItems,
  toNumber,
  toPrimitive,
  withoutNoise,
  type Callable,
  type Value,
} from './values.js';

type List = readonly Value[];

/** What `selector` gives for each item. It is a function, the name of a column, or absent. */
function select(run: Run, user: string, items: Value, selector: Value): List {
  const list = asList(items, user);
  run.spend(cost.object + list.length);
  if (selector == null) return list;
  if (typeof selector === 'string') return list.map((item) => readMember(item, selector));
  const call = asCallable(selector, user);
  const values = new Array<Value>(list.length);
  for (let index = 0; index < list.length; index++) values[index] = call(run, list[index], index);
  return values;
}

const isMissing = (value: Value): boolean => value === null || value === '';

/** Databases send decimals as text. */
function isNumeric(run: Run, value: Value): boolean {
  return typeof value === 'string' ? Number.isFinite(toNumber(run, value)) : typeof value !== 'object';
}

function numbersIn(run: Run, user: string, values: List): readonly number[] {
  if (values.every(Number.isFinite)) return values as number[];
  const numbers: number[] = [];
  for (const value of values) {
    if (isMissing(value)) continue;
    const number = typeof value === 'object' ? NaN : toNumber(run, value);
    if (Number.isFinite(number)) numbers.push(number);
    else if (typeof value === 'string') fail(`${user} met "${value.slice(0, 40)}", which is not a number.`);
    else noValue(`${user} met ${typeof value === 'number' ? value : kindOf(value)}.`);
  }
  return numbers;
}

/** No values have no average. As with an empty input, computing with that `null` gives a dash and not a 0. */
function summarise(
  run: Run,
  user: string,
  values: List,
  summary: (numbers: readonly number[]) => number,
): Value {
  const numbers = numbersIn(run, user, values);
  if (numbers.length) return summary(numbers);
  run.inputUse |= inputUse.emptySeen | inputUse.emptyAsNull;
  return null;
}

/** It takes dates and other texts too, and `min(a, b)`. */
function extreme(user: 'min' | 'max'): Callable {
  const better = <T>(best: T, value: T): T => ((user === 'min' ? value < best : value > best) ? value : best);
  return (run, ...args) => {
    const values = isList(args[0])
      ? select(run, user, args[0], args[1])
      : args.map((arg) => toNumber(run, arg));
    const first = values.find((value) => !isMissing(value));
    const isText = (value: Value): boolean => (run.weigh(value), typeof value === 'string' || value === null);
    return typeof first === 'string' && !isNumeric(run, first) && values.every(isText)
      ? values.filter(Boolean).reduce(better)
      : summarise(run, user, values, (numbers) => numbers.reduce(better));
  };
}

/** The places of each key, in order of first sight. A list as a key counts by its items. */
function placesByKey(run: Run, keys: List): number[][] {
  const places = new Map<Value, number[]>();
  keys.forEach((key, place) => {
    if (key === undefined) noValue('A key is undefined.');
    const id = isList(key)
      ? JSON.stringify(key.map((part) => (run.spend(cost.text), toPrimitive(run, part))))
      : key;
    run.weigh(id);
    const found = places.get(id);
    run.spend(found ? 2 : cost.newKey);
    if (found) found.push(place);
    else places.set(id, [place]);
  });
  return [...places.values()];
}

/** Equal keys are compared once, as comparing texts is slow. What is missing comes last either way. */
const sortBy: Callable = (run, items, selector, direction) => {
  if (direction === undefined && (selector === 'desc' || selector === 'asc'))
    [selector, direction] = [null, selector];
  const keys = select(run, 'sortBy', items, selector);
  const groups = placesByKey(run, keys).map((places) => ({ places, key: keys[places[0]!] }));
  const lacksKey = ({ key }: (typeof groups)[number]): boolean => isMissing(key) || Number.isNaN(key);
  const present = groups.filter((group) => !lacksKey(group));
  const numeric = present.every(({ key }) => isNumeric(run, key));
  const ranked = present.map(({ places, key }) => ({
    places,
    key: numeric ? toNumber(run, key) : `${toPrimitive(run, key)}`,
  }));
  const { compare } = numeric ? { compare: undefined } : collator(run, true);
  const sign = direction === 'desc' ? -1 : 1;
  ranked.sort(({ key: a }, { key: b }) => {
    run.spend(typeof a === 'string' ? cost.text + (a.length >> 2) : 2);
    return sign * (compare ? compare(a as string, b as string) : (a as number) - (b as number));
  });
  const sorted: Value[] = [];
  for (const { places } of [...ranked, ...groups.filter(lacksKey)])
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

const round: Callable = (run, value, digits = 0) => {
  if (value === null) return null;
  const number = toNumber(run, value);
  const places = Math.trunc(toNumber(run, digits));
  const scale = 10 ** Math.abs(places);
  const scaled = places < 0 ? Math.abs(number) / scale : Math.abs(number) * scale;
  if (scaled >= 1e15) return number;
  const nearHalf = Math.abs((scaled % 1) - 0.5) < 0.01;
  run.spend(nearHalf ? cost.newKey : cost.key);
  const whole = Math.sign(number) * Math.round(nearHalf ? withoutNoise(scaled) : scaled) + 0;
  return places < 0 ? whole * scale : whole / scale;
};

export const aggregateFunctions: Record<string, Callable> = {
  sum: (run, items, selector) => fsum(numbersIn(run, 'sum', select(run, 'sum', items, selector))),
  avg: (run, items, selector) =>
    summarise(run, 'avg', select(run, 'avg', items, selector), (numbers) => fsum(numbers) / numbers.length),
  median: (run, items, selector) =>
    summarise(run, 'median', select(run, 'median', items, selector), (all) => {
      const numbers = all.slice();
      const middle = numbers.length >> 1;
      // The comparisons pay as they go, so that a server can break off.
      quickselect(numbers, middle, 0, Infinity, (a, b) => (run.spend(2), (a as number) - (b as number)));
      return numbers.length % 2
        ? numbers[middle]!
        : (greatest(numbers.slice(0, middle))! + numbers[middle]!) / 2;
    }),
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
      return objectOf({ key: keys[places[0]!], rows: places.map((place) => (items as List)[place]) });
    });
  },
  sortBy,
  range,
  round,
};

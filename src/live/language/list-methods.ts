import { inputUse, noValue } from './outcome.js';
import type { Run } from './run.js';
import {
  asCallable,
  cost,
  isList,
  join,
  nested,
  reserveItems,
  toNumber,
  toText,
  type Value,
} from './values.js';

type List = readonly Value[];
export type Method<Receiver> = (run: Run, receiver: Receiver, args: Value[]) => Value;

/** An optional position or count. */
export const toIndex = (run: Run, value: Value): number | undefined =>
  value === undefined ? undefined : toNumber(run, value);

/** A method that calls a function for each item. Each call pays for itself. */
function visiting(
  name: 'map' | 'filter' | 'find' | 'findIndex' | 'findLast' | 'findLastIndex' | 'some' | 'every',
): Method<List> {
  return (run, list, [callback]) => {
    const call = asCallable(callback, name);
    return (list[name] as List['find'])((item, index) => call(run, item, index, list));
  };
}

function searching(name: 'includes' | 'indexOf' | 'lastIndexOf'): Method<List> {
  return (run, list, [wanted, ...from]) => {
    run.spend((list.length * (typeof wanted === 'string' ? 2 + (wanted.length >> 4) : 1)) / 2);
    const start = from.slice(0, 1).map((index) => toIndex(run, index)) as [];
    if (!(run.inputUse & inputUse.numeral) || list.includes(wanted)) return list[name](wanted, ...start);
    // As with `===`, an option such as '2026' is also the number that it was made from.
    run.spend(cost.text + list.length);
    const twin =
      typeof wanted === 'number'
        ? `${wanted}`
        : typeof wanted === 'string' && `${+wanted}` === wanted && +wanted;
    return list[name](twin === false ? wanted : twin, ...start);
  };
}

function flatten(run: Run, list: List, depth: number, into: Value[] = []): Value[] {
  run.spend(list.length);
  for (const item of list) {
    if (depth >= 1 && isList(item)) nested(run, () => flatten(run, item, depth - 1, into));
    else reserveItems(run, into.push(item), 1);
  }
  return into;
}

function copy(run: Run, list: List): Value[] {
  run.spend(list.length);
  return list.slice();
}

const map = visiting('map');
const reverse: Method<List> = (run, list) => copy(run, list).reverse();

const sort: Method<List> = (run, list, [comparer]) => {
  const compare = comparer === undefined ? undefined : asCallable(comparer, 'sort');
  return copy(run, list).sort((a, b) => {
    run.spend(4);
    if (compare) return toNumber(run, compare(run, a, b));
    const [first, second] = [toText(run, a), toText(run, b)];
    run.weigh(first);
    return first < second ? -1 : +(first > second);
  });
};

const reduce: Method<List> = (run, list, args) => {
  const call = asCallable(args[0], 'reduce');
  const step = (total: Value, item: Value, index: number): Value => call(run, total, item, index, list);
  if (args.length > 1) return list.reduce(step, args[1]);
  return list.length ? list.reduce(step) : noValue('reduce needs a first value for an empty list.');
};

/** Those that change a list in JavaScript work on a copy. */
export const listMethods: Record<string, Method<List>> = {
  map,
  filter: visiting('filter'),
  find: visiting('find'),
  findIndex: visiting('findIndex'),
  findLast: visiting('findLast'),
  findLastIndex: visiting('findLastIndex'),
  some: visiting('some'),
  every: visiting('every'),
  includes: searching('includes'),
  indexOf: searching('indexOf'),
  lastIndexOf: searching('lastIndexOf'),
  reduce,
  sort,
  toSorted: sort,
  reverse,
  toReversed: reverse,
  at: (run, list, [index]) => list.at(toNumber(run, index)),
  concat: (run, list, args) => flatten(run, [list, ...args], 1),
  flat: (run, list, [depth]) => flatten(run, list, toIndex(run, depth) ?? 1),
  flatMap: (run, list, args) => flatten(run, map(run, list, args) as List, 1),
  fill: (run, list, [value, start, end]) =>
    copy(run, list).fill(value, toIndex(run, start), toIndex(run, end)),
  keys: (run, list) => copy(run, list).map((_, index) => index),
  join: (run, list, [separator = ',']) => join(run, list, toText(run, separator)),
  toString: (run: Run, list: List) => join(run, list, ','),
  slice(run, list, [start, end]) {
    const part = list.slice(toIndex(run, start), toIndex(run, end));
    run.spend(part.length);
    return part;
  },
};

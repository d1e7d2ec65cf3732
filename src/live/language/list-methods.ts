import { asCallable, join, mapItems, nested, reserveItems, toNumber, toText } from './coerce.js';
import { isSame } from './compare.js';
import { madeFrom } from './origin.js';
import { noValue } from './outcome.js';
import { isList, isTruthy, type Runtime, type Value } from './values.js';

type List = readonly Value[];
export type Method<Receiver> = (run: Runtime, receiver: Receiver, args: Value[]) => Value;

/** An optional position or count. */
export const toIndex = (run: Runtime, value: Value): number | undefined =>
  value === undefined ? undefined : toNumber(run, value);

/** A method that tests each item with a function. Each call pays for itself. */
function testing(
  name: 'filter' | 'find' | 'findIndex' | 'findLast' | 'findLastIndex' | 'some' | 'every',
): Method<List> {
  return (run, list, [callback]) => {
    const call = asCallable(callback, name);
    return (list[name] as List['find'])((item, index) => isTruthy(call(run, item, index, list)));
  };
}

/** A method that looks for what is `===` to its argument. */
function searching(name: 'includes' | 'indexOf' | 'lastIndexOf'): Method<List> {
  return (run, list, [wanted, ...from]) => {
    run.spend(list.length);
    const start = from.slice(0, 1).map((index) => toIndex(run, index)) as [];
    const matches = list.map(
      (item) => isSame(run, item, wanted) || (name === 'includes' && Object.is(item, wanted)),
    );
    return matches[name](true, ...start);
  };
}

function flatten(run: Runtime, list: List, depth: number, into: Value[] = []): Value[] {
  run.spend(list.length);
  for (const item of list) {
    if (depth >= 1 && isList(item)) nested(run, () => flatten(run, item, depth - 1, into));
    else reserveItems(run, into.push(item), 1);
  }
  return into;
}

function copy(run: Runtime, list: List): Value[] {
  run.spend(list.length);
  return list.slice();
}

const map: Method<List> = (run, list, [callback]) => {
  const call = asCallable(callback, 'map');
  return mapItems(run, list, (_, item, index) => madeFrom(call(run, item, index, list), item));
};

const reverse: Method<List> = (run, list) => copy(run, list).reverse();

/** Items whose key is `null` come last. Left among the others, they would break the order of those too. */
const sort: Method<List> = (run, list, [comparer]) => {
  const call = comparer === undefined ? undefined : asCallable(comparer, 'sort');
  const order = (a: Value, b: Value): number => {
    if (call) return toNumber(run, call(run, a, b));
    const [first, second] = [toText(run, a), toText(run, b)];
    run.weigh(first);
    return first < second ? -1 : +(first > second);
  };
  const lacksKey = (item: Value): boolean => {
    const { nullsMet } = run;
    order(item, item);
    return run.nullsMet > nullsMet;
  };
  return copy(run, list).sort((a, b) => {
    run.spend(4);
    const { nullsMet } = run;
    const result = order(a, b);
    return run.nullsMet === nullsMet ? result : +lacksKey(a) - +lacksKey(b) || result;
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
  filter: testing('filter'),
  find: testing('find'),
  findIndex: testing('findIndex'),
  findLast: testing('findLast'),
  findLastIndex: testing('findLastIndex'),
  some: testing('some'),
  every: testing('every'),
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
  toString: (run: Runtime, list: List) => join(run, list, ','),
  slice(run, list, [start, end]) {
    const part = list.slice(toIndex(run, start), toIndex(run, end));
    run.spend(part.length);
    return part;
  },
};

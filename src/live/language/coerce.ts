import { blankCategory, withoutNoise } from '../../../registry/cells.js';
import { mostRequests } from '../../data/query/request.js';
import { limits } from './limits.js';
import { fail, noValue } from './outcome.js';
import {
  cost,
  dash,
  isList,
  isScalar,
  kindOf,
  Numeral,
  Plain,
  Row,
  type Callable,
  type Primitive,
  type Runtime,
  type Value,
} from './values.js';

export function asList(value: Value, user: string): readonly Value[] {
  return isList(value) ? value : noValue(`${user} needs a list, not ${kindOf(value)}.`);
}

export function asCallable(value: Value, user: string): Callable {
  return typeof value === 'function' ? value : fail(`${user} needs a function, not ${kindOf(value)}.`);
}

/** Call it before a list grows to `length`, by `added` items. */
export function reserveItems(run: Runtime, length: number, added = length): void {
  if (length > limits.items) fail(`A list may have at most ${limits.items} items.`);
  run.spend(2 * Math.max(0, added || 0));
}

export function reserveText(run: Runtime, length: number): void {
  if (length > limits.characters) fail(`A text may have at most ${limits.characters} characters.`);
  run.spend(cost.text + (Math.max(0, length) >> 3));
}

/** Runs `work` one level further in. A failure ends the whole run, so nothing has to be undone. */
export function nested<T>(run: Runtime, work: () => T): T {
  if (++run.depth > limits.depth) fail('It is nested too deeply.');
  const result = work();
  run.depth--;
  return result;
}

export function join(run: Runtime, list: readonly Value[], separator: string): string {
  let length = -separator.length;
  const textOf = (item: Value): string => {
    const text = item === undefined ? '' : toText(run, item);
    reserveText(run, (length += text.length + separator.length) > limits.characters ? length : text.length);
    return text;
  };
  return nested(run, () => list.map(textOf).join(separator));
}

/** As JavaScript does it, but an object or a function has no text. A numeral gives its text. */
export function toPrimitive(run: Runtime, value: Value): Primitive {
  run.weigh(value);
  if (isScalar(value)) return value instanceof Numeral ? value.text : value;
  return isList(value) ? join(run, value, ',') : fail(`It uses ${kindOf(value)} as a number or as text.`);
}

/**
 * What computing with `null` gives. As in SQL, that is `null`. If it is an empty input, it is `NaN` instead, and the
 * result waits for that input.
 */
export function nullResult(run: Runtime): null | number {
  run.nullsMet++;
  return run.isEmptyInput(null) ? NaN : null;
}

/** `null` and an empty input are `NaN`, where JavaScript would make them 0. */
export function toNumber(run: Runtime, value: Value): number {
  if (typeof value === 'number') return value;
  if (value instanceof Numeral)
    return Math.abs(value.value) <= Number.MAX_SAFE_INTEGER || value.text.includes('e')
      ? value.value
      : fail(`${value.text} has too many digits to compute this exactly.`);
  run.spend(cost.key);
  if (value === null) return nullResult(run) ?? NaN;
  return run.isEmptyInput(value) ? NaN : Number(toPrimitive(run, value));
}

/** `null` is a dash. `undefined`, `NaN`, `Infinity` and binary noise never get into a text. */
export function toText(run: Runtime, value: Value): string {
  if (typeof value === 'string') return value;
  if (value === undefined || (typeof value === 'number' && !Number.isFinite(value)))
    noValue(`It would show ${value}.`);
  run.spend(2 * cost.text);
  if (value === null) return (nullResult(run), dash);
  return `${typeof value === 'number' ? withoutNoise(value) : toPrimitive(run, value)}`;
}

export function toKey(run: Runtime, value: Value): string | number {
  if (value === null) return blankCategory;
  return typeof value === 'number' ? withoutNoise(value) : `${toPrimitive(run, value)}`;
}

export function readMember(holder: Value, key: string | number): Value {
  if (holder instanceof Plain) {
    const value = holder[key];
    if (value !== undefined || !(holder instanceof Row) || key in holder) return value;
    fail(`There is no column "${key}". There are: ${Object.keys(holder).slice(0, 30).join(', ')}.`);
  }
  if (holder instanceof Numeral) holder = holder.text;
  if (holder === null && key === 'length') return null;
  if (holder == null) noValue(`It reads "${key}" of ${holder}.`);
  const indexed = typeof holder === 'string' || isList(holder);
  return indexed && Object.hasOwn(holder as object, key)
    ? (holder as readonly Value[])[key as number]
    : undefined;
}

/** The items that `...value` gives. */
export function iterate(run: Runtime, value: Value): readonly Value[] {
  if (value instanceof Numeral) value = value.text;
  if (typeof value !== 'string') return asList(value, 'Spreading');
  run.spend(cost.key * value.length);
  return [...value];
}

export function keysOf(run: Runtime, value: Value): string[] {
  if (value == null) noValue(`It lists the keys of ${value}.`);
  if (typeof value === 'string' || isList(value)) run.spend(cost.newKey * value.length);
  const keys = typeof value === 'function' || value instanceof Numeral ? [] : Object.keys(value);
  // An object with many keys is a hash table, which is much slower to list and to copy.
  run.spend(cost.object + keys.length * (keys.length > 32 ? cost.newKey : cost.key));
  return keys;
}

/** `list.map`. If an item waits for a server, the next ones ask for what they need too, in the same request. */
export function mapItems(run: Runtime, list: readonly Value[], call: Callable): Value[] {
  const results = new Array<Value>(list.length);
  let index = 0;
  try {
    for (; index < list.length; index++) results[index] = call(run, list[index], index, list);
  } catch (error) {
    const end = run.awaitsReply(error) ? Math.min(list.length, index + mostRequests) : 0;
    while (++index < end) run.lookAhead(() => call(run, list[index], index, list));
    throw error;
  }
  return results;
}

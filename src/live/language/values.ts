import { limits } from './limits.js';
import { fail, noValue } from './outcome.js';
import type { Run } from './run.js';

export type Primitive = string | number | boolean | null | undefined;
export type Callable = (run: Run, ...args: Value[]) => Value;

/** All that an expression can hold. Nothing here is ever changed once it is made. */
export type Value = Primitive | readonly Value[] | Plain | Callable;

/** An object that inherits nothing, so that any key, even `__proto__`, is plain data. */
export class Plain {
  [key: string]: Value;
}
Object.setPrototypeOf(Plain.prototype, null);

/** A row of a data set. Reading a column that it lacks is a failure. */
export class Row extends Plain {}

for (const { prototype } of [Plain, Row]) Reflect.deleteProperty(prototype, 'constructor');

/** What stands in the place of a figure that is absent. */
export const dash = '—';

/** The steps that it takes to make things, beside one for each item. */
export const cost = { object: 12, key: 4, newKey: 40, text: 8 } as const;

export const isList = (value: Value): value is readonly Value[] => Array.isArray(value);

export const isPrimitive = (value: Value): value is Primitive =>
  value === null || (typeof value !== 'object' && typeof value !== 'function');

/** Drops the last digits, which binary fractions get wrong: 0.1 + 0.2 becomes 0.3. */
export const withoutNoise = (number: number): number =>
  Math.round(number * 1e4) / 1e4 === number || Math.abs(number) >= 1e15 ? number : +number.toPrecision(15);

/** For messages. */
export function kindOf(value: Value): string {
  if (value == null) return `${value}`;
  return isList(value) ? 'a list' : value instanceof Plain ? 'an object' : `a ${typeof value}`;
}

export function asList(value: Value, user: string): readonly Value[] {
  return isList(value) ? value : noValue(`${user} needs a list, not ${kindOf(value)}.`);
}

export function asCallable(value: Value, user: string): Callable {
  return typeof value === 'function' ? value : fail(`${user} needs a function, not ${kindOf(value)}.`);
}

/** Call it before a list grows to `length`, by `added` items. */
export function reserveItems(run: Run, length: number, added = length): void {
  if (length > limits.items) fail(`A list may have at most ${limits.items} items.`);
  run.spend(2 * Math.max(0, added || 0));
}

export function reserveText(run: Run, length: number): void {
  if (length > limits.characters) fail(`A text may have at most ${limits.characters} characters.`);
  run.spend(cost.text + (Math.max(0, length) >> 3));
}

/** Runs `work` one level further in. A failure ends the whole run, so nothing has to be undone. */
export function nested<T>(run: Run, work: () => T): T {
  if (++run.depth > limits.depth) fail('It is nested too deeply.');
  const result = work();
  run.depth--;
  return result;
}

export function join(run: Run, list: readonly Value[], separator: string): string {
  let length = -separator.length;
  const textOf = (item: Value): string => {
    const text = item === undefined || (item === null && !run.isEmptyInput(item)) ? '' : toText(run, item);
    reserveText(run, (length += text.length + separator.length) > limits.characters ? length : text.length);
    return text;
  };
  return nested(run, () => list.map(textOf).join(separator));
}

/** As JavaScript does it, but an object or a function has no text. */
export function toPrimitive(run: Run, value: Value): Primitive {
  run.weigh(value);
  if (isPrimitive(value)) return value;
  return isList(value) ? join(run, value, ',') : fail(`It uses ${kindOf(value)} as a number or as text.`);
}

/** An empty input is `NaN`, where JavaScript would make it 0. */
export function toNumber(run: Run, value: Value): number {
  if (typeof value === 'number') return value;
  run.spend(cost.key);
  return run.isEmptyInput(value) ? NaN : Number(toPrimitive(run, value));
}

/** As JavaScript does it, but `undefined`, `NaN` and `Infinity` never get into a text. */
export function toText(run: Run, value: Value): string {
  if (typeof value === 'string') return value;
  if (value === undefined || (typeof value === 'number' && !Number.isFinite(value)))
    noValue(`It would show ${value}.`);
  run.spend(2 * cost.text);
  return run.isEmptyInput(value) ? dash : `${toPrimitive(run, value)}`;
}

export function toKey(run: Run, value: Value): string | number {
  return typeof value === 'number' ? value : `${toPrimitive(run, value)}`;
}

export function readMember(holder: Value, key: string | number): Value {
  if (holder instanceof Plain) {
    const value = holder[key];
    if (value !== undefined || !(holder instanceof Row) || key in holder) return value;
    fail(`There is no column "${key}". There are: ${Object.keys(holder).slice(0, 30).join(', ')}.`);
  }
  if (holder == null) noValue(`It reads "${key}" of ${holder}.`);
  const indexed = typeof holder === 'string' || isList(holder);
  return indexed && Object.hasOwn(holder as object, key)
    ? (holder as readonly Value[])[key as number]
    : undefined;
}

/** The items that `...value` gives. */
export function iterate(run: Run, value: Value): readonly Value[] {
  if (typeof value !== 'string') return asList(value, 'Spreading');
  run.spend(cost.key * value.length);
  return [...value];
}

export function keysOf(run: Run, value: Value): string[] {
  if (value == null) noValue(`It lists the keys of ${value}.`);
  if (typeof value === 'string' || isList(value)) run.spend(cost.newKey * value.length);
  const keys = typeof value === 'function' ? [] : Object.keys(value);
  // An object with many keys is a hash table, which is much slower to list and to copy.
  run.spend(cost.object + keys.length * (keys.length > 32 ? cost.newKey : cost.key));
  return keys;
}

export function objectOf(entries: Record<string, Value>): Plain {
  return Object.assign(new Plain(), entries);
}

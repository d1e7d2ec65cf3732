import { WrittenNumber } from '../../parse/json.js';

export type Primitive = string | number | boolean | null | undefined;
export type Callable = (run: Runtime, ...args: Value[]) => Value;

/** All that an expression can hold. Nothing here is ever changed once it is made. */
export type Value = Primitive | Numeral | readonly Value[] | Plain | Callable;

/** What an operator or a function may ask of the evaluation that it is part of. */
export interface Runtime {
  /** Bits of `inputUse`. */
  inputUse: number;
  /** How deep it is in calls, and in lists and objects. */
  calls: number;
  depth: number;
  /** How often it has computed with `null`. A sort finds the items that have no key by this. */
  nullsMet: number;
  /** Call it before the work, so that work past the limit is never started. */
  spend(steps: number): void;
  /** Spends the steps for comparing or hashing `value`, which takes longer for a long text. */
  weigh(value: Value): void;
  /** The value of a name. A read that is `tested` only asks whether there is a value, as `x ?? 0` does. */
  read(key: string, tested?: boolean): Value;
  /** Whether `value` is an empty input. If so, the result is marked as needing it. */
  isEmptyInput(value: Value): boolean;
  /** Whether `error` ended the work because a server's reply has not come yet. */
  awaitsReply(error: unknown): boolean;
  /** Runs `work` only to find the requests that it makes, so that they go to the server with those found so far. */
  lookAhead(work: () => unknown): void;
}

/**
 * A number that a database sent as text, such as `'100.10'` or a 19-digit id. It is a number to operators, and its
 * text to string methods and in an action's params.
 */
export class Numeral extends WrittenNumber {
  readonly value: number;

  constructor(text: string) {
    super(text);
    this.value = +text;
  }

  override toJSON(): string {
    return this.text;
  }
}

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

export const isScalar = (value: Value): value is Primitive | Numeral =>
  value === null || (typeof value !== 'object' && typeof value !== 'function') || value instanceof Numeral;

/** Whether a condition with this value holds. The cell `'0.00'` is zero, so it does not. */
export const isTruthy = (value: Value): boolean =>
  typeof value === 'boolean' ? value : value instanceof Numeral ? value.value !== 0 : !!value;

/** A numeral as its number, and any other value as it is. */
export const unwrapped = (value: Value): Exclude<Value, Numeral> =>
  value instanceof Numeral ? value.value : value;

/** For messages. */
export function kindOf(value: Value): string {
  if (value == null) return `${value}`;
  return isList(value) ? 'a list' : value instanceof Plain ? 'an object' : `a ${typeof unwrapped(value)}`;
}

export function objectOf(entries: Record<string, Value>): Plain {
  return Object.assign(new Plain(), entries);
}

import type { Value } from './values.js';

/** How a value rests on inputs, as bits. */
export const inputUse = {
  /** An empty one was read, if only to test it. */
  emptySeen: 1,
  /** An empty one was passed on untested, so a `null` may be that input. */
  emptyAsNull: 2,
  /** The same for `''`. */
  emptyAsText: 4,
  /** An empty one was computed with. The value is no figure to show. */
  emptyNeeded: 8,
  /** An option was read whose text stands for a number or a boolean. */
  option: 16,
  /** An input was read that breaks a rule of its field. No action may use the value. */
  invalid: 32,
} as const;

/**
 * Why there is no value.
 * - `waiting`: something that it needs may still arrive.
 * - `blank`: an input that it needs is empty.
 * - `no-value`: it came to `undefined` or `NaN`. That counts as `blank` once an empty input has been read.
 * - `failed`: it is wrong, whatever the inputs.
 */
export type AbsenceKind = 'waiting' | 'blank' | 'no-value' | 'failed';

/** Thrown to end an evaluation, and kept as its outcome. It is no `Error`, as a stack trace would be wasted. */
export class Absence {
  constructor(
    readonly kind: AbsenceKind,
    readonly message = '',
  ) {}
}

export interface Result<T = Value> {
  value: T;
  /** Bits of `inputUse`. */
  inputUse: number;
  /** The queries and lookups that it rests on, as JSON text. */
  requests?: ReadonlySet<string> | undefined;
}

export type Outcome<T = Value> = Result<T> | Absence;

export const waiting = new Absence('waiting');
export const blank = new Absence('blank');

/** It could not be worked out here, though a page may manage it. */
export const unchecked = new Absence('blank', 'It was not computed here.');

export const known = (value: Value): Result => ({ value, inputUse: 0 });

export function fail(message: string): never {
  throw new Absence('failed', message);
}

export function noValue(message: string): never {
  throw new Absence('no-value', message);
}

export function isSameOutcome(a: Outcome, b: Outcome): boolean {
  return a instanceof Absence || b instanceof Absence
    ? a instanceof Absence && b instanceof Absence && a.kind === b.kind && a.message === b.message
    : Object.is(a.value, b.value) && a.inputUse === b.inputUse && a.requests === b.requests;
}

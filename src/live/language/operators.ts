import { inputUse, noValue } from './outcome.js';
import type { Run } from './run.js';
import {
  cost,
  isList,
  isPrimitive,
  Plain,
  reserveText,
  toKey,
  toNumber,
  toPrimitive,
  toText,
  type Value,
} from './values.js';

/** The frame of the function around an arrow function, and then the values of its own parameters. */
export type Frame = [Frame | undefined, ...Value[]];

/** A compiled part of an expression. */
export type Term = (frame: Frame | undefined, run: Run) => Value;

function add(run: Run, left: Value, right: Value): Value {
  const a = toPrimitive(run, left);
  const b = toPrimitive(run, right);
  if (typeof a !== 'string' && typeof b !== 'string') return toNumber(run, a) + toNumber(run, b);
  const first = toText(run, a);
  const second = toText(run, b);
  reserveText(run, first.length + second.length);
  return first + second;
}

/** An option is text even if it was made from a number, and `s.year === pick` must still find its rows. */
function isSame(run: Run, left: Value, right: Value): boolean {
  run.weigh(left);
  if (left === right) return true;
  if (!(run.inputUse & inputUse.numeral) || (typeof left === 'number') === (typeof right === 'number'))
    return false;
  run.spend(cost.text);
  return isPrimitive(left) && isPrimitive(right) && `${left}` === `${right}`;
}

function isAlike(run: Run, left: Value, right: Value): boolean {
  if (left == null || right == null || !(isPrimitive(left) || isPrimitive(right))) return left == right;
  return toPrimitive(run, left) == toPrimitive(run, right);
}

/** An operand of `<` and its kin. An empty input is neither less nor more than anything. */
function ordinal(run: Run, value: Value): number {
  if (typeof value === 'number') return value;
  run.spend(2);
  return (value === null && run.isEmptyInput(value) ? NaN : toPrimitive(run, value)) as number;
}

function has(run: Run, key: Value, holder: Value): boolean {
  if (!(holder instanceof Plain) && !isList(holder)) noValue('"in" needs an object.');
  return Object.hasOwn(holder, toKey(run, key));
}

/** Each has a closure of its own, so that the engine can specialise it. */
export const binaryOperators: Record<string, (left: Term, right: Term) => Term> = {
  '+': (left, right) => (frame, run) => {
    const a = left(frame, run);
    const b = right(frame, run);
    return typeof a === 'number' && typeof b === 'number' ? a + b : add(run, a, b);
  },
  '-': (a, b) => (frame, run) => toNumber(run, a(frame, run)) - toNumber(run, b(frame, run)),
  '*': (a, b) => (frame, run) => toNumber(run, a(frame, run)) * toNumber(run, b(frame, run)),
  '/': (a, b) => (frame, run) => toNumber(run, a(frame, run)) / toNumber(run, b(frame, run)),
  '%': (a, b) => (frame, run) => toNumber(run, a(frame, run)) % toNumber(run, b(frame, run)),
  '**': (a, b) => (frame, run) => toNumber(run, a(frame, run)) ** toNumber(run, b(frame, run)),
  '&': (a, b) => (frame, run) => toNumber(run, a(frame, run)) & toNumber(run, b(frame, run)),
  '|': (a, b) => (frame, run) => toNumber(run, a(frame, run)) | toNumber(run, b(frame, run)),
  '^': (a, b) => (frame, run) => toNumber(run, a(frame, run)) ^ toNumber(run, b(frame, run)),
  '<<': (a, b) => (frame, run) => toNumber(run, a(frame, run)) << toNumber(run, b(frame, run)),
  '>>': (a, b) => (frame, run) => toNumber(run, a(frame, run)) >> toNumber(run, b(frame, run)),
  '>>>': (a, b) => (frame, run) => toNumber(run, a(frame, run)) >>> toNumber(run, b(frame, run)),
  '<': (a, b) => (frame, run) => ordinal(run, a(frame, run)) < ordinal(run, b(frame, run)),
  '<=': (a, b) => (frame, run) => ordinal(run, a(frame, run)) <= ordinal(run, b(frame, run)),
  '>': (a, b) => (frame, run) => ordinal(run, a(frame, run)) > ordinal(run, b(frame, run)),
  '>=': (a, b) => (frame, run) => ordinal(run, a(frame, run)) >= ordinal(run, b(frame, run)),
  '===': (a, b) => (frame, run) => isSame(run, a(frame, run), b(frame, run)),
  '!==': (a, b) => (frame, run) => !isSame(run, a(frame, run), b(frame, run)),
  '==': (a, b) => (frame, run) => isAlike(run, a(frame, run), b(frame, run)),
  '!=': (a, b) => (frame, run) => !isAlike(run, a(frame, run), b(frame, run)),
  in: (a, b) => (frame, run) => has(run, a(frame, run), b(frame, run)),
  '&&': (a, b) => (frame, run) => a(frame, run) && b(frame, run),
  '??': (a, b) => (frame, run) => a(frame, run) ?? b(frame, run),
  '||': (left, right) => (frame, run) => {
    const before = run.inputUse;
    const value = left(frame, run);
    if (value) return value;
    // `Number(x) || 0` says what an empty input counts as.
    if (Number.isNaN(value)) run.inputUse = before | (run.inputUse & (inputUse.emptySeen | inputUse.numeral));
    return right(frame, run);
  },
};

export const unaryOperators: Record<string, (operand: Term) => Term> = {
  '!': (a) => (frame, run) => !a(frame, run),
  '-': (a) => (frame, run) => -toNumber(run, a(frame, run)),
  '+': (a) => (frame, run) => toNumber(run, a(frame, run)),
  '~': (a) => (frame, run) => ~toNumber(run, a(frame, run)),
  typeof: (a) => (frame, run) => typeof a(frame, run),
};

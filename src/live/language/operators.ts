import { addDecimals } from '../../../registry/cells.js';
import { add, divide, modulo, multiply, operation, power, subtract } from './arithmetic.js';
import { nullResult, toKey, toNumber } from './coerce.js';
import { compare, isAlike, isSame } from './compare.js';
import { inputUse, noValue } from './outcome.js';
import { isList, isTruthy, Numeral, Plain, unwrapped, type Runtime, type Value } from './values.js';

/** The frame of the function around an arrow function, and then the values of its own parameters. */
export type Frame = [Frame | undefined, ...Value[]];

/** A compiled part of an expression. */
export type Term = (frame: Frame | undefined, run: Runtime) => Value;

function has(run: Runtime, key: Value, holder: Value): boolean {
  if (!(holder instanceof Plain) && !isList(holder)) noValue('"in" needs an object.');
  return Object.hasOwn(holder, toKey(run, key));
}

/** An operator on the bits of two numbers. These are rare, so they share one closure. */
function bitwise(compute: (a: number, b: number) => number): (left: Term, right: Term) => Term {
  const apply = operation(compute);
  return (a, b) => (frame, run) => apply(run, a(frame, run), b(frame, run));
}

/** Each has a closure of its own, so that the engine can specialise it. */
export const binaryOperators: Record<string, (left: Term, right: Term) => Term> = {
  '+': (left, right) => (frame, run) => {
    const a = left(frame, run);
    const b = right(frame, run);
    return typeof a === 'number' && typeof b === 'number' ? addDecimals(a, b) : add(run, a, b);
  },
  '-': (left, right) => (frame, run) => {
    const a = left(frame, run);
    const b = right(frame, run);
    return typeof a === 'number' && typeof b === 'number' ? addDecimals(a, -b) : subtract(run, a, b);
  },
  '*': (left, right) => (frame, run) => {
    const a = left(frame, run);
    const b = right(frame, run);
    return typeof a === 'number' && typeof b === 'number' ? a * b : multiply(run, a, b);
  },
  '/': (a, b) => (frame, run) => divide(run, a(frame, run), b(frame, run)),
  '%': (a, b) => (frame, run) => modulo(run, a(frame, run), b(frame, run)),
  '**': (a, b) => (frame, run) => power(run, a(frame, run), b(frame, run)),
  '&': bitwise((a, b) => a & b),
  '|': bitwise((a, b) => a | b),
  '^': bitwise((a, b) => a ^ b),
  '<<': bitwise((a, b) => a << b),
  '>>': bitwise((a, b) => a >> b),
  '>>>': bitwise((a, b) => a >>> b),
  '<': (a, b) => (frame, run) => compare(run, a(frame, run), b(frame, run)) < 0,
  '<=': (a, b) => (frame, run) => compare(run, a(frame, run), b(frame, run)) <= 0,
  '>': (a, b) => (frame, run) => compare(run, a(frame, run), b(frame, run)) > 0,
  '>=': (a, b) => (frame, run) => compare(run, a(frame, run), b(frame, run)) >= 0,
  '===': (a, b) => (frame, run) => isSame(run, a(frame, run), b(frame, run)),
  '!==': (a, b) => (frame, run) => !isSame(run, a(frame, run), b(frame, run)),
  '==': (a, b) => (frame, run) => isAlike(run, a(frame, run), b(frame, run)),
  '!=': (a, b) => (frame, run) => !isAlike(run, a(frame, run), b(frame, run)),
  in: (a, b) => (frame, run) => has(run, a(frame, run), b(frame, run)),
  '&&': (left, right) => (frame, run) => {
    const value = left(frame, run);
    return isTruthy(value) ? right(frame, run) : value;
  },
  '??': (a, b) => (frame, run) => a(frame, run) ?? b(frame, run),
  '||': (left, right) => (frame, run) => {
    const before = run.inputUse;
    const value = left(frame, run);
    if (isTruthy(value)) return value;
    // `Number(x) || 0` says what an empty input counts as.
    if (Number.isNaN(value))
      run.inputUse = before | (run.inputUse & (inputUse.emptySeen | inputUse.option | inputUse.invalid));
    return right(frame, run);
  },
};

/** Comparisons with the word `null`. `pick === null` is false for the option "(blank)", which equals a null cell. */
export const nullTests: typeof binaryOperators = {
  '===': (a, b) => (frame, run) => a(frame, run) === b(frame, run),
  '!==': (a, b) => (frame, run) => a(frame, run) !== b(frame, run),
  '==': (a, b) => (frame, run) => a(frame, run) == b(frame, run),
  '!=': (a, b) => (frame, run) => a(frame, run) != b(frame, run),
};

/** `Number(value)`. A numeral is a number already, but one with a written form, which this drops. */
export function numberOf(run: Runtime, value: Value): Value {
  if (value === null) return nullResult(run);
  return value instanceof Numeral ? multiply(run, value, 1) : toNumber(run, value);
}

export const unaryOperators: Record<string, (operand: Term) => Term> = {
  '!': (a) => (frame, run) => !isTruthy(a(frame, run)),
  '-': (a) => (frame, run) => multiply(run, a(frame, run), -1),
  '+': (a) => (frame, run) => numberOf(run, a(frame, run)),
  '~': (a) => binaryOperators['^']!(a, () => -1),
  typeof: (a) => (frame, run) => typeof unwrapped(a(frame, run)),
};

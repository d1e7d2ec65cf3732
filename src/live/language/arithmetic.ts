import Big from 'big.js';
import { fsum } from 'd3-array';
import { addDecimals, withoutNoise, withoutSumNoise } from '../../../registry/cells.js';
import { nullResult, reserveText, toNumber, toPrimitive, toText } from './coerce.js';
import { fail } from './outcome.js';
import { cost, Numeral, type Runtime, type Value } from './values.js';

/** From this size on, a float cannot hold an amount's cents, so numerals are computed digit by digit. */
const longFrom = 1e13;
const mostDigits = 64;

export const isLong = (value: Value): boolean =>
  value instanceof Numeral && Math.abs(value.value) >= longFrom;

export const isFiniteNumber = (value: Value): value is number | Numeral =>
  value instanceof Numeral || Number.isFinite(value);

const floatOf = (value: number | Numeral): number => (typeof value === 'number' ? value : value.value);

export function toBig(run: Runtime, value: number | Numeral): Big {
  run.spend(2 * cost.newKey);
  return new Big(`${typeof value === 'number' ? withoutNoise(value) : value.text}`);
}

function fromBig(run: Runtime, big: Big): number | Numeral {
  run.spend(10 * big.c.length);
  if (big.abs().lt(longFrom)) return big.toNumber();
  const text = big.toFixed();
  return text.length > mostDigits ? fail('A number has too many digits.') : new Numeral(text);
}

/** The remainder as decimals have it: `0.3 % 0.1` is 0. */
function remainder(a: number, b: number): number {
  if ((Number.isInteger(a) && Number.isInteger(b)) || !Number.isFinite(b)) return a % b;
  return Number.isInteger(withoutNoise(a / b)) && Math.abs(a / b) < 1e12
    ? 0
    : withoutSumNoise(a % b, Math.abs(a));
}

type Operation = (run: Runtime, left: Value, right: Value) => Value;

/** An operation on any two values. It gives `null` for `null`, and keeps a long numeral's digits by `exactly`. */
export function operation(
  compute: (a: number, b: number) => number,
  exactly?: 'plus' | 'minus' | 'times' | 'mod',
): Operation {
  return (run, left, right) => {
    if (left === null || right === null) return nullResult(run);
    const hasNumeral = left instanceof Numeral || right instanceof Numeral;
    if (!exactly || !hasNumeral || !isFiniteNumber(left) || !isFiniteNumber(right))
      return compute(toNumber(run, left), toNumber(run, right));
    const result = compute(floatOf(left), floatOf(right));
    if (!isLong(left) && !isLong(right) && !(Math.abs(result) >= longFrom)) return result;
    return fromBig(run, toBig(run, left)[exactly](toBig(run, right)));
  };
}

const addNumbers = operation(addDecimals, 'plus');
export const subtract = operation((a, b) => addDecimals(a, -b), 'minus');
export const multiply = operation((a, b) => a * b, 'times');
export const divide = operation((a, b) => a / b);
export const modulo = operation(remainder, 'mod');
export const power = operation((a, b) => a ** b);

/** Joins texts, and adds anything else. A numeral is text only beside text. */
export const add: Operation = (run, left, right) => {
  const a = left instanceof Numeral ? left : toPrimitive(run, left);
  const b = right instanceof Numeral ? right : toPrimitive(run, right);
  if (typeof a !== 'string' && typeof b !== 'string') return addNumbers(run, a, b);
  const first = toText(run, a);
  const second = toText(run, b);
  reserveText(run, first.length + second.length);
  return first + second;
};

/** The sum as decimals have it: 10.10, 20.20 and -30.30 come to 0. */
export function total(run: Runtime, values: readonly (number | Numeral)[]): number | Numeral {
  const hasNumeral = values.some((value) => typeof value !== 'number');
  const floats = hasNumeral ? values.map(floatOf) : (values as number[]);
  const size = floats.reduce((all, value) => all + Math.abs(value), 0);
  const sum = fsum(floats);
  if (!hasNumeral || size < longFrom) return withoutSumNoise(sum, size);
  return fromBig(
    run,
    values.reduce((big, value) => big.plus(toBig(run, value)), new Big(0)),
  );
}

/** Rounds to `digits` decimals as a spreadsheet does: a half goes away from zero, and 1.005 is a half. */
export function roundTo(run: Runtime, number: number, digits: number): number {
  const places = Math.trunc(digits);
  const scale = 10 ** Math.abs(places);
  const scaled = places < 0 ? Math.abs(number) / scale : Math.abs(number) * scale;
  if (scaled >= 1e15) return number;
  const nearHalf = Math.abs((scaled % 1) - 0.5) < 0.01;
  run.spend(nearHalf ? cost.newKey : cost.key);
  const whole = Math.sign(number) * Math.round(nearHalf ? withoutNoise(scaled) : scaled) + 0;
  return places < 0 ? whole * scale : whole / scale;
}

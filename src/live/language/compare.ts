import { blankCategory, isDecimal, withoutNoise } from '../../../registry/cells.js';
import { clockTime, readIso } from '../../data/clock.js';
import { isoTime } from '../../data/iso-time.js';
import { isFiniteNumber, isLong, toBig } from './arithmetic.js';
import { nullResult, toPrimitive } from './coerce.js';
import { inputUse } from './outcome.js';
import { timeZoneOf } from './run.js';
import { cost, isList, isScalar, Numeral, unwrapped, type Runtime, type Value } from './values.js';

/** Below, at or above zero, as `a` is to `b`. Binary noise does not count: `0.1 + 0.2` is `0.3`. */
export function compareNumbers(a: number, b: number): number {
  const difference = a - b;
  if (Math.abs(difference) > Math.abs(a) * 1e-14) return difference;
  return a === b ? 0 : withoutNoise(a) - withoutNoise(b);
}

const hyphen = 45;

/** A quick test for two texts that may be ISO times, and may name the same time in different words. */
const mayBeTimes = (a: string, b: string): boolean =>
  b.length > 6 && a.length > 6 && b.charCodeAt(4) === hyphen && (a.length !== b.length || a.length > 10);

/** A day or a month stands for all of its times, so `at <= '2026-03-31'` includes that evening. */
function compareTimes(run: Runtime, a: string, b: string): number {
  run.spend(cost.text);
  const length = Math.min(a.length, b.length);
  if (length <= 10) return compareCharacters(a.slice(0, length), b.slice(0, length));
  run.spend(cost.newKey);
  const [first, second] = [readIso(a), readIso(b)];
  if (!first || !second) return compareCharacters(a, b);
  if (first.isInstant === second.isInstant) return first.time - second.time;
  return clockTime(a, timeZoneOf(run)) - clockTime(b, timeZoneOf(run));
}

const compareCharacters = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

const areTimes = (a: string, b: string): boolean => mayBeTimes(a, b) && isoTime.test(a) && isoTime.test(b);

/** Text such as a chosen option, as the number that it writes. `'007'` is a code, and stays text. */
const asNumeral = (value: Value): Value =>
  typeof value === 'string' && isDecimal(value) && !/^0\d/.test(value) ? new Numeral(value) : value;

function compareNumerals(run: Runtime, a: number | Numeral, b: number | Numeral): number {
  return isLong(a) || isLong(b)
    ? toBig(run, a).cmp(toBig(run, b))
    : compareNumbers(unwrapped(a) as number, unwrapped(b) as number);
}

/** Below, at or above zero, as `left` is to `right`. NaN if they have no order: `null < 5` and `null > 5` are both false. */
export function compare(run: Runtime, left: Value, right: Value): number {
  if (typeof left === 'number' && typeof right === 'number') return compareNumbers(left, right);
  run.spend(2);
  if (left === null || right === null) return nullResult(run) ?? NaN;
  if (left instanceof Numeral || right instanceof Numeral) {
    const [a, b] = [asNumeral(left), asNumeral(right)];
    if (isFiniteNumber(a) && isFiniteNumber(b)) return compareNumerals(run, a, b);
  }
  const a = toPrimitive(run, unwrapped(left));
  const b = toPrimitive(run, unwrapped(right));
  if (typeof a !== 'string' || typeof b !== 'string') return compareNumbers(Number(a), Number(b));
  return areTimes(a, b) ? compareTimes(run, a, b) : compareCharacters(a, b);
}

/** `===`. An option is text even if it was made from a number, a boolean or `null`, and must still find its rows. */
export function isSame(run: Runtime, left: Value, right: Value): boolean {
  run.weigh(left);
  if (typeof left === 'string' && typeof right === 'string')
    return left === right || (areTimes(left, right) && compareTimes(run, left, right) === 0);
  return left === right || standsForSame(run, left, right);
}

function standsForSame(run: Runtime, left: Value, right: Value): boolean {
  if (typeof left === 'number' && typeof right === 'number') return compareNumbers(left, right) === 0;
  if (left === null || right === null) return (left ?? right) === blankCategory;
  if (left instanceof Numeral || right instanceof Numeral) {
    run.spend(cost.key);
    const [a, b] = [asNumeral(left), asNumeral(right)];
    return isFiniteNumber(a) && isFiniteNumber(b) && compareNumerals(run, a, b) === 0;
  }
  if (!(run.inputUse & inputUse.option) || !isScalar(left) || !isScalar(right)) return false;
  run.spend(cost.text);
  return `${left}` === `${right}`;
}

/** `==`. */
export function isAlike(run: Runtime, left: Value, right: Value): boolean {
  if (isSame(run, left, right)) return true;
  if (left == null || right == null || !(isScalar(left) || isScalar(right))) return left == right;
  return (
    !isLong(left) && !isLong(right) && toPrimitive(run, unwrapped(left)) == toPrimitive(run, unwrapped(right))
  );
}

/** What keys that are the same have in common, to look them up by. A list counts by its items. */
export function identityOf(run: Runtime, key: Value): Value {
  if (typeof key === 'number') return withoutNoise(key);
  if (key instanceof Numeral) return isLong(key) ? toBig(run, key).toFixed() : key.value;
  if (!isList(key)) return key;
  run.spend(cost.text * key.length);
  return JSON.stringify(key.map((part) => (isScalar(part) ? identityOf(run, part) : toPrimitive(run, part))));
}

import { withoutNoise } from '../../../registry/cells.js';
import type { NumberStyle } from '../../../registry/definition.js';
import { clockReader, dayLength, readIso } from '../../data/clock.js';
import { formatNumber, intlNumberFormat } from '../../data/format-number.js';
import { timeFormatter, type TimeStyle } from '../../data/format-time.js';
import { collatorOf } from '../../data/order.js';
import { keysOf, nullResult, toNumber, toPrimitive } from './coerce.js';
import { fail, noValue } from './outcome.js';
import { context, localeOf, timeZoneOf } from './run.js';
import { cost, dash, kindOf, Numeral, type Callable, type Runtime, type Value } from './values.js';

const paidFormats = new WeakMap<Runtime, Set<string>>();

/** Making an `Intl` object is slow. A run pays for each that it uses, even a kept one, or its cost would vary. */
function payForFormat(run: Runtime, key: string): void {
  const paid = paidFormats.get(run) ?? new Set();
  if (paid.has(key)) return;
  run.spend(paid.size < 4 ? 100 : 10_000);
  paidFormats.set(run, paid.add(key));
}

export function collator(run: Runtime, numeric: boolean): Intl.Collator {
  payForFormat(run, `collator ${numeric}`);
  return collatorOf(localeOf(run), numeric);
}

/** `toLocaleString`, with the options of `Intl.NumberFormat`. */
export function localeNumberText(
  run: Runtime,
  number: number,
  given: Record<string, Value>,
  locale = localeOf(run),
): string {
  if (!Number.isFinite(number)) noValue(`It would show ${number}.`);
  const options = Object.fromEntries(keysOf(run, given).map((key) => [key, toPrimitive(run, given[key])]));
  const key = locale + JSON.stringify(options);
  run.spend(3 * cost.newKey + key.length);
  payForFormat(run, key);
  return intlNumberFormat(locale, options).format(withoutNoise(number));
}

/** A value that is missing, as the average of no rows is, shows as a dash. `digits` is a count, or `'compact'`. */
function figure(run: Runtime, value: Value, digits: Value, style: NumberStyle): string {
  if (value === null || value === '') return dash;
  const number = value instanceof Numeral ? value.text : toNumber(run, value);
  if (!Number.isFinite(+number)) noValue(`It would show ${number}.`);
  if (digits === 'compact') style.compact = true;
  else if (digits != null) style.digits = toNumber(run, digits);
  if (Number.isNaN(style.digits)) noValue("Digits must be a number, or 'compact'.");
  run.spend(6 * cost.newKey);
  payForFormat(run, JSON.stringify(style));
  return formatNumber(number, style, localeOf(run));
}

function asIso(run: Runtime, value: Value): string {
  if (typeof value !== 'string' || !value)
    noValue(`It uses ${value === '' ? "''" : kindOf(value)} as a date.`);
  run.spend(cost.newKey);
  return readIso(value) ? value : fail(`"${value.slice(0, 40)}" is not an ISO date.`);
}

/** The days since 1970 of an ISO date, or of an instant in the answer's zone. A month counts as its first day. */
function dayNumber(run: Runtime, value: Value): number {
  const iso = asIso(run, value);
  const time = iso.length > 10 ? clockReader([iso], timeZoneOf(run))(iso) : Date.parse(iso);
  return Math.floor(time / dayLength);
}

const showing =
  (style: TimeStyle): Callable =>
  (run, value) => {
    if (value === null || value === '') return dash;
    // A time field gives a time with no day.
    const isClock = style === 'time' && typeof value === 'string' && /^\d\d:\d\d/.test(value);
    const iso = asIso(run, isClock ? `2000-01-01T${value}` : value);
    run.spend(3 * cost.newKey);
    payForFormat(run, 'time');
    return timeFormatter(style, { locale: localeOf(run), timeZone: timeZoneOf(run) }, [iso])(iso);
  };

/** As in SQL, a function of days gives `null` for `null`. */
const ofDays =
  (call: Callable): Callable =>
  (run, first, second) =>
    first === null || second === null ? nullResult(run) : call(run, first, second);

export const formatFunctions: Record<string, Callable> = {
  money: (run, value, currency, digits) =>
    typeof currency === 'string' && /^[a-z]{3}$/i.test(currency)
      ? figure(run, value, digits, { format: 'currency', currency })
      : noValue("money needs a currency, such as 'USD'."),
  percent: (run, value, digits) => figure(run, value, digits, { format: 'percent' }),
  number: (run, value, digits) => figure(run, value, digits, { format: 'number' }),
  date: showing('date'),
  time: showing('time'),
  dateTime: showing('datetime'),
  today: (run) => run.read(context.today),
  addDays: ofDays((run, iso, days) => {
    run.spend(cost.newKey);
    const date = new Date((dayNumber(run, iso) + Math.trunc(withoutNoise(toNumber(run, days)))) * dayLength);
    const year = date.getUTCFullYear();
    return year >= 0 && year <= 9999 ? date.toISOString().slice(0, 10) : noValue('addDays gives no date.');
  }),
  daysBetween: ofDays((run, from, to) => dayNumber(run, to) - dayNumber(run, from)),
  weekday: ofDays((run, iso) => new Date(dayNumber(run, iso) * dayLength).getUTCDay()),
};

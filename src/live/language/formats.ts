import { fail, noValue } from './outcome.js';
import { context, type Run } from './run.js';
import {
  cost,
  dash,
  keysOf,
  kindOf,
  toNumber,
  toPrimitive,
  toText,
  withoutNoise,
  type Callable,
  type Value,
} from './values.js';

const mostFormatters = 100;
const formatters = new Map<string, unknown>();
const made = new WeakMap<Run, Set<string>>();

/** Making an `Intl` object is slow, so each is kept. A run pays for it even so, or its cost would vary. */
function formatter<T>(run: Run, key: string, create: () => T): T {
  const paid = made.get(run) ?? new Set();
  if (!paid.has(key)) {
    run.spend(paid.size < 4 ? 100 : 10_000);
    made.set(run, paid.add(key));
  }
  if (!formatters.has(key)) {
    if (formatters.size >= mostFormatters) formatters.clear();
    formatters.set(key, create());
  }
  return formatters.get(key) as T;
}

const localeOf = (run: Run): string => run.read(context.locale) as string;

export function collator(run: Run, numeric: boolean): Intl.Collator {
  const locale = localeOf(run);
  return formatter(run, `collator ${locale} ${numeric}`, () => new Intl.Collator(locale, { numeric }));
}

export function formatNumber(
  run: Run,
  number: number,
  given: Record<string, Value>,
  locale = localeOf(run),
): string {
  if (!Number.isFinite(number)) noValue(`It would show ${number}.`);
  const options = Object.fromEntries(keysOf(run, given).map((key) => [key, toPrimitive(run, given[key])]));
  const key = `number ${locale} ${JSON.stringify(options)}`;
  run.spend(3 * cost.newKey + key.length);
  return formatter(run, key, () => new Intl.NumberFormat(locale, options)).format(number);
}

/** A value that is missing, as the average of no rows is, shows as a dash. */
function figure(run: Run, value: Value, digits: Value, options: Record<string, Value>): string {
  if (value === null || value === '') return dash;
  const fixed = digits == null ? {} : { minimumFractionDigits: digits, maximumFractionDigits: digits };
  // What rounds to zero has no sign.
  return formatNumber(run, withoutNoise(toNumber(run, value)), {
    ...options,
    ...fixed,
    signDisplay: 'negative',
  });
}

const dayLength = 86_400_000;

/** The start of the day, in UTC, that an ISO date or time is written with. A month counts as its first day. */
function timeOf(run: Run, value: Value): number {
  if (typeof value !== 'string' || !value)
    noValue(`It uses ${value === '' ? "''" : kindOf(value)} as a date.`);
  run.spend(cost.newKey);
  const [, month, day = '01'] = /^(\d{4}-\d\d)(?:-(\d\d)(?!\d)|$)/.exec(value) ?? [];
  const date = new Date(`${month}-${day}T00:00Z`);
  return month && date.getUTCDate() === +day ? +date : fail(`"${value.slice(0, 40)}" is not an ISO date.`);
}

export const formatFunctions: Record<string, Callable> = {
  money: (run, value, currency, digits) =>
    typeof currency === 'string'
      ? figure(run, value, digits, { style: 'currency', currency })
      : noValue("money needs a currency, such as 'USD'."),
  percent: (run, value, digits) => figure(run, value, digits, { style: 'percent' }),
  number: (run, value, digits) => figure(run, value, digits, {}),
  date(run, iso) {
    if (iso === null || iso === '') return dash;
    const time = timeOf(run, iso);
    const locale = localeOf(run);
    const isMonth = toText(run, iso).length === 7;
    const style = isMonth
      ? ({ year: 'numeric', month: 'short' } as const)
      : ({ dateStyle: 'medium' } as const);
    const create = (): Intl.DateTimeFormat => new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' });
    run.spend(3 * cost.newKey);
    return formatter(run, `date ${locale} ${isMonth}`, create).format(time);
  },
  today: (run) => run.read(context.today),
  addDays(run, iso, days) {
    run.spend(cost.newKey);
    const date = new Date(timeOf(run, iso) + Math.trunc(toNumber(run, days)) * dayLength);
    const year = date.getUTCFullYear();
    return year >= 0 && year <= 9999 ? date.toISOString().slice(0, 10) : noValue('addDays gives no date.');
  },
  daysBetween: (run, from, to) => (timeOf(run, to) - timeOf(run, from)) / dayLength,
  weekday: (run, iso) => new Date(timeOf(run, iso)).getUTCDay(),
};

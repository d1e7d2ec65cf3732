// A time is kept as what the reader's clock shows, counted as if that were UTC.

import { utcTicks } from 'd3-time';
import type { Span, ValueAxis } from './scales.js';

const isoDate = /^(\d{4}-\d\d(?:-\d\d)?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;
const dayLength = 86_400_000;

/** An ISO date or time, or NaN. As in a table, a moment with an offset moves to the reader's time zone. */
function readTime(label: string, local: boolean): number {
  const [, date = '', time, offset] = isoDate.exec(label) ?? [];
  const moment = new Date(time ? `${date}T${time}${offset?.replace(/(\d\d)(\d\d)$/, '$1:$2') ?? 'Z'}` : date);
  return +moment - (offset && local ? moment.getTimezoneOffset() * 60_000 : 0);
}

/** Makes a reader of these labels. A database gives days as midnights in UTC, and those stay the days that they are. */
export function timeReader(labels: readonly string[]): (label: string) => number {
  const local = !labels.every((label) => /T00:00[:.0]*Z$/.test(label));
  return (label) => readTime(label, local);
}

/** Writes any of `times` in just enough detail to tell it from the others. `full` adds the day and the year. */
export function timeFormatter(
  times: readonly number[],
  locale: string,
  full = false,
): (time: number) => string {
  const allOn = (length: number): boolean => times.every((time) => time % length === 0);
  const differ = (part: (time: number) => number): boolean =>
    times.some((time) => part(time) !== part(times[0]!));
  const timed = !allOn(dayLength);
  const months = !timed && times.length > 1 && times.every((time) => new Date(time).getUTCDate() === 1);
  const years = months && times.every((time) => !new Date(time).getUTCMonth());
  const dated = differ((time) => Math.floor(time / dayLength));
  const withYear = full || months || (!timed && differ((time) => new Date(time).getUTCFullYear()));
  const formatOf = (options: Intl.DateTimeFormatOptions): ((time: number) => string) =>
    new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options }).format;
  const day = formatOf({
    year: withYear ? 'numeric' : undefined,
    month: years ? undefined : 'short',
    day: months ? undefined : 'numeric',
  });
  if (!timed) return day;
  const clock = formatOf({
    hour: 'numeric',
    minute: allOn(3_600_000) ? undefined : '2-digit',
    second: allOn(60_000) ? undefined : '2-digit',
  });
  return (time) =>
    full ? `${day(time)} ${clock(time)}` : dated ? `${clock(time)}\n${day(time)}` : clock(time);
}

/** About `count` ticks on round times. */
export function timeTicks(domain: Span, count: number, locale: string): ValueAxis {
  const times = utcTicks(new Date(domain[0]), new Date(domain[1]), Math.max(3, count)).map(Number);
  const write = timeFormatter(times, locale);
  return { domain, ticks: times.map((value) => ({ value, text: write(value) })) };
}

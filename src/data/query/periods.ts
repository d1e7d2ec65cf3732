import { dayLength, readIso } from '../clock.js';
import type { Period } from './query.js';

const isoDay = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** From 0 for Sunday. */
export const weekdayOf = (day: string): number => new Date(day).getUTCDay();

/** The label of the period that holds an ISO day. Labels of one period sort as text. */
export function periodOf(day: string, period: Period): string {
  if (period === 'week') return isoDay(Date.parse(day) - ((weekdayOf(day) + 6) % 7) * dayLength);
  if (period === 'quarter') return `${day.slice(0, 4)}-Q${Math.ceil(+day.slice(5, 7) / 3)}`;
  return day.slice(0, { day: 10, month: 7, year: 4 }[period]);
}

/** The period that `label` is written as. */
export function periodOfLabel(label: string): Period | undefined {
  if (/^\d{4}(-Q[1-4])?$/.test(label)) return label.length === 4 ? 'year' : 'quarter';
  return label.length <= 10 && readIso(label) ? (label.length === 7 ? 'month' : 'day') : undefined;
}

/** The ISO day on which a period starts. */
export function firstDayOf(label: string): string {
  const [, year, quarter] = /^(\d{4})-Q(\d)$/.exec(label) ?? [];
  return year ? `${year}-${`${3 * +quarter! - 2}`.padStart(2, '0')}-01` : isoDay(Date.parse(label));
}

/** The label of the period after `label`. */
export function nextPeriod(label: string, period: Period): string {
  const longest = { day: 1, week: 7, month: 31, quarter: 92, year: 366 }[period];
  return periodOf(isoDay(Date.parse(firstDayOf(label)) + longest * dayLength), period);
}

import { dayLength, readIso } from './clock.js';

const clock =
  /T?(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]\.?m\b\.?)? ?(?:z|utc|gmt)?(?:([+-]\d\d?):?(\d\d)?$)?|\b(\d{1,2}) ?([ap])m\b/i;
const zoneName = /(?<=[\dMm.]) \(?([A-Z]{1,4}T)\)?$/;
/** Hours ahead of UTC. A zone that is not here is read as UTC. */
// prettier-ignore
const zones: Record<string, number> = {
  HST: -10, PST: -8, PT: -8, PDT: -7, MST: -7, MT: -7, MDT: -6, CST: -6, CT: -6, CDT: -5, EST: -5, ET: -5, EDT: -4,
  BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, IST: 5.5, SGT: 8, HKT: 8, JST: 9, KST: 9, AEST: 10, AEDT: 11,
};
const monthAndNumber = /^\p{L}+\.?[-/](\d\d)$/u;
const yearFirst = /^(\d{4}) ?[-/.年년] ?(\d{1,2})(?: ?[-/.月월] ?(?:(\d{1,2})[日일.]?)?)?$/;
const yearLast = /^(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)$/;
const quarter = /^(?:(?:fy)?(\d{4})[- ]?q([1-4])|q([1-4])[- ](?:fy)?'?(\d{4}|\d\d))$/;
const duration = /^(?:(\d+):)?(\d+):(\d\d(?:\.\d+)?)$/;
/** `2019`, `2019-2021` or the season `2019-20`. */
const years = /^([12]\d{3})(?: ?[-/] ?(?:\d\d|\d{4}))?$/;
/** What stands around a date without changing it, as in `Since 2019`, `Mar 3 (est.)` and `2020 - present`. */
const remarks =
  /^(?:~|ca?\. |[Ee]st\. |[Ss]ince |[Ff]rom |[Bb]y )|(?: ?\([^)]*[a-z][^)]*\)|\*+| ?[-—] ?(?:[Pp]resent|[Nn]ow|[Oo]ngoing))$/g;
/** Words that may stand in a date, as in `2nd of May`. */
const filler = /^(st|nd|rd|th|of|de|del|at|um|à|er|г)$/;

const fullYear = (year: number): number => (year > 99 ? year : year + (year < 70 ? 2000 : 1900));
const dateOf = (year: number, month: number, date = 1): number =>
  month >= 1 && month <= 12 && date >= 1 && date <= 31 ? Date.UTC(year, month - 1, date) : NaN;

const namesByLocale = new Map<string, Map<string, number>>();

/** The names of months or weekdays, long and short, in English and in `locale`. Each maps to its place from 1. */
function names(locale: string, part: 'month' | 'weekday'): Map<string, number> {
  const known = namesByLocale.get(part + locale);
  if (known) return known;
  const found = new Map<string, number>(part === 'month' ? [['sept', 9]] : []);
  namesByLocale.set(part + locale, found);
  for (const language of ['en', locale]) {
    // Some languages spell a month differently beside a day.
    for (const options of [{ [part]: 'long' }, { [part]: 'short' }].flatMap((alone) => [
      alone,
      { ...alone, day: 'numeric' as const },
    ])) {
      const format = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC', calendar: 'gregory' });
      for (let at = 1; at <= (part === 'month' ? 12 : 7); at++) {
        // 1 January 2024 was a Monday.
        const parts = format.formatToParts(part === 'month' ? dateOf(2024, at) : dateOf(2024, 1, at));
        const name = parts.find(({ type }) => type === part)?.value ?? '';
        found.set(name.toLowerCase().replace(/\.$/, ''), at);
      }
    }
  }
  return found;
}

/** Whether `03/04/2025` is in April: by what the column's cells prove, else by the locale. */
function isDayFirst(texts: readonly string[], locale: string): boolean {
  for (const text of texts) {
    const [, first = 0, mark, second = 0] = /^(\d\d?)([-/.])(\d\d?)\2/.exec(text) ?? [];
    if (+second > 12) return false;
    if (+first > 12 || mark === '.') return true;
  }
  // Asking Intl is slow, and most columns have no such date.
  if (!texts.some((text) => /^\d\d?[-/.]\d\d?[-/.]/.test(text))) return false;
  const types = new Intl.DateTimeFormat(locale).formatToParts(0).map(({ type }) => type);
  return types.indexOf('day') < types.indexOf('month');
}

/** `Dec-25` is a month of 2025, as spreadsheets write it, unless the column's numbers range as days do. */
function endsInYear(texts: readonly string[]): boolean {
  const numbers = texts.flatMap((text) => monthAndNumber.exec(text)?.slice(1).map(Number) ?? []);
  return Math.max(...numbers) - Math.min(...numbers) <= 10 || numbers.some((number) => number > 31);
}

/** Beside `1:05:30`, `3:45` is minutes and seconds. Times of day are written as `09:30`, or with AM and PM. */
function areDurations(texts: readonly string[]): boolean {
  const times = texts.filter((text) => duration.test(text));
  const hasSeconds = times.some((text) => /:.*[:.]/.test(text));
  const isTimeOfDay = (text: string): boolean => /^([01]\d|2[0-3]):/.test(text);
  return times.some((text) => parseInt(text) > 24) || (hasSeconds && !times.every(isTimeOfDay));
}

/** The two ends of `Mar 28 - Apr 2` or `Jul 2-4`. One hyphen in one word, as in `Dec-25`, is no range. */
function splitRange(text: string): string[] {
  const spaced = text.split(/ (?:-|to|bis|~) | ?[—至～] ?/);
  const isOneDate = /^[^ :]*\d[^ :]*$|(gmt|utc)-/i.test(text) && !/\d[ap]m$/i.test(text);
  return spaced.length > 1 || isOneDate ? spaced : text.split('-');
}

/**
 * Makes a reader of one column's dates and times as people write them. It gives a number that orders them,
 * or NaN. A range gives its start. `Date.parse` would take "Item 12" for a date, and knows no language but English.
 */
export function dateReader(sample: readonly string[], locale: string): (text: string) => number {
  const dayFirst = isDayFirst(sample, locale);
  const shortYears = endsInYear(sample);
  let months: Map<string, number> | undefined;
  let weekdays: Map<string, number> | undefined;

  function readWords(text: string): number {
    months ??= names(locale, 'month');
    weekdays ??= names(locale, 'weekday');
    const words = text.match(/[\p{L}\p{M}]+/gu) ?? [];
    const numbers = (text.match(/\d+/g) ?? []).map(Number);
    if (!words.every((word) => months!.has(word) || weekdays!.has(word) || filler.test(word))) return NaN;
    const month = months.get(words.findLast((word) => months!.has(word)) ?? '');
    if (!month) return numbers.length ? NaN : (weekdays.get(words[0] ?? '') ?? NaN) * dayLength;
    const isYear = /'\d/.test(text) || (shortYears && monthAndNumber.test(text));
    const year = numbers.find((number) => number > 31) ?? numbers[1] ?? (isYear ? numbers.pop() : undefined);
    const date = numbers.find((number) => number <= 31);
    return dateOf(fullYear(year ?? 2000), month, date);
  }

  function readDay(text: string): number {
    let match = yearFirst.exec(text);
    // `2024.5` is a number.
    if (match) return !match[3] && text[4] === '.' ? NaN : dateOf(+match[1]!, +match[2]!, +(match[3] ?? 1));
    if ((match = yearLast.exec(text))) {
      // `1.2.10` is a version.
      if (match[2] === '.' && text.length < 8) return NaN;
      return dateOf(fullYear(+match[4]!), +match[dayFirst ? 3 : 1]!, +match[dayFirst ? 1 : 3]!);
    }
    if ((match = /^(\d\d?)\/(\d{4})$/.exec(text))) return dateOf(+match[2]!, +match[1]!);
    if ((match = quarter.exec(text)))
      return dateOf(fullYear(+(match[1] ?? match[4])!), 3 * +(match[2] ?? match[3])! - 2);
    return /\p{L}/u.test(text) ? readWords(text) : NaN;
  }

  function readMoment(written: string): number {
    const [suffix = '', zone = ''] = (written.includes('T') && zoneName.exec(written)) || [];
    const text = written.slice(0, written.length - suffix.length);
    const time = clock.exec(text);
    if (!time) return readDay(written.toLowerCase());
    const [
      found,
      hours = time[7]!,
      minutes = 0,
      seconds = 0,
      half = time[8],
      offsetHours = '0',
      offsetMinutes = 0,
    ] = time;
    const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
    const offset = (zones[zone] ?? +offsetHours) * 60 + (offsetHours[0] === '-' ? -1 : 1) * +offsetMinutes;
    const date = text
      .replace(found, ' ')
      .replace(/[, ]+$/, '')
      .trim()
      .toLowerCase();
    return (date ? readDay(date) : 0) + ((hour * 60 + +minutes - offset) * 60 + +seconds) * 1000;
  }

  /** The start of a range often leaves to its end the month, the year, or AM and PM. */
  function readStart(start: string, end: string): number {
    const latest = readMoment(end);
    const [half] = /[ap]\.?m\b/i.exec(end) ?? [];
    if (half && /(^|[:\s])\d\d?$/.test(start) && (start.includes(':') || !/\p{L}/u.test(start))) {
      const same = readMoment(`${start} ${half}`);
      // `11-1 PM` starts in the morning.
      return same % dayLength <= latest % dayLength
        ? same
        : readMoment(`${start} ${/p/i.test(half) ? 'am' : 'pm'}`);
    }
    if (/^\d\d?\.?$/.test(start)) return /\p{L}/u.test(end) ? readMoment(end.replace(/^\d+\.?/, start)) : NaN;
    const year = /\d{4}/.test(start) ? undefined : /\d{4}/.exec(end)?.[0];
    if (!year) return readMoment(start);
    const sameYear = readMoment(`${start} ${year}`);
    // `Dec 28 - Jan 2, 2025` starts in 2024. The end of `Jul 2-4, 2025` is no date.
    return sameYear > latest ? readMoment(`${start} ${+year - 1}`) : sameYear;
  }

  function read(text: string): number {
    const [start = '', end, more] = splitRange(text);
    return end && !more ? readStart(start.trim(), end.trim()) : readMoment(text);
  }

  const durations = areDurations(sample);
  // Alone, years are numbers.
  const yearsAreDates = sample.some(
    (text) => !years.test(text) && /\d{4}/.test(text) && !isNaN(read(text.replace(remarks, ''))),
  );

  return (written) => {
    const iso = readIso(written);
    if (iso) return iso.time;
    const text = written.replace(remarks, '');
    const [, hours = 0, minutes, seconds = 0] = (durations && duration.exec(text)) || [];
    if (minutes) return ((+hours * 60 + +minutes) * 60 + +seconds) * 1000;
    const [, year] = years.exec(text) ?? [];
    const time = read(text);
    return isNaN(time) && year && (yearsAreDates || /^\d{4}-\d\d$/.test(text)) ? dateOf(+year, 1) : time;
  };
}

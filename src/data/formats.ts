import { asWritten, type Header } from '../../registry/blocks/table.js';
import type { Cell } from '../../registry/definition.js';

export type Show = (cell: Cell | undefined, column: number) => string;

type Format = (text: string) => string | undefined;

const plainNumber = /^-?\d{1,40}(\.\d{1,20})?(e[+-]?\d{1,2})?$/i;
const isoDate = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

function numberFormat(locale: string, options: Intl.NumberFormatOptions): Format {
  const { format } = new Intl.NumberFormat(locale, options);
  // Intl keeps every digit of a number that it is given as text.
  return (text) => (plainNumber.test(text) ? format(text as `${number}`) : undefined);
}

function currencyFormat(locale: string, currency = ''): Format {
  const known = /^[a-z]{3}$/i.test(currency);
  const options = known ? ({ style: 'currency', currency } as const) : { minimumFractionDigits: 2 };
  const usual = numberFormat(locale, options);
  // A unit price such as 0.0004 must not read as nothing.
  const small = numberFormat(locale, { ...options, maximumSignificantDigits: 3 });
  return (text) => (+text && Math.abs(+text) < 0.01 ? small : usual)(text);
}

const dayLength = 86_400_000;

/** A filter formats every row, and Intl is slow, so each day and each time of day is worked out once. */
function cachedFormat(locale: string, options: Intl.DateTimeFormatOptions): (time: number) => string {
  const { format } = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  const texts = new Map<number, string>();
  return (time) => texts.get(time) ?? texts.set(time, format(time)).get(time)!;
}

/** A moment with an offset is shown in the reader's time zone. A date, or a time without one, stays as it is. */
function dateFormat(locale: string, withTime: boolean): Format {
  const day = cachedFormat(locale, { dateStyle: 'medium' });
  const clock = cachedFormat(locale, { timeStyle: 'short' });
  return (text) => {
    const [, date = '', time, offset] = isoDate.exec(text) ?? [];
    const timed = withTime && time;
    const moment = new Date(
      timed ? `${date}T${time}${offset?.replace(/(\d\d)(\d\d)$/, '$1:$2') ?? 'Z'}` : date,
    );
    // Some browsers read 30 February as a day in March.
    if (isNaN(+moment) || (+date.slice(8) > 28 && new Date(date).getUTCDate() < 28)) return undefined;
    if (!timed) return day(+moment);
    const minute = (Math.floor(+moment / 60_000) - (offset ? moment.getTimezoneOffset() : 0)) * 60_000;
    const midnight = Math.floor(minute / dayLength) * dayLength;
    return `${day(midnight)} ${clock(minute - midnight)}`;
  };
}

function formatFor(header: Header | undefined, locale: string): Format | undefined {
  if (!header || typeof header !== 'object') return undefined;
  switch (header.format) {
    case 'number':
      return numberFormat(locale, { maximumFractionDigits: 20 });
    case 'percent':
      return numberFormat(locale, { style: 'percent', maximumFractionDigits: 2 });
    case 'currency':
      return currencyFormat(locale, header.currency);
    case 'date':
    case 'datetime':
      return dateFormat(locale, header.format === 'datetime');
    default:
      return undefined;
  }
}

const made = new WeakMap<Header[], { locale: string; show: Show }>();

/** Shows each cell in its column's declared format. A cell that does not fit the format stays as written. */
export function formatter(headers: Header[], locale: string): Show {
  const last = made.get(headers);
  if (last?.locale === locale) return last.show;
  const formats = new Map<number, Format | undefined>();
  const show: Show = (cell, column) => {
    if (!formats.has(column)) formats.set(column, formatFor(headers[column], locale));
    // Arithmetic leaves noise in a number's last digits, as in 0.1 + 0.2.
    const format = formats.get(column);
    const noisy = format && typeof cell === 'number' && !Number.isInteger(cell);
    const text = asWritten(noisy ? +cell.toPrecision(15) : cell);
    return format?.(text) ?? text;
  };
  made.set(headers, { locale, show });
  return show;
}

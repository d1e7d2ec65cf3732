import { asWritten, type Header, type Show } from './columns.js';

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

/** A moment with an offset is shown in the reader's time zone. A date, or a time without one, stays as it is. */
function dateFormat(locale: string, withTime: boolean): Format {
  const formatIn = (options: Intl.DateTimeFormatOptions): ((time: number) => string) =>
    new Intl.DateTimeFormat(locale, { dateStyle: 'medium', ...options }).format;
  const day = formatIn({ timeZone: 'UTC' });
  const wallClock = formatIn({ timeStyle: 'short', timeZone: 'UTC' });
  const local = formatIn({ timeStyle: 'short' });
  return (text) => {
    const [, date = '', time, offset] = isoDate.exec(text) ?? [];
    const midnight = Date.parse(date);
    // Some browsers read 30 February as a day in March.
    if (new Date(midnight).getUTCDate() !== +date.slice(8)) return undefined;
    if (!withTime || !time) return day(midnight);
    const moment = Date.parse(`${date}T${time}${offset?.replace(/(\d\d)(\d\d)$/, '$1:$2') ?? 'Z'}`);
    return isNaN(moment) ? undefined : (offset ? local : wallClock)(moment);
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

import { formatNumber } from '../../../src/data/format-number.js';

/** A stat's value in the pieces that are drawn. */
export interface Headline {
  figure: string;
  /** Words after the figure, such as "months", which are drawn smaller. */
  unit?: string | undefined;
  /** The value in full, if `figure` is short for it. */
  exact?: string;
}

/** One number of at least a million, written with separators. */
const longNumber = /^(\D{0,6})(\d{1,3}(?:[,.'’\s]\d{3}){2,})([.,]\d{1,2})?(\D{0,24})$/;
const ipAddress = /^(\d{1,3}\.){3}\d{1,3}$/;
const figureAndUnit =
  /^([^\s*_~`]{0,4}\d[^\s*_~`]{0,20})( (?:(?!k$|m$|b$|[ap]m$)\p{L}[\p{L} /]{0,20}|(?:of|\/) [^\s*_~`]{1,12}|\([^*_~`]{1,20}\)))$/iu;
/** `$4,120,000` still reads at a glance. */
const longestExact = 10;

function shorten(value: string, locale: string): string | undefined {
  const [, before, digits, fraction = '', after] = longNumber.exec(value) ?? [];
  if (!digits || `${before}${digits}${fraction}`.length <= longestExact || ipAddress.test(value))
    return undefined;
  const amount = digits.replace(/\D/g, '');
  // Separators that the reader's language would not use may belong to a telephone number or an id.
  if (formatNumber(amount, {}, locale).replace(/\s/g, ' ') !== digits.replace(/\s/g, ' ')) return undefined;
  return before + formatNumber(amount, { compact: true }, locale) + after;
}

export function headlineOf(value: string, locale: string): Headline {
  const short = shorten(value, locale);
  const [, figure = short ?? value, unit] = figureAndUnit.exec(short ?? value) ?? [];
  return { figure, unit, ...(short && { exact: value }) };
}

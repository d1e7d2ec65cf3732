import { decimalMarkOf, plainText } from './read-number.js';

/** Digits that are grouped in threes, or as in India, by one of the marks in use. */
const groupedDigits = /^[1-9]\d{0,2}(?:([.,' ])\d{2,3}(?=\1))*[.,' ]\d{3}$/;

/**
 * The number that a reader has typed in the page's language, as JavaScript writes it: under `de`, "1.234,50" gives
 * "1234.50". The other decimal mark is taken too where it cannot be a group separator, as in "12.50". Nothing for
 * text that is no number.
 */
export function readTypedNumber(typed: string, locale: string): string | undefined {
  const [, sign, digits = '', exponent = ''] =
    /^([-+]?) ?([\d.,' ]+)(e[-+]?\d+)?$/i.exec(plainText(typed)) ?? [];
  const own = decimalMarkOf(locale);
  for (const mark of [own, own === ',' ? '.' : ',']) {
    const [whole = '', fraction = '', ...more] = digits.split(mark);
    const fits = !more.length && /^\d*$/.test(fraction) && (/^\d*$/.test(whole) || groupedDigits.test(whole));
    if (fits && whole + fraction)
      return `${sign === '-' ? sign : ''}${whole.replace(/\D/g, '') || 0}${fraction && `.${fraction}`}${exponent}`;
  }
  return undefined;
}

/** A number as the reader would type it in the page's language, with no separators: under `de`, 1234.5 is "1234,5". */
export const typedNumberText = (value: number | string, locale: string): string =>
  `${value}`.replace('.', decimalMarkOf(locale));

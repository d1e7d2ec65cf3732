import { readIso } from '../../../data/clock.js';
import { dateReader } from '../../../data/read-date.js';
import { plainText } from '../../../data/read-number.js';

export type DateOrder = 'dayFirst' | 'monthFirst';

const clock = String.raw`(?:,? \d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?$`;
const yearLast = new RegExp(String.raw`^(\d\d?)([-/.])(\d\d?)\2(?:\d{4}|\d\d)${clock}`, 'i');
const yearFirst = String.raw`\d{4}[-/.年]\d\d?[-/.月]\d\d?日?`;
const withName = String.raw`\d\d?\.?[- ]\p{L}{3,9}\.?[- ](?:\d{4}|\d\d)|\p{L}{3,9}\.? \d\d?,? \d{4}`;
const otherForms = new RegExp(`^(?:${yearFirst}|${withName})${clock}`, 'iu');

// A reader takes its order from a sample.
const readers = { dayFirst: dateReader(['31/01/2000'], 'en'), monthFirst: dateReader(['01/31/2000'], 'en') };

/** The order that `text` proves, `either` for `03/04/2025`, and nothing if the order does not matter. */
export function orderOf(text: string): DateOrder | 'either' | undefined {
  const [, first, mark, second] = yearLast.exec(text) ?? [];
  if (!mark || +first! === +second!) return undefined;
  return +second! > 12 ? 'monthFirst' : +first! > 12 || mark === '.' ? 'dayFirst' : 'either';
}

/** A whole day, perhaps with a time, as ISO text. Nothing for any other text, such as a month alone or 31 February. */
export function toIsoDate(written: string, order: DateOrder): string | undefined {
  if (written.length < 6 || written.length > 40) return undefined;
  if (written.length >= 10 && readIso(written)) return written;
  const text = plainText(written);
  if (!yearLast.test(text) && !otherForms.test(text)) return undefined;
  const iso = new Date(readers[order](text)).toJSON() as string | null;
  const numbers = text
    .replace(/\d\d?:.*/, '')
    .match(/\d+/g)!
    .map(Number);
  return iso && numbers.includes(+iso.slice(8, 10)) ? iso.slice(0, text.includes(':') ? 19 : 10) : undefined;
}

import { formatTime } from '../../../src/data/format-time.js';
import { typedNumberText } from '../../../src/data/typed-number.js';

/** A field's number, date or time as the page's language writes it. A number is not grouped: it is shown as it is typed. */
export function localText(value: number | string, locale: string): string {
  const text = `${value}`;
  if (Number.isFinite(Number(text))) return typedNumberText(text, locale);
  const isTime = !text.includes('-');
  return formatTime(isTime ? `2000-01-01T${text}` : text, isTime ? 'time' : 'datetime', { locale }) ?? text;
}

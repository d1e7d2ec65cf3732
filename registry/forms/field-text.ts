import { kindNameOf, optionsOf, type Entered, type Field } from './field-kinds.js';
import { isMoment } from './field-limits.js';

/** A date, a time or both, as `locale` writes it. */
export function momentText(iso: string, locale: string): string {
  const [hasDate, hasTime] = [iso.includes('-'), iso.includes(':')];
  const moment = new Date(`${hasDate ? '' : '2000-01-01T'}${iso}${hasTime ? '' : 'T00:00'}Z`);
  if (Number.isNaN(+moment)) return iso;
  return moment.toLocaleString(locale, {
    timeZone: 'UTC',
    dateStyle: hasDate ? 'medium' : undefined,
    timeStyle: hasTime ? 'short' : undefined,
  });
}

interface TextOptions {
  /** Without it, dates stay in ISO form. */
  locale?: string;
  /** Takes the marks from an option's label. */
  plain?(label: string): string;
}

/** What a field holds, in the words that its reader saw. */
export function enteredText(field: Field, entered: Entered, { locale, plain }: TextOptions = {}): string {
  if (typeof entered === 'boolean') return entered ? '✓' : '✗';
  const options = optionsOf(field);
  const values = new Set([entered].flat());
  const labels = options.filter(({ value }) => values.has(value)).map(({ label }) => plain?.(label) ?? label);
  const text = labels.join(', ') || `${entered}`;
  if (!text) return '';
  if (isMoment(field)) return locale ? momentText(text, locale) : text.replace('T', ' ');
  if (kindNameOf(field) === 'rating') return `${text}/${options.at(-1)!.value}`;
  return field.unit ? `${text} ${field.unit}` : text;
}

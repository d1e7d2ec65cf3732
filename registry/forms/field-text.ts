import { withUnit } from '../with-unit.js';
import { kindNameOf, optionsOf, type Entered, type Field } from './field-kinds.js';
import { isMoment } from './field-limits.js';

interface TextOptions {
  /** Writes a number, a date or a time in the page's language. Without it, dates stay in ISO form. */
  localize?(text: string): string;
  /** Takes the marks from an option's label. */
  plain?(label: string): string;
}

/** What a field holds, in the words that its reader saw. */
export function enteredText(field: Field, entered: Entered, { localize, plain }: TextOptions = {}): string {
  if (typeof entered === 'boolean') return entered ? '✓' : '✗';
  const options = optionsOf(field);
  const values = new Set([entered].flat());
  const labels = options.filter(({ value }) => values.has(value)).map(({ label }) => plain?.(label) ?? label);
  const text = labels.join(', ') || `${entered}`;
  if (!text) return '';
  if (isMoment(field)) return localize?.(text) ?? text.replace('T', ' ');
  if (kindNameOf(field) === 'rating') return `${text}/${options.at(-1)!.value}`;
  const isNumber = /^(number|slider)$/.test(kindNameOf(field));
  return withUnit((isNumber && localize?.(text)) || text, field.unit);
}

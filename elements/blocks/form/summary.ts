import { clip } from '../../../registry/clip.js';
import type { Entered, Field } from '../../../registry/forms/field-kinds.js';
import { enteredText } from '../../../registry/forms/field-text.js';
import type { BlockElement } from '../../base/block-element.js';
import { withoutMarks } from '../../markdown/inline.js';
import { localText } from '../../shared/fields/local-text.js';

const mostLines = 8;
const longestPart = 80;

const shortened = (text: string): string => clip(text, longestPart);

/** The heading, and a line for each of the first fields that hold anything. What was typed stays as it is. */
export function summaryOf(host: BlockElement, heading: string, entries: [Field, Entered][]): string {
  const plain = (text: string): string => withoutMarks(host, text);
  const localize = (text: string): string => localText(text, host.environment.locale);
  const lines = entries.flatMap(([field, entered]) => {
    const text = enteredText(field, entered, { localize, plain });
    const label = shortened(plain(field.label));
    return text ? `${label}${/[.!?:。！？：؟]$/.test(label) ? '' : ':'} ${shortened(text)}` : [];
  });
  const more = lines.length > mostLines ? ['…'] : [];
  return [shortened(plain(heading)), ...lines.slice(0, mostLines), ...more].join('\n');
}

import {
  enteredIn,
  isUnreadable,
  kindNameOf,
  valueOfField,
  type Field,
  type FieldKindName,
} from '../../../registry/forms/field-kinds.js';
import { breachOf, type Breach } from '../../../registry/forms/field-limits.js';
import { matchesPattern } from '../../../registry/forms/pattern.js';
import type { BlockElement } from '../../base/block-element.js';
import { formStrings } from './fields.strings.js';
import { localText } from './local-text.js';

type Key = keyof typeof formStrings;

const rangePhrases: Record<
  Exclude<Breach['of'], 'integer' | 'shape' | 'pattern'>,
  [between: Key, atLeast: Key, atMost: Key, exactly?: Key]
> = {
  number: ['formBetween', 'formAtLeast', 'formAtMost'],
  moment: ['formBetween', 'formEarliest', 'formLatest'],
  length: ['formLengthBetween', 'formLengthAtLeast', 'formLengthAtMost', 'formLengthExactly'],
  count: ['formCountBetween', 'formCountAtLeast', 'formCountAtMost', 'formCountExactly'],
};

/** What is allowed, for a reader whose value is not. */
export function breachText(host: BlockElement, { of, min, max }: Breach): string {
  if (of === 'integer') return host.say(formStrings.formInteger);
  if (of === 'shape' || of === 'pattern') return host.say(formStrings.formPattern);
  const [between, atLeast, atMost, exactly = between] = rangePhrases[of];
  const key = min === undefined ? atMost : max === undefined ? atLeast : min === max ? exactly : between;
  const text = (bound: number | string = ''): string => localText(bound, host.environment.locale);
  return host.say(formStrings[key], { min: text(min), max: text(max) });
}

/** What to say of text that a kind cannot read. */
export const shapePhrases: Partial<Record<FieldKindName, Key>> = {
  email: 'formEmail',
  url: 'formUrl',
  phone: 'formPhone',
  number: 'formNumber',
  date: 'formDate',
  time: 'formTime',
  datetime: 'formDateTime',
  combobox: 'formListed',
};

/** Why what a field holds cannot be used, if it cannot. While the reader `isTyping`, unfinished text is not wrong yet. */
export function problemOf(
  host: BlockElement,
  field: Field,
  held: unknown,
  isTyping = false,
): string | undefined {
  const breach = breachOf(field, valueOfField(field, enteredIn(field, held)));
  if (isTyping && (isUnreadable(held) || breach?.of === 'shape' || breach?.of === 'pattern'))
    return undefined;
  if (isUnreadable(held) || breach?.of === 'shape')
    return host.say(formStrings[shapePhrases[kindNameOf(field)] ?? 'formCheckValue']);
  // A placeholder is often an example, and a reader cannot be shown a regular expression.
  const example = breach?.of === 'pattern' && field.placeholder;
  if (example && matchesPattern(field.pattern!, example))
    return host.say(formStrings.formExample, { example });
  return breach && breachText(host, breach);
}

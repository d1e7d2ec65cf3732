import {
  kindNameOf,
  valueOfField,
  type Entered,
  type Field,
  type FieldKindName,
} from '../../../registry/forms/field-kinds.js';
import { breachOf, type Breach } from '../../../registry/forms/field-limits.js';
import { momentText } from '../../../registry/forms/field-text.js';
import type { BlockElement } from '../../base/block-element.js';
import type { Input } from './control.js';
import { formStrings } from './fields.strings.js';

type Key = keyof typeof formStrings;

const rangePhrases: Record<
  Exclude<Breach['of'], 'integer'>,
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
  const [between, atLeast, atMost, exactly = between] = rangePhrases[of];
  const key = min === undefined ? atMost : max === undefined ? atLeast : min === max ? exactly : between;
  // A number is shown as it must be typed, with no grouping.
  const text = (bound: number | string = ''): string =>
    of === 'moment' ? momentText(`${bound}`, host.environment.locale) : `${bound}`;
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

function isUnreadable(kind: FieldKindName, value: unknown, { value: typed, validity }: Input): boolean {
  if (kind === 'combobox') return !!typed && value === null;
  if (kind === 'phone') return !!typed && !/(\p{Nd}\P{Nd}*){3}/u.test(typed);
  return validity.badInput || validity.typeMismatch;
}

/** Why a field's value cannot be used, if it cannot. With `input`, what is typed there counts too. */
export function problemOf(
  host: BlockElement,
  field: Field,
  entered: Entered,
  input?: Input,
): string | undefined {
  const kind = kindNameOf(field);
  const value = valueOfField(field, entered);
  if (input && isUnreadable(kind, value, input)) return host.say(formStrings[shapePhrases[kind]!]);
  const breach = breachOf(field, value);
  return breach && breachText(host, breach);
}

import type { FieldKindName } from '../../../registry/forms/field-kinds.js';
import { breachOfLimits } from '../../../registry/forms/field-limits.js';
import type { BlockElement } from '../../base/block-element.js';
import { formStrings } from '../../shared/fields/fields.strings.js';
import { breachText, shapePhrases } from '../../shared/fields/problems.js';
import type { Wanted } from './params.js';

const kindOfFormat = new Map<unknown, FieldKindName>([
  ['email', 'email'],
  ['uri', 'url'],
  ['url', 'url'],
  ['date', 'date'],
  ['time', 'time'],
  ['date-time', 'datetime'],
]);

/** Says what an action's schema allows, for a value that it has refused with no words of its own. */
export function refusalText(host: BlockElement, value: unknown, wanted: Wanted): string {
  const say = (key: keyof typeof formStrings, values?: Record<string, string>): string =>
    host.say(formStrings[key], values);
  if (value === undefined) return say('formRequired');
  const { type, exclusiveMinimum, exclusiveMaximum, multipleOf, description, pattern } = wanted;
  const members = wanted.enum ?? wanted.items?.enum;
  if (members && [value].flat().some((one) => !members.includes(one)))
    return say('formOneOf', { values: members.join(', ') });
  if (typeof value !== 'number' && (type === 'integer' || type === 'number'))
    return say(type === 'integer' ? 'formInteger' : 'formNumber');

  const limits = {
    min: `${wanted.minimum ?? wanted.minItems ?? ''}`,
    max: `${wanted.maximum ?? wanted.maxItems ?? ''}`,
    integer: type === 'integer',
    min_length: wanted.minLength,
    max_length: wanted.maxLength,
  };
  const breach = breachOfLimits(limits, value);
  if (breach) return breachText(host, breach);
  if (typeof value === 'number') {
    if (value <= exclusiveMinimum!) return say('formAbove', { min: `${exclusiveMinimum}` });
    if (value >= exclusiveMaximum!) return say('formBelow', { max: `${exclusiveMaximum}` });
    if (multipleOf) return say('formMultiple', { step: `${multipleOf}` });
  }

  const kind = kindOfFormat.get(wanted.format);
  if (kind && !pattern) return say(shapePhrases[kind]!);
  if (wanted.examples?.length) return say('formExample', { example: `${wanted.examples[0]}` });
  const rule = description ?? pattern ?? wanted.format;
  return rule ? say('formExpected', { rule }) : say('formCheckValue');
}

import { kindNameOf, optionsOf, sliderRange, type Field } from '../../../registry/forms/field-kinds.js';
import type { Params } from '../../../src/wire/action-protocol.js';
import { own, type FixedFields } from '../../shared/fields/field-set.js';
import { fromOption } from './params.js';

/** The option that was sent as `param`: "Yes" for true, or "03" for 3. Its text, if no option is left that was. */
const optionFor = (field: Field, param: unknown): string =>
  optionsOf(field).find(({ value }) => fromOption(value, typeof param) === param)?.value ?? `${param}`;

/** A field that can hold `param`, though its options or its range were computed from inputs that have changed. */
function holding(field: Field, param: unknown): [Field, entry: unknown] {
  const kind = kindNameOf(field);
  if (kind === 'slider') {
    const { min, max } = sliderRange(field);
    const value = Number(param);
    return [{ ...field, min: `${Math.min(min, value)}`, max: `${Math.max(max, value)}` }, value];
  }
  // Several choices may have been sent as one text, which the field reads by itself.
  if (!field.options || (kind === 'multiselect' && !Array.isArray(param))) return [field, `${param}`];
  const chosen = [param].flat().map((one) => optionFor(field, one));
  const offered = new Set(optionsOf(field).map(({ value }) => value));
  const options = [...field.options, ...chosen.filter((value) => !offered.has(value))];
  return [{ ...field, options }, kind === 'multiselect' ? chosen : chosen[0]];
}

/**
 * A form as it was sent. A field with a `when` shows only if it sent something, whatever its condition says now. Any
 * other that sent nothing is empty.
 */
export function asSent(
  fields: readonly Field[],
  sent: Params,
  conditional: readonly string[] = [],
): FixedFields {
  const entries = fields.flatMap((field): [Field, unknown][] => {
    const param = own(sent, field.name);
    const plain = { ...field, default: '' };
    if (param !== undefined) return [holding(plain, param)];
    return conditional.includes(field.name) ? [] : [[plain, '']];
  });
  return {
    fields: entries.map(([field]) => field),
    values: Object.fromEntries(entries.map(([{ name }, entry]) => [name, entry])),
  };
}

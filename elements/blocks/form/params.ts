import { kindNameOf, type Entered, type Field } from '../../../registry/forms/field-kinds.js';
import type { ParamRules } from '../../../src/actions/protocol.js';

/** What an action's schema says of one param. `type` is its JSON type. */
export type Wanted = ParamRules & { type?: string | undefined };

function fromText(text: string, type: string | undefined): unknown {
  if (type === 'boolean' && /^(true|false|yes|no)$/i.test(text)) return /^[ty]/i.test(text);
  const isNumber = /^(number|integer)$/.test(`${type}`) && /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i.test(text);
  // A number too long to be held exactly stays text, rather than become another number.
  return isNumber && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}

/** A control holds text, so the action's schema decides what that text stands for. An empty field gives no param. */
export function toParam(field: Field, entered: Entered, wanted: Wanted): unknown {
  const { type, format, items, minItems } = wanted;
  const kind = kindNameOf(field);
  if (typeof entered === 'boolean') return type === 'string' ? String(entered) : entered;
  // Choosing none is an answer, as leaving a checkbox empty is.
  if (Array.isArray(entered) && (type ?? 'array') === 'array')
    return entered.length || !minItems ? entered.map((one) => fromText(one, items?.type)) : undefined;
  const text = [entered].flat().join(', ');
  if (!text) return undefined;
  if (type === 'array') return [fromText(text, items?.type)];
  if (kind === 'datetime' && format === 'date-time') return new Date(text).toJSON() ?? text;
  if (kind === 'time' && format === 'time') return `${text}:00`;
  return fromText(text, type ?? (/^(number|slider|rating)$/.test(kind) ? 'number' : 'string'));
}

/** The params that a form sent, as what its reader would have entered. A field that sent none is empty. */
export function asEntered(
  fields: readonly Field[],
  params: Record<string, unknown>,
): Record<string, unknown> {
  return Object.fromEntries(
    fields.map((field) => {
      const param = Object.hasOwn(params, field.name) ? params[field.name] : '';
      return [field.name, Array.isArray(param) && kindNameOf(field) === 'multiselect' ? param : `${param}`];
    }),
  );
}

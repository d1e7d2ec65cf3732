import { blankCategory } from '../../../registry/cells.js';
import { kindNameOf, type Entered, type Field } from '../../../registry/forms/field-kinds.js';
import { instantText } from '../../../src/data/clock.js';
import type { ParamRules } from '../../../src/wire/action-protocol.js';

/** What an action's schema says of one param. `type` is its JSON type. */
export type Wanted = ParamRules & { type?: string | undefined };

function fromText(text: string, type: string | undefined): unknown {
  if (type === 'boolean' && /^(true|false|yes|no)$/i.test(text)) return /^[ty]/i.test(text);
  const isNumber = /^(number|integer)$/.test(`${type}`) && /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i.test(text);
  // A number too long to be held exactly stays text, rather than become another number.
  return isNumber && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}

/** The param that an option stands for, where the action wants `type`. */
export const fromOption = (value: string, type: string | undefined): unknown =>
  value === blankCategory ? null : fromText(value, type);

/** JSON Schema's `time` has seconds and an offset, which is the reader's of today. A pattern may ask for less. */
function toTime(time: string, pattern = ''): string {
  const [hours, minutes] = time.split(':').map(Number);
  const offset = instantText(new Date().setHours(hours!, minutes, 0, 0)).slice(-6);
  const forms = [`${time}:00${offset}`, `${time}:00`, time];
  return forms.find((form) => new RegExp(pattern, 'u').test(form)) ?? time;
}

/** A control holds text, so the action's schema decides what that text stands for. An empty field gives no param. */
export function toParam(field: Field, entered: Entered, wanted: Wanted): unknown {
  const { type, format, items, minItems } = wanted;
  const kind = kindNameOf(field);
  if (typeof entered === 'boolean') return type === 'string' ? String(entered) : entered;
  // Choosing none is an answer, as leaving a checkbox empty is.
  if (Array.isArray(entered) && (type ?? 'array') === 'array')
    return entered.length || !minItems ? entered.map((one) => fromOption(one, items?.type)) : undefined;
  const text = [entered].flat().join(', ');
  if (!text) return undefined;
  if (type === 'array') return [fromText(text, items?.type)];
  if (kind === 'datetime' && format === 'date-time') return new Date(text).toJSON() ?? text;
  if (kind === 'time' && format === 'time') return toTime(text, wanted.pattern);
  if (field.options && text === blankCategory) return null;
  return fromText(text, type ?? (/^(number|slider|rating)$/.test(kind) ? 'number' : 'string'));
}

import {
  enterText,
  kindNameOf,
  toDateTime,
  toNumber,
  type Field,
  type FieldKindName,
  type FieldValue,
  type Limits,
} from './field-kinds.js';
import { matchesPattern } from './pattern.js';

/** A limit that a value breaks. `moment` is a date, a time or both. `shape` is that of an address or a phone number. */
export interface Breach {
  of: 'integer' | 'number' | 'moment' | 'length' | 'count' | 'shape' | 'pattern';
  min?: number | string | undefined;
  max?: number | string | undefined;
}

function outside<Bound extends number | string>(
  of: Breach['of'],
  value: Bound,
  min: Bound | undefined,
  max: Bound | undefined,
): Breach | undefined {
  const [under, over] = [min !== undefined && value < min, max !== undefined && value > max];
  // Times from 22:00 to 02:00 run past midnight.
  const wraps = of === 'moment' && min! > max!;
  return (wraps ? under && over : under || over) ? { of, min, max } : undefined;
}

/** The first and last value of a date or time field. A day alone stands for all of it. */
export function momentRange(field: Field): { min: string | undefined; max: string | undefined } {
  const bound = (limit = '', time: string): string | undefined =>
    (enterText(field, limit) as string | undefined) ||
    (kindNameOf(field) === 'datetime' ? toDateTime(`${limit}T${time}`) : undefined);
  return { min: bound(field.min, '00:00'), max: bound(field.max, '23:59') };
}

export const isMoment = (field: Field): boolean => /^(date|time)/.test(kindNameOf(field));

/** The limit that a number, a text or a list breaks, if any. An empty one breaks none. */
export function breachOfLimits(limits: Limits, value: unknown): Breach | undefined {
  const [min, max] = [toNumber(limits.min) ?? undefined, toNumber(limits.max) ?? undefined];
  if (typeof value === 'number')
    return limits.integer && value % 1 ? { of: 'integer' } : outside('number', value, min, max);
  if (Array.isArray(value)) return value.length ? outside('count', value.length, min, max) : undefined;
  const length = typeof value === 'string' && [...value.trim()].length;
  return length ? outside('length', length, limits.min_length, limits.max_length || undefined) : undefined;
}

const shapes: Partial<Record<FieldKindName, (text: string) => boolean>> = {
  email: (text) => /^[^\s@,;<>]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u.test(text),
  url: (text) => URL.canParse(text),
  phone: (text) => /^(\P{Nd}*\p{Nd}){3}/u.test(text),
};

/** The rule of `field` that `value` breaks, if any. A `pattern` counts once `patternEngine` has loaded. */
export function breachOf(field: Field, value: FieldValue): Breach | undefined {
  const text = typeof value === 'string' && !field.options ? value.trim() : '';
  if (text && shapes[kindNameOf(field)]?.(text) === false) return { of: 'shape' };
  if (text && field.pattern && !matchesPattern(field.pattern, text)) return { of: 'pattern' };
  if (!isMoment(field)) return breachOfLimits(field, value);
  const { min, max } = momentRange(field);
  return value ? outside('moment', value as string, min, max) : undefined;
}

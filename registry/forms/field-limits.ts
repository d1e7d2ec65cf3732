import {
  enterText,
  kindNameOf,
  toDateTime,
  toNumber,
  type Field,
  type FieldValue,
  type Limits,
} from './field-kinds.js';

/** A limit that a value breaks. `moment` is a date, a time or both. */
export interface Breach {
  of: 'integer' | 'number' | 'moment' | 'length' | 'count';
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

export function breachOf(field: Field, value: FieldValue): Breach | undefined {
  if (!isMoment(field)) return breachOfLimits(field, value);
  const { min, max } = momentRange(field);
  return value ? outside('moment', value as string, min, max) : undefined;
}

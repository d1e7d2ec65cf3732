import type { Entered, Field } from '../../../registry/form-fields.js';

/**
 * A control holds text, so the action's schema decides what that text stands for: `wanted` is the param's
 * JSON type. An empty field gives no param.
 */
export function toParam({ kind }: Field, value: Entered, wanted?: string): unknown {
  if (typeof value === 'boolean') return wanted === 'string' ? String(value) : value;
  if (!value) return undefined;
  wanted ??= kind === 'number' || kind === 'slider' ? 'number' : 'string';
  if (wanted === 'boolean' && /^(true|false|yes|no)$/i.test(value)) return /^[ty]/i.test(value);
  const isNumber = /^(number|integer)$/.test(wanted) && /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i.test(value);
  // A number too long to be held exactly stays text, rather than become another number.
  return isNumber && Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

/** The params that a form sent, as what its reader would have typed. A field that sent none is empty. */
export function asTyped(fields: readonly Field[], params: Record<string, unknown>): Record<string, Entered> {
  return Object.fromEntries(
    fields.map(({ name }) => [name, Object.hasOwn(params, name) ? `${params[name]}` : '']),
  );
}

import type { form } from '../../../registry/blocks/form.js';
import type { PropsOf } from '../../../registry/props.js';

export type Field = PropsOf<typeof form>['fields'][number];
export type Value = string | boolean;
export type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export const isToggle = ({ kind }: Field): boolean => kind === 'checkbox' || kind === 'switch';

export function optionsOf({ options = [] }: Field): { label: string; value: string }[] {
  return options.map((option) => {
    const { label, value } = typeof option === 'object' ? option : { label: option, value: option };
    return { label: String(label ?? value ?? ''), value: String(value ?? label ?? '') };
  });
}

/** What a field shows: what the reader left in it, or else its default, which may name an option by its label. */
export function shownValue(field: Field, typed: unknown): Value {
  const value = typeof typed === 'string' || typeof typed === 'boolean' ? typed : (field.default ?? '');
  if (isToggle(field)) return /^(true|yes|on|1)$/i.test(String(value));
  const options = optionsOf(field);
  const text = String(value);
  return (
    (options.find(({ value }) => value === text) ?? options.find(({ label }) => label === text))?.value ??
    text
  );
}

/** The value of one field's controls. A radio group has several. */
export function readControls(controls: Control[]): Value {
  const [first] = controls as HTMLInputElement[];
  if (first?.type === 'checkbox') return first.checked;
  const chosen =
    first?.type === 'radio' ? (controls as HTMLInputElement[]).find(({ checked }) => checked) : first;
  return chosen?.value ?? '';
}

/**
 * A control holds text, so the action's schema decides what that text stands for: `wanted` is the param's
 * JSON type. An empty field gives no param.
 */
export function toParam({ kind }: Field, value: Value, wanted?: string): unknown {
  if (typeof value === 'boolean') return wanted === 'string' ? String(value) : value;
  if (!value) return undefined;
  wanted ??= kind === 'number' ? 'number' : 'string';
  if (wanted === 'boolean' && /^(true|false|yes|no)$/i.test(value)) return /^[ty]/i.test(value);
  const isNumber = /^(number|integer)$/.test(wanted) && /^-?(\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?$/i.test(value);
  // A number too long to be held exactly stays text, rather than become another number.
  return isNumber && Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

/** The params that a form sent, as what its reader would have typed. A field that sent none is empty. */
export function asTyped(fields: readonly Field[], params: Record<string, unknown>): Record<string, Value> {
  return Object.fromEntries(
    fields.map(({ name }) => [name, Object.hasOwn(params, name) ? `${params[name]}` : '']),
  );
}

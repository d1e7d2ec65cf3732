import { setting, text } from './fields.js';

/** One input of a form or of a set of controls. */
export interface Field {
  name: string;
  label: string;
  kind: string;
  required?: boolean;
  default?: string | boolean;
  placeholder?: string;
  help?: string;
  options?: (string | { label?: string; value?: string })[];
  min?: string;
  max?: string;
  step?: number;
  unit?: string;
}

/** What a field's control holds. */
export type Entered = string | boolean;

/** What that stands for, to an expression and to the page. */
export type FieldValue = string | number | boolean | null;

/** How the fields of one kind hold a value. */
interface FieldKind {
  /** What the control holds when it is given `value`. Nothing if it cannot hold that. */
  enter(value: string, field: Field): Entered | undefined;
  /** By default, what the control holds, and `null` if that is nothing. */
  read?(entered: Entered, field: Field): FieldValue;
  /** The value of a field that is hidden. By default `null`. */
  empty?: FieldValue;
}

export function optionsOf({ options = [] }: Field): { label: string; value: string }[] {
  return options.map((option) => {
    const { label, value } = typeof option === 'object' ? option : { label: option, value: option };
    return { label: String(label ?? value ?? ''), value: String(value ?? label ?? '') };
  });
}

const toNumber = (text: unknown): number | null =>
  `${text ?? ''}`.trim() && Number.isFinite(Number(text)) ? Number(text) : null;

/** A slider with no `step` moves by whole numbers, or by as many decimals as its other numbers have. */
export function sliderRange(field: Field): { min: number; max: number; step: number } {
  const min = toNumber(field.min) ?? 0;
  const max = Math.max(min, toNumber(field.max) ?? 100);
  const decimals = [min, max, field.default].map((number) => `${number}`.split('.')[1]?.length ?? 0);
  const finest = Math.max(max - min <= 1 ? 2 : 0, ...decimals);
  return { min, max, step: field.step! > 0 ? field.step! : 1 / 10 ** finest };
}

const writing: FieldKind = { enter: (value) => value, read: (entered) => entered, empty: '' };
const toggle: FieldKind = { enter: (value) => /^(true|yes|on|1)$/i.test(value), read: Boolean, empty: false };

/** An option may be named by its label. With no options, it is a box to write in. */
const choice: FieldKind = {
  enter(text, field) {
    const options = optionsOf(field);
    if (!text || !field.options) return text;
    return (options.find(({ value }) => value === text) ?? options.find(({ label }) => label === text))
      ?.value;
  },
  read: (entered, field) => (entered || optionsOf(field).some(({ value }) => !value) ? entered : null),
};

/** Every kind of field. `elements/shared/fields/controls.ts` draws them. */
const fieldKinds = {
  text: writing,
  textarea: writing,
  email: writing,
  url: writing,
  number: { enter: (value) => value, read: toNumber },
  date: { enter: (value) => value },
  select: choice,
  radio: choice,
  checkbox: toggle,
  switch: toggle,
  slider: {
    enter(value, field) {
      const { min, max } = sliderRange(field);
      return `${Math.min(max, Math.max(min, toNumber(value) ?? min))}`;
    },
    read: toNumber,
  },
} satisfies Record<string, FieldKind>;

export type FieldKindName = keyof typeof fieldKinds;

const kindOf = ({ kind }: Field): FieldKind =>
  Object.hasOwn(fieldKinds, kind) ? fieldKinds[kind as FieldKindName] : writing;

/** What a field's control holds: what it was `given` by the reader or the page, or else its default. */
export function enteredIn(field: Field, given: unknown): Entered {
  const { enter } = kindOf(field);
  const usable = given === null || /^(string|number|boolean)$/.test(typeof given);
  return (
    (usable ? enter(`${given ?? ''}`, field) : undefined) ?? enter(`${field.default ?? ''}`, field) ?? ''
  );
}

export function valueOfField(field: Field, entered: Entered): FieldValue {
  const { read } = kindOf(field);
  return read ? read(entered, field) : entered || null;
}

export const emptyValueOf = (field: Field): FieldValue => kindOf(field).empty ?? null;

/** Whether a number or a date is outside its field's `min` and `max`. */
export function isOutOfRange(field: Field, value: FieldValue): boolean {
  const bound = (limit: string | undefined): FieldValue =>
    typeof value === 'number' ? toNumber(limit) : (field.kind === 'date' && limit) || null;
  const [min, max] = [bound(field.min), bound(field.max)];
  return value !== null && ((min !== null && value < min) || (max !== null && value > max));
}

// It ends a short label, so "Why do you want to reset your password?" is an ordinary question.
const password = /^(\S+ ){0,3}\S{0,24}(pass(word|code|phrase)|pwd|密码)( ?\(.{0,24}\))?[ :：*?]*$/i;

/** There is no password kind, and a text field must not stand in for one. */
export const asksForPassword = ({ name, label, kind }: Field): boolean =>
  kind === 'password' || (/^(text|number)/.test(kind) && (password.test(name) || password.test(label)));

/** A password, or two fields of one name. */
export const hasBadField = (fields: readonly Field[]): boolean =>
  fields.some(asksForPassword) || new Set(fields.map(({ name }) => name)).size < fields.length;

export const fieldList = {
  type: 'array',
  role: 'fields',
  items: {
    type: 'object',
    properties: {
      name: text,
      label: text,
      kind: {
        ...setting,
        type: 'string',
        aliases: ['type'],
        enum: /* @__PURE__ */ Object.keys(fieldKinds) as FieldKindName[],
      },
      required: { type: 'boolean' },
      default: { type: ['string', 'boolean'], aliases: ['value'] },
      placeholder: text,
      help: { ...text, aliases: ['description'] },
      options: {
        type: 'array',
        items: {
          type: ['string', 'object'],
          properties: { label: text, value: { ...text, keepsEmpty: true } },
        },
      },
      min: text,
      max: text,
      step: { type: 'number' },
      unit: text,
    },
    required: ['name', 'label', 'kind'],
  },
} as const;

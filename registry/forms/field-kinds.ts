import { looseName } from '../names.js';

/** What a field's value must keep to. */
export interface Limits {
  /** Of a number, a date or a time, or of how many options are chosen. */
  min?: string | undefined;
  max?: string | undefined;
  integer?: boolean | undefined;
  min_length?: number | undefined;
  max_length?: number | undefined;
}

/** One input of a form or of a set of controls. */
export interface Field extends Limits {
  name: string;
  label: string;
  kind?: string;
  page?: string;
  required?: boolean;
  default?: string | boolean;
  placeholder?: string;
  help?: string;
  options?: (string | Partial<Option>)[];
  multiple?: boolean;
  step?: number;
  unit?: string;
  pattern?: string;
}

export interface Option {
  label: string;
  value: string;
  description?: string | undefined;
}

/** What a field's control holds. */
export type Entered = string | boolean | string[];

/** Text in a control that stands for no value, such as "12,3,4" in a number field. The field counts as invalid. */
export interface Unreadable {
  typed: string;
}

export const isUnreadable = (given: unknown): given is Unreadable => typeof Object(given).typed === 'string';

/** What an entry stands for, to an expression and to the page. */
export type FieldValue = Entered | number | null;

/** How the fields of one kind hold a value. */
interface FieldKind {
  /** What models call it besides. */
  aliases?: RegExp;
  /** What the control holds when it is given `value`. Nothing if it cannot hold that. */
  enter(value: string, field: Field): Entered | undefined;
  /** By default, what the control holds, and `null` if that is nothing. */
  read?(entered: Entered, field: Field): FieldValue;
  /** The value of a field that is hidden. By default `null`. */
  empty?: FieldValue;
}

export const toNumber = (text: unknown): number | null =>
  `${text ?? ''}`.trim() && Number.isFinite(Number(text)) ? Number(text) : null;

/** The points of a rating, from 1 to 5 by default. */
function ratingRange(field: Field): { min: number; max: number } {
  const min = Math.ceil(toNumber(field.min) ?? 1);
  return { min, max: Math.max(min, Math.floor(toNumber(field.max) ?? 5)) };
}

export function optionsOf(field: Field): Option[] {
  if (kindNameOf(field) === 'rating') {
    const { min, max } = ratingRange(field);
    return Array.from({ length: max - min + 1 }, (_, at) => ({ label: `${min + at}`, value: `${min + at}` }));
  }
  return (field.options ?? []).map((option) => {
    const { label, value, description }: Partial<Option> =
      typeof option === 'object' ? option : { label: option };
    return { label: String(label ?? value ?? ''), value: String(value ?? label ?? ''), description };
  });
}

/** A slider with no `step` moves by whole numbers, or by as many decimals as its other numbers have. */
export function sliderRange(field: Field): { min: number; max: number; step: number } {
  const min = toNumber(field.min) ?? 0;
  const max = Math.max(min, toNumber(field.max) ?? 100);
  const decimals = [min, max, field.default].map((number) => `${number}`.split('.')[1]?.length ?? 0);
  const finest = field.integer ? 0 : Math.max(max - min <= 1 ? 2 : 0, ...decimals);
  return { min, max, step: field.step! > 0 ? field.step! : 1 / 10 ** finest };
}

const toDate = (text: string): string | undefined => /^\d{4,6}-\d\d-\d\d/.exec(text)?.[0];

function toTime(text: string): string | undefined {
  const [, hour, minute, half] = /^(\d\d?)(?::(\d\d)[:.\d]*)? ?(?:([ap])\.?m\b)?/i.exec(text) ?? [];
  if (!minute && !half) return undefined;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const time = `${`${hours}`.padStart(2, '0')}:${minute ?? '00'}`;
  return /^([01]\d|2[0-3]):[0-5]/.test(time) ? time : undefined;
}

/** The control knows no zones, so a moment that names one is given in the reader's. */
export function toDateTime(text: string): string | undefined {
  // Swedish writes dates as ISO does.
  if (/:\d\d[.\d]*(Z|[+-]\d\d:?\d\d)$/.test(text)) text = new Date(text).toLocaleString('sv');
  const date = toDate(text);
  const time = date && toTime(text.slice(date.length + 1));
  return time ? `${date}T${time}` : undefined;
}

/** An option may be named by its label. */
function toOption(text: string, field: Field): string | undefined {
  const options = optionsOf(field);
  return (options.find(({ value }) => value === text) ?? options.find(({ label }) => label === text))?.value;
}

/** The options that a text lists. An option may hold a separator itself, so the longest are taken out first. */
function toOptions(text: string, field: Field): string[] {
  const marked = (list: string): string => `\n${list.trim().replace(/ ?[,;·] ?/g, '\n')}\n`;
  const options = optionsOf(field);
  const names = options.flatMap(({ label, value }) => [
    [marked(value), value] as const,
    [marked(label), value] as const,
  ]);
  const chosen = new Set<string>();
  let rest = marked(text);
  for (const [name, value] of names.sort(([a], [b]) => b.length - a.length)) {
    if (!rest.includes(name)) continue;
    chosen.add(value);
    rest = rest.replace(name, '\n');
  }
  return options.map(({ value }) => value).filter((value) => chosen.has(value));
}

const orEmpty =
  (enter: FieldKind['enter']): FieldKind['enter'] =>
  (text, field) =>
    text && enter(text, field);

const writing: FieldKind = { enter: (value) => value, read: (entered) => entered, empty: '' };
const toggle: FieldKind = { enter: (value) => /^(true|yes|on|1)$/i.test(value), read: Boolean, empty: false };
const choice: FieldKind = {
  enter: orEmpty(toOption),
  read: (entered, field) => (entered || optionsOf(field).some(({ value }) => !value) ? entered : null),
};

/** Every kind of field. `elements/shared/fields/controls.ts` draws them. */
const fieldKinds = {
  text: writing,
  textarea: { ...writing, aliases: /^(multiline|longtext|paragraph)/ },
  email: writing,
  url: writing,
  number: {
    aliases: /^(int(eger)?|numeric|decimal|float|currency)$/,
    enter: orEmpty((text) => (toNumber(text) === null ? undefined : text.trim())),
    read: toNumber,
  },
  date: { aliases: /^datepicker$/, enter: orEmpty(toDate) },
  select: choice,
  radio: { ...choice, aliases: /^radio/ },
  checkbox: { ...toggle, aliases: /^bool/ },
  switch: { ...toggle, aliases: /^toggle$/ },
  slider: {
    aliases: /^range$/,
    enter(value, field) {
      const { min, max } = sliderRange(field);
      return `${Math.min(max, Math.max(min, toNumber(value) ?? min))}`;
    },
    read: toNumber,
  },
  phone: { ...writing, aliases: /^(tel(ephone)?|phonenumber)$/ },
  time: { aliases: /^timepicker$/, enter: orEmpty(toTime) },
  datetime: { aliases: /^datetime/, enter: orEmpty(toDateTime) },
  rating: { aliases: /^(stars?(rating)?|scale|nps)$/, enter: orEmpty(toOption), read: toNumber },
  segmented: { ...choice, aliases: /^(segment|toggle.|buttongroup)/ },
  combobox: { ...choice, aliases: /^(autocomplete|search.|typeahead)/ },
  multiselect: { aliases: /^(multi|checkbox.|checklist|tags)/, enter: toOptions, empty: [] },
} satisfies Record<string, FieldKind>;

export type FieldKindName = keyof typeof fieldKinds;

export const fieldKindNames = /* @__PURE__ */ Object.keys(fieldKinds) as FieldKindName[];

const mostRatingPoints = 11;

function kindNamed(written: string): FieldKindName | undefined {
  const name = Object.hasOwn(fieldKinds, written) ? written : looseName(written);
  if (Object.hasOwn(fieldKinds, name)) return name as FieldKindName;
  return fieldKindNames.find((kind) => (fieldKinds[kind] as FieldKind).aliases?.test(name));
}

/** The kind that a field is drawn as. An unknown one is text, or a select if it has options. A choice with none is text. */
export function kindNameOf(field: Field): FieldKindName {
  const { options, multiple } = field;
  const kind = kindNamed(field.kind ?? '') ?? (options?.length ? 'select' : 'text');
  if (/^(select|radio|segmented|combobox|multiselect)$/.test(kind))
    return !options ? 'text' : multiple ? 'multiselect' : kind;
  if (kind === 'checkbox' && options?.length) return 'multiselect';
  if (kind !== 'rating') return kind;
  const { min, max } = ratingRange(field);
  return options?.length ? 'segmented' : max - min < mostRatingPoints ? kind : 'slider';
}

const kindOf = (field: Field): FieldKind => fieldKinds[kindNameOf(field)];

/** What a field's control would hold of `text`. Nothing if it cannot hold that. */
export const enterText = (field: Field, text: string): Entered | undefined =>
  kindOf(field).enter(text, field);

/** What a field's control holds: what it was `given` by the reader or the page, or else its default. */
export function enteredIn(field: Field, given: unknown): Entered {
  if (isUnreadable(given)) return enterText(field, '') ?? '';
  if (Array.isArray(given) && kindNameOf(field) === 'multiselect') {
    const chosen = new Set(given.map((one) => (typeof one === 'object' ? undefined : `${one}`)));
    return optionsOf(field).flatMap(({ value }) => (chosen.has(value) ? value : []));
  }
  const usable = given === null || /^(string|number|boolean)$/.test(typeof given);
  return (
    (usable ? enterText(field, `${given ?? ''}`) : undefined) ??
    enterText(field, `${field.default ?? ''}`) ??
    ''
  );
}

export function valueOfField(field: Field, entered: Entered): FieldValue {
  const { read } = kindOf(field);
  return read ? read(entered, field) : entered || null;
}

export const emptyValueOf = (field: Field): FieldValue => kindOf(field).empty ?? null;

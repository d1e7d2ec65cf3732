import { looseName } from '../names.js';

export type TypeName = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object';

/**
 * What a field means to the renderer, beyond its type.
 * - `prose` shows by the character as it streams; every other value shows only when whole.
 * - `link` and `image` are URLs, which reach the element only if the page allows them.
 * - `blocks` is a list of nested blocks.
 * - `action` is one action. The model is offered the declared ones here.
 * - `badge` is a short label with a tone.
 * - `data` is the name of a data set. The block waits for that set.
 * - `fields` is a list of inputs, each of which gives its name a value for expressions.
 * - `names` maps names to expressions.
 * - `state` holds values, by name, that buttons may change.
 * - `selection` is the name that takes what the reader picks in the block.
 * - `verbatim` is never repaired, renamed or trimmed.
 */
export type Role =
  | 'prose'
  | UrlUse
  | 'blocks'
  | 'action'
  | 'badge'
  | 'data'
  | 'fields'
  | 'names'
  | 'state'
  | 'selection'
  | 'verbatim';

export type UrlUse = 'link' | 'image';

/**
 * How a field reads when its block is shown or copied as text. By default, as its name and its value.
 * `heading` and `bare` leave out the name, `html` the name and the tags, and `none` all of it.
 */
export type TextForm = 'heading' | 'bare' | 'html' | 'none';

/** JSON Schema, plus the keywords from `aliases` on, which are ours and which the model never sees. */
export interface Schema {
  readonly type?: TypeName | readonly TypeName[];
  readonly description?: string;
  readonly enum?: readonly unknown[];
  readonly default?: unknown;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
  readonly required?: readonly string[];
  readonly items?: Schema;
  /** Still read, but no longer offered to the model. */
  readonly deprecated?: boolean;
  /** Other names under which this field is read. */
  readonly aliases?: readonly string[];
  readonly role?: Role;
  readonly asText?: TextForm;
  /** On a `data` field: the field beside it whose values can stand in for a set that is missing. */
  readonly inline?: string;
  /** `""` is a value of this optional field, and not a way to leave it out. */
  readonly keepsEmpty?: boolean;
  /** A list that is given for this text is read as one that names its items. */
  readonly joinsList?: boolean;
  /** On an object: the field that a plain value stands for, so that `"Milk"` is read as `{"title": "Milk"}`. */
  readonly shorthand?: string;
  /** On a required field: the fields beside it, of which the first that has a value stands in when it is missing. */
  readonly defaultFrom?: readonly string[];
  readonly [keyword: string]: unknown;
}

const fieldsBySchema = new WeakMap<Schema, Map<string, string>>();

/** The field that a model means by `key`, which may be an alias or another spelling. */
export function fieldNamed(schema: Schema, key: string): string | undefined {
  const { properties = {} } = schema;
  if (Object.hasOwn(properties, key)) return key;
  let fields = fieldsBySchema.get(schema);
  if (!fields) {
    const names = Object.entries(properties).flatMap(([name, { aliases = [] }]) =>
      [name, ...aliases].map((alias) => [looseName(alias), name] as const),
    );
    fieldsBySchema.set(schema, (fields = new Map(names)));
  }
  return fields.get(looseName(key));
}

/** The name and schema of each field with this role, at any depth. */
export function fieldsWithRole(schema: Schema, role: Role): [name: string, field: Schema][] {
  const own = Object.entries(schema.properties ?? {}).filter(([, field]) => field.role === role);
  return [...own, ...memberSchemas(schema).flatMap((member) => fieldsWithRole(member, role))];
}

export function allowsType(schema: Schema, name: TypeName): boolean {
  const { type } = schema;
  return typeof type === 'string' ? type === name : !!type?.includes(name);
}

/** A field with a URI format and no role counts as a link, so that a plain `z.url()` is checked too. */
export function urlUseOf({ role, format, anyOf }: Schema): UrlUse | undefined {
  if (role) return role === 'link' || role === 'image' ? role : undefined;
  if (format && /^(ur[il]|iri)/.test(format as string)) return 'link';
  return (anyOf as Schema[] | undefined)?.map(urlUseOf).find(Boolean);
}

/** The schemas of the members of `schema`, one level down. */
export function memberSchemas({ properties = {}, items, additionalProperties }: Schema): Schema[] {
  return [...Object.values(properties), items, additionalProperties].filter(
    (member) => typeof member === 'object',
  );
}

export type TypeName = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object';

/**
 * What a field means to the renderer, beyond its type.
 * - `prose` shows by the character as it streams; every other value shows only when whole.
 * - `link` and `image` are URLs, which reach the element only if the page allows them.
 * - `blocks` is a list of nested blocks.
 * - `action` is one action. The tool schema offers the declared ones here.
 * - `verbatim` is never repaired, renamed or trimmed.
 */
export type Role = 'prose' | UrlUse | 'blocks' | 'action' | 'verbatim';

export type UrlUse = 'link' | 'image';

/** JSON Schema, plus `aliases` and `role`, which the model never sees. */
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
  readonly [keyword: string]: unknown;
}

const structureAndNotes =
  /^(properties|additionalProperties|required|items|description|default|deprecated|aliases|role)$/;

/** The keywords that judge a value itself, not its members. The resolver walks the members. */
export function ownConstraints(schema: Schema): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => !structureAndNotes.test(keyword)));
}

/** The name of the generated validator for a node. */
export const validatorKey = (schema: Schema): string => Object.values(ownConstraints(schema)).join();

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

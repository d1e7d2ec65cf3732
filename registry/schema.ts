export type TypeName = 'string' | 'number' | 'integer' | 'boolean' | 'null' | 'array' | 'object';

/**
 * What a field means to the renderer, beyond its type.
 * - `prose` shows by the character as it streams; every other value shows only when whole.
 * - `image` is a URL that the image policy must allow.
 * - `blocks` is a list of nested blocks.
 * - `action` is one action. The tool schema offers the declared ones here.
 * - `verbatim` is never repaired, renamed or trimmed.
 */
export type Role = 'prose' | 'image' | 'blocks' | 'action' | 'verbatim';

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

export function allowsType(schema: Schema, name: TypeName): boolean {
  const { type } = schema;
  return typeof type === 'string' ? type === name : !!type?.includes(name);
}

/** The schemas of the members of `schema`, one level down. */
export function memberSchemas({ properties = {}, items, additionalProperties }: Schema): Schema[] {
  return [...Object.values(properties), items, additionalProperties].filter(
    (member) => typeof member === 'object',
  );
}

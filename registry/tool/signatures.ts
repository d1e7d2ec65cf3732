import type { Role, Schema } from '../schema/schema.js';

/** A block as it is offered: its schema has no references, and only the fields that the model may use. */
export interface OfferedBlock {
  kind: string;
  description: string;
  schema: Schema;
}

type Field = [name: string, schema: Schema];

const typeByRole: Partial<Record<Role, string>> = { blocks: '[Block]', action: 'Action', image: 'URL' };

/** The keywords of a custom block's schema that limit a value, beyond its type. */
const constraint = /^((exclusiveM|m)(in|ax)[a-z]+|multipleOf|uniqueItems|format|pattern|default)$/i;

const literal = (value: unknown): string =>
  typeof value === 'string' && /^[a-z][\w-]*$/i.test(value) ? value : JSON.stringify(value);

/** The fields of an object, or of the objects in a list. */
const fieldsIn = ({ role, properties = {}, items }: Schema): Field[] =>
  role && role in typeByRole ? [] : [...Object.entries(properties), ...(items ? fieldsIn(items) : [])];

/** Writes schemas in a notation like TypeScript's, at about a third of the tokens of JSON Schema. */
class SignatureWriter {
  /** `sharedNames` are the fields that are defined elsewhere, and so are written by name alone. */
  constructor(private readonly sharedNames: ReadonlySet<string> = new Set()) {}

  /** What follows a field's name, such as `:number (in days)`. A plain string needs nothing. */
  definition(schema: Schema): string {
    const type = this.#type(schema);
    return `${type === 'string' ? '' : `:${type}`}${this.#notes(schema)}`;
  }

  object({ properties = {}, required = [], additionalProperties }: Schema): string {
    const fields = Object.entries(properties).map(
      ([name, field]) =>
        literal(name) +
        (required.includes(name) ? '*' : '') +
        (this.sharedNames.has(name) ? '' : this.definition(field)),
    );
    if (typeof additionalProperties === 'object')
      fields.push(`[key]:${this.#members(additionalProperties).join()}`);
    return `{${fields.join()}}`;
  }

  /** One schema, or each of a list of them. */
  #members(schemas: unknown): string[] {
    const list = [schemas].flat().filter((member) => typeof member === 'object') as Schema[];
    return list.map((member) => this.#type(member) + this.#notes(member));
  }

  #type(schema: Schema): string {
    const { role, type, items, properties, additionalProperties } = schema;
    const values = 'const' in schema ? [schema.const] : schema.enum;
    const named = role && typeByRole[role];
    if (named) return named;
    if (values) return values.map(literal).join('|');
    if (schema.anyOf ?? schema.oneOf) return this.#members(schema.anyOf ?? schema.oneOf).join('|');
    if (schema.allOf) return this.#members(schema.allOf).join('&');

    const written = [type ?? (properties ? 'object' : 'any')].flat().map((name) => {
      if (name === 'array') return `[${this.#members(schema.prefixItems ?? items).join()}]`;
      const hasFields = name === 'object' && (properties ?? typeof additionalProperties === 'object');
      return hasFields ? this.object(schema) : name;
    });
    return written.join('|');
  }

  #notes(schema: Schema): string {
    const { description, examples } = schema;
    const limits = Object.entries(schema).filter(([keyword]) => constraint.test(keyword));
    const notes = [
      description,
      Array.isArray(examples) && examples.map(literal).join('|'),
      ...limits.map(([keyword, value]) => `${keyword} ${literal(value)}`),
    ].filter(Boolean);
    return notes.length ? `(${notes.join('; ')})` : '';
  }
}

/** The fields that occur more than once, and mean the same wherever they do. */
function sharedFields(blocks: readonly OfferedBlock[]): Field[] {
  const writer = new SignatureWriter();
  const uses = new Map<string, { schema: Schema; definitions: string[] }>();
  const visit = ([name, schema]: Field): void => {
    const { definitions } = uses.get(name) ?? uses.set(name, { schema, definitions: [] }).get(name)!;
    const definition = writer.definition(schema);
    if (!definitions.includes(definition)) fieldsIn(schema).forEach(visit);
    definitions.push(definition);
  };
  blocks.flatMap(({ schema }) => fieldsIn(schema)).forEach(visit);
  return [...uses]
    .filter(([, { definitions }]) => definitions[1] && new Set(definitions).size === 1)
    .map(([name, { schema }]) => [name, schema]);
}

/** One line for each block, such as `card{title,body*(Markdown)} One subject.`, then the fields that they share. */
export function describeBlocks(blocks: readonly OfferedBlock[]): string {
  const shared = sharedFields(blocks);
  const writer = new SignatureWriter(new Set(shared.map(([name]) => name)));
  return [
    'Each type and its fields (* is required; a field is a string unless it says otherwise):',
    ...blocks.map(({ kind, description, schema }) => `${kind}${writer.object(schema)} ${description}`),
    ...(shared.length ? ['Wherever these fields occur:'] : []),
    ...shared.map(([name, schema]) => literal(name) + writer.definition(schema)),
  ].join('\n');
}

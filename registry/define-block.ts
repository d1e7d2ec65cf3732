import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import type { BlockDefinition, Mounted } from './definition.js';
import type { PropsOf } from './props.js';
import type { Schema } from './schema.js';

/** A JSON Schema, or a Standard Schema (Zod, Valibot, ArkType) that can write itself as one. */
export type AnySchema = Schema | StandardJSONSchemaV1;

export type InferProps<S> = S extends StandardJSONSchemaV1
  ? StandardJSONSchemaV1.InferOutput<S>
  : PropsOf<{ schema: S }>;

export type CustomBlock<S> = Pick<
  BlockDefinition,
  'kind' | 'aliases' | 'description' | 'height' | 'deprecated'
> & {
  schema: S;
  tag?: string;
  mount?(container: HTMLElement, props: InferProps<S>): Mounted<InferProps<S>> | void;
};

/** A private copy of `schema` as JSON Schema. */
export function toJsonSchema(schema: AnySchema): Schema {
  if (!('~standard' in schema)) return structuredClone(schema);
  const { jsonSchema } = (schema as StandardJSONSchemaV1)['~standard'];
  if (!jsonSchema)
    throw new TypeError(
      'This schema cannot write itself as JSON Schema. With Valibot, wrap it in toStandardJsonSchema().',
    );
  return structuredClone(jsonSchema.input({ target: 'draft-2020-12' }));
}

// The envelope owns the first three. The rest would let a model write markup, style or a handler into the page.
const reservedField = /^(type|id|fallback_text|innerHTML|outerHTML|srcdoc|style|slot|__proto__)$/;

/** Defines a block of your own. A server needs neither `tag` nor `mount`. */
export function defineBlock<const S extends AnySchema>(custom: CustomBlock<S>): BlockDefinition {
  const schema = toJsonSchema(custom.schema);
  const reserved = Object.keys(schema.properties ?? {}).find((field) => reservedField.test(field));
  const problem =
    (!/^[a-z][\w-]*$/i.test(custom.kind ?? '') && 'a kind made of letters, digits, _ and -') ||
    (!custom.description && 'a description') ||
    (!(custom.height > 0) && 'a height in pixels') ||
    (schema.type !== 'object' && 'a schema of type "object"') ||
    (custom.tag?.includes('-') === false && "a custom element's tag") ||
    (reserved && `another name for its field "${reserved}"`);
  if (problem) throw new TypeError(`The block "${custom.kind}" needs ${problem}.`);
  return {
    ...custom,
    schema,
    async validator() {
      const checker = new (await import('./schema-checker.js')).SchemaChecker(schema);
      return (node, value) => !checker.faults(value, node).length;
    },
  };
}

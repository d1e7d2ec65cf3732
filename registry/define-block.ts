import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import type { BlockDefinition, Cell, Container, Mounted, Props } from './definition.js';
import { Lazy } from './lazy.js';
import type { PropsOf } from './schema/props.js';
import type { Schema } from './schema/schema.js';
import { rowObjects } from './tabulate.js';

/** A JSON Schema, or a Standard Schema (Zod, Valibot, ArkType) that can write itself as one. */
export type AnySchema = Schema | StandardJSONSchemaV1;

type WithData<P> = 'data_ref' extends keyof P
  ? P & { headers?: string[] } & ('rows' extends keyof P ? unknown : { rows?: Record<string, Cell>[] })
  : P;

export type InferProps<S> = WithData<
  S extends StandardJSONSchemaV1 ? StandardJSONSchemaV1.InferOutput<S> : PropsOf<{ schema: S }>
>;

export type CustomBlock<S> = Pick<
  BlockDefinition,
  'kind' | 'aliases' | 'description' | 'height' | 'deprecated'
> & {
  schema: S;
  tag?: string;
  mount?(container: Container, props: InferProps<S>): Mounted<InferProps<S>> | void;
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
  const definition: BlockDefinition = { ...custom, ...withDataRef(schema) };
  const whole = new Lazy(async (): Promise<BlockDefinition> => {
    const checker = new (await import('./schema/schema-checker.js')).SchemaChecker(definition.schema);
    return { ...definition, validate: (node, value) => !checker.faults(value, node).length };
  });
  return { ...definition, whole };
}

/** A `data_ref` field names a data set. The block gets it as `headers`, and `rows` in the shape that it declares. */
function withDataRef(schema: Schema): Pick<BlockDefinition, 'schema' | 'refine'> {
  const { properties = {} } = schema;
  if (!properties.data_ref) return { schema };
  const asArrays = properties.rows?.items?.type === 'array';
  const data_ref: Schema = { ...properties.data_ref, role: 'data', inline: 'rows' };
  return {
    schema: { ...schema, properties: { ...properties, data_ref } },
    refine: (props: Props, { data }) =>
      data ? { ...props, headers: data.headers, rows: asArrays ? data.rows : rowObjects(data) } : props,
  };
}

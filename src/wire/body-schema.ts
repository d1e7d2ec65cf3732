/** A JSON Schema that carries the type of what it accepts. */
export interface BodySchema<Value = unknown> {
  json: object;
  optional?: boolean;
  /** Never set. It only holds the type. */
  value?: Value;
}

export type Fields = Record<string, BodySchema>;
export type ValueOf<Schema extends BodySchema> = Schema extends BodySchema<infer Value> ? Value : never;
type OptionalNames<F> = { [Name in keyof F]: F[Name] extends { optional: true } ? Name : never }[keyof F];
export type ObjectOf<F extends Fields> = {
  [Name in keyof F as Exclude<Name, OptionalNames<F>>]: ValueOf<F[Name]>;
} & {
  [Name in keyof F as Extract<Name, OptionalNames<F>>]?: ValueOf<F[Name]> | undefined;
};

export const schema = <Value>(json: object): BodySchema<Value> => ({ json });

export const optional = <Value>({ json }: BodySchema<Value>): BodySchema<Value> & { optional: true } => ({
  json,
  optional: true,
});

export const oneOf = <const Value>(...values: Value[]): BodySchema<Value> => schema({ enum: values });

export const list = <Item>(item: BodySchema<Item>, maxItems?: number): BodySchema<readonly Item[]> =>
  schema({ type: 'array', items: item.json, maxItems });

export const byName = <Item>(item: BodySchema<Item>): BodySchema<Record<string, Item>> =>
  schema({ type: 'object', additionalProperties: item.json });

/** The validator deletes any other field, so none can reach the code behind it. */
export function object<F extends Fields>(fields: F): BodySchema<ObjectOf<F>> {
  const entries = Object.entries(fields);
  return schema({
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, { json }]) => [name, json])),
    required: entries.filter(([, field]) => !field.optional).map(([name]) => name),
    additionalProperties: false,
  });
}

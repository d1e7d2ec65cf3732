interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type RequiredKeys<S> = S extends { required: readonly (infer Key)[] } ? Key : never;
type Flatten<T> = { [Key in keyof T]: T[Key] } & {};

// Nested blocks become child elements, so they are not properties.
type FieldNames<Fields> = {
  [Key in keyof Fields]: Fields[Key] extends { role: 'blocks' } ? never : Key;
}[keyof Fields];

type ObjectOf<S> = S extends { properties: infer Fields }
  ? Flatten<
      { -readonly [Key in keyof Fields & FieldNames<Fields> & RequiredKeys<S>]: ValueOf<Fields[Key]> } & {
        -readonly [Key in Exclude<FieldNames<Fields>, RequiredKeys<S>>]?: ValueOf<Fields[Key]>;
      }
    >
  : Record<string, S extends { additionalProperties: infer Member } ? ValueOf<Member> : unknown>;

type OfType<Name, S> = Name extends keyof Scalars
  ? Scalars[Name]
  : Name extends 'array'
    ? (S extends { items: infer Item } ? ValueOf<Item> : unknown)[]
    : ObjectOf<S>;

/** The TypeScript type of the values that a schema allows. */
export type ValueOf<S> = S extends { enum: readonly (infer Member)[] }
  ? Member
  : S extends { type: infer Type }
    ? OfType<Type extends readonly (infer Name)[] ? Name : Type, S>
    : unknown;

/** The properties that a block's element receives. */
export type PropsOf<Definition extends { schema: unknown }> = ObjectOf<Definition['schema']>;

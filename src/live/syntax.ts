import { blankCategory } from '../../registry/cells.js';
import type { BlockDefinition } from '../../registry/definition.js';
import { setAction } from '../../registry/forms/set-action.js';
import { allowsType, type Schema } from '../../registry/schema/schema.js';
import { memberSchema } from '../../registry/text-form.js';
import { isContainer, isObject, unfinishedOf, type Json, type JsonObject } from '../parse/json.js';
import { parseExact, Prose } from '../parse/parser.js';
import { kindKey, type Entry } from '../resolve/block-list.js';
import type { Resolver } from '../resolve/resolver.js';

export const blockList: Schema = { type: 'array', role: 'blocks' };

/** The source of `{"expr": "…"}`. An object whose schema has a field of that name is no expression. */
export function expressionOf(value: Json | undefined, schema?: Schema): string | undefined {
  if (!isObject(value) || typeof value.expr !== 'string' || schema?.properties?.expr) return undefined;
  return Object.keys(value).length === 1 ? value.expr : undefined;
}

/** True for an expression that is still arriving, or was cut. */
export function isPartialExpression(value: Json): boolean {
  const state = isObject(value) && unfinishedOf(value);
  return !!state && (state.partial?.key === 'expr' || expressionOf(value) !== undefined);
}

/** The source of the `when` of a block or an item, unless its schema has a field of that name. */
export function conditionOf({ when }: JsonObject, schema: Schema | undefined): string | undefined {
  if (schema?.properties?.when || (isObject(when) && unfinishedOf(when))) return undefined;
  return (
    expressionOf(when) ??
    (typeof when === 'boolean' ? `${when}` : (typeof when === 'string' && when) || undefined)
  );
}

/** The schema of `holder[key]`, where `holder` has `schema`. A block may have its fields in `props`. */
export function schemaAt(schema: Schema | undefined, key: string, isBlock: boolean): Schema | undefined {
  const others = schema?.additionalProperties;
  return (
    memberSchema(schema, key) ??
    (schema?.role === 'verbatim' || (isBlock && key === 'props') ? schema : undefined) ??
    (typeof others === 'object' ? others : undefined) ??
    // Children are drawn after a block that takes none.
    (isBlock && /^(children|blocks)$/.test(key) ? blockList : undefined)
  );
}

/** `field`, with an option for the blank cells in the place of a `null` among its options. */
export function withBlankOption(field: JsonObject): JsonObject {
  const { options } = field;
  if (!Array.isArray(options) || !options.includes(null)) return field;
  return { ...field, options: options.map((option) => option ?? blankCategory) };
}

/** Reads blocks as the resolver will, but before their expressions have values. */
export class BlockReader {
  readonly #decoded = new Map<string, Json>();
  readonly #plainItems = new WeakMap<Json[], number>();

  constructor(private readonly resolver: Resolver) {}

  /** A block's whole definition, which has the roles of its fields. It is `loading` while only an outline is in. */
  definitionOf(raw: JsonObject): BlockDefinition | 'loading' | undefined {
    const { options, loads } = this.resolver;
    const key = kindKey(raw);
    const listed = key && options.registry.find(raw[key] as string);
    if (!listed || !listed.whole) return listed || undefined;
    return loads.waitFor(listed.whole) ? 'loading' : (listed.whole.value ?? listed);
  }

  /** The list or object that a string is exact JSON of, where `schema` takes no string. It keeps its identity. */
  decode(value: Json, schema: Schema | undefined): Json {
    if (typeof value !== 'string' || !schema?.type || allowsType(schema, 'string')) return value;
    if (!this.resolver.options.registry.policy.decodeStrings) return value;
    if (!this.#decoded.has(value)) {
      const decoded = parseExact(value);
      this.#decoded.set(value, isContainer(decoded) ? decoded : value);
    }
    return this.#decoded.get(value)!;
  }

  children(holder: JsonObject, key: string): Entry[] {
    return this.resolver.lists.at(holder, key);
  }

  /** The object that an entry in a list of blocks is, if it is one. */
  objectOf(entry: Entry): JsonObject | undefined {
    const value = entry instanceof Prose ? null : this.decode(entry, { type: 'object' });
    return isObject(value) ? this.resolver.reshape(value) : undefined;
  }

  /** Finds `expr`, `when` and a `set` button in JSON that grows, without reading a long list again in each frame. */
  readonly hasExpressions = (value: Json): boolean => {
    if (!isContainer(value)) return false;
    if (!Array.isArray(value))
      return (
        'expr' in value ||
        'when' in value ||
        value.type === setAction ||
        isPartialExpression(value) ||
        Object.values(value).some(this.hasExpressions)
      );
    let at = this.#plainItems.get(value) ?? 0;
    while (at < value.length && !this.hasExpressions(value[at]!)) at++;
    if (value.length > 32) this.#plainItems.set(value, Math.min(at, value.length - 1));
    return at < value.length;
  };
}

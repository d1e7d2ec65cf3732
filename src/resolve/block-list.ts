import type { Registry } from '../../registry/registry.js';
import { isObject, unfinishedOf, type Json, type JsonObject } from '../parse/json.js';
import { Parser, Prose, type ParserOptions, type Root } from '../parse/parser.js';

/** A block's JSON, or text that stood between blocks. */
export type Entry = Exclude<Json, Json[] | null> | Prose;

export function createParser(registry: Registry, onString?: ParserOptions['onString']): Parser {
  const { maxJsonDepth, maxBlocksRead } = registry.policy;
  return new Parser({
    onString,
    maxDepth: maxJsonDepth,
    maxBlocks: maxBlocksRead,
    isKind: (name) => !!registry.find(name),
    isBlockList: (key) => registry.hasField(key, 'blocks'),
  });
}

/** The key that holds the block's kind. */
export function kindKey({ type, component, name }: JsonObject): 'type' | 'component' | 'name' | undefined {
  if (typeof type === 'string') return 'type';
  // In an envelope, `component` holds the whole answer.
  if (typeof component === 'string' && /^[\w-]{1,64}$/.test(component)) return 'component';
  return typeof name === 'string' ? 'name' : undefined;
}

/** True for a known `type` in a list of children, or with that block's own fields, unlike a form field of type `email`. */
export function isEvidentBlock(value: Json, registry: Registry, key = ''): boolean {
  const definition = isObject(value) && typeof value.type === 'string' && registry.find(value.type);
  if (!definition) return false;
  if (registry.hasField(key, 'blocks')) return true;
  const { required = [], properties = {} } = definition.schema;
  const has = (field: string): boolean => field in (value as JsonObject);
  return required.every(has) && Object.keys(properties).some(has);
}

/** Reads the lists of blocks in one answer. Those that were sent as a string are parsed as the string grows. */
export class BlockLists {
  readonly #decoders = new WeakMap<object, { parser: Parser; read: number; ended: boolean }>();

  constructor(private readonly registry: Registry) {}

  /** Goes on from where the last call for `owner` stopped. */
  decode(owner: object, text: string, whole: boolean): Root[] {
    const decoder = this.#decoders.get(owner) ?? {
      parser: createParser(this.registry),
      read: 0,
      ended: false,
    };
    if (text.length > decoder.read) decoder.parser.write(text.slice(decoder.read));
    if (whole && !decoder.ended) decoder.parser.end();
    this.#decoders.set(owner, { ...decoder, read: text.length, ended: whole });
    return decoder.parser.roots;
  }

  /** The blocks under `holder[key]`, whether they came as a list, as one block or as a string. */
  at(holder: JsonObject, key: string): Entry[] {
    const { partial } = unfinishedOf(holder) ?? {};
    const value = holder[key] ?? (partial?.key === key ? partial.text : null);
    if (typeof value !== 'string') return Array.isArray(value) || isObject(value) ? flatten([value]) : [];
    return this.registry.policy.decodeStrings ? flatten(this.decode(holder, value, key in holder)) : [];
  }
}

export function flatten(values: readonly (Json | Prose)[], entries: Entry[] = []): Entry[] {
  for (const value of values) {
    if (Array.isArray(value)) flatten(value, entries);
    else if (value !== null) entries.push(value);
  }
  return entries;
}

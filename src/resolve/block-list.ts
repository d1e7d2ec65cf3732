import type { Registry } from '../../registry/registry.js';
import { isObject, unfinished, type Json, type JsonObject } from '../parse/json.js';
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
  });
}

/** The key that holds the block's kind. */
export function kindKey(raw: JsonObject): 'type' | 'name' | undefined {
  return typeof raw.type === 'string' ? 'type' : typeof raw.name === 'string' ? 'name' : undefined;
}

/** True for a known `type` with that block's own fields, unlike a form field of type `email`. */
export function isEvidentBlock(value: Json, registry: Registry): boolean {
  if (!isObject(value) || typeof value.type !== 'string') return false;
  const { required = [], properties = {} } = registry.find(value.type)?.schema ?? {};
  const has = (field: string): boolean => field in value;
  return required.every(has) && Object.keys(properties).some(has);
}

const decoders = new WeakMap<object, { parser: Parser; read: number; ended: boolean }>();

/** Parses blocks that were sent as a string, going on from where the last call stopped. */
export function decodeBlocks(owner: object, text: string, whole: boolean, registry: Registry): Root[] {
  let decoder = decoders.get(owner);
  if (!decoder) decoders.set(owner, (decoder = { parser: createParser(registry), read: 0, ended: false }));
  if (text.length > decoder.read) decoder.parser.write(text.slice(decoder.read));
  if (whole && !decoder.ended) decoder.parser.end();
  decoder.read = text.length;
  decoder.ended = whole;
  return decoder.parser.roots;
}

/** The blocks under `holder[key]`, whether they came as a list, as one block or as a string. */
export function blocksAt(holder: JsonObject, key: string, registry: Registry): Entry[] {
  const { partial } = unfinished.get(holder) ?? {};
  const value = holder[key] ?? (partial?.key === key ? partial.text : null);
  if (typeof value !== 'string') return Array.isArray(value) || isObject(value) ? flatten([value]) : [];
  return registry.policy.decodeStrings ? flatten(decodeBlocks(holder, value, key in holder, registry)) : [];
}

export function flatten(values: readonly (Json | Prose)[], entries: Entry[] = []): Entry[] {
  for (const value of values) {
    if (Array.isArray(value)) flatten(value, entries);
    else if (value !== null) entries.push(value);
  }
  return entries;
}

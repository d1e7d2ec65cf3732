import { memberSchemas, type Schema } from '../../registry/schema/schema.js';
import {
  isContainer,
  isObject,
  isUnfinished,
  unfinishedOf,
  type Json,
  type JsonObject,
} from '../parse/json.js';
import type { Entry } from '../resolve/block-list.js';
import { conditionOf, schemaAt, type BlockReader } from './syntax.js';

export interface FieldDeclaration {
  role: 'fields';
  name: string;
  raw: JsonObject;
  schema: Schema;
  /** Its own `when`, and that of each block around it. */
  conditions: readonly string[];
}

/** A name that a block gives a meaning. */
export type Declaration =
  FieldDeclaration | { role: 'names'; name: string; json: Json } | { role: 'selection'; name: string };

/** Whether a field may hold blocks or declare names, at any depth. */
export const hasStructure = (schema: Schema): boolean =>
  /^(blocks|fields|names|selection|data)$/.test(schema.role ?? '') ||
  memberSchemas(schema).some(hasStructure);

/** Finds what an answer's blocks declare. A finished block is read once. */
export class Declarations {
  /** Each name's declarations, in document order. */
  byName = new Map<string, Declaration[]>();
  /** False while a block's code is loading, as only that says what the block declares. */
  complete = true;
  readonly #found = new WeakMap<JsonObject, Declaration[]>();

  constructor(private readonly reader: BlockReader) {}

  read(entries: readonly Entry[]): void {
    this.byName = new Map();
    this.complete = true;
    for (const entry of entries) {
      const raw = this.reader.objectOf(entry);
      if (!raw) continue;
      const found = this.#found.get(raw) ?? [...this.#inBlock(raw, [])];
      if (this.complete && !unfinishedOf(raw)?.open) this.#found.set(raw, found);
      for (const declaration of found) {
        if (!this.byName.get(declaration.name)?.push(declaration))
          this.byName.set(declaration.name, [declaration]);
      }
    }
  }

  *#inBlock(raw: JsonObject, outer: readonly string[]): Generator<Declaration> {
    const definition = this.reader.definitionOf(raw);
    if (definition === 'loading') this.complete = false;
    else if (definition) yield* this.#inObject(raw, definition.schema, outer, true);
  }

  *#inObject(
    raw: JsonObject,
    schema: Schema,
    outer: readonly string[],
    isBlock: boolean,
  ): Generator<Declaration> {
    const conditions = withCondition(outer, raw, schema);
    for (const [key, value] of Object.entries(raw)) {
      const member = schemaAt(schema, key, isBlock);
      if (!member || !hasStructure(member)) continue;
      if (member.role === 'blocks') {
        for (const entry of this.reader.children(raw, key)) {
          const child = this.reader.objectOf(entry);
          if (child) yield* this.#inBlock(child, conditions);
        }
      } else yield* this.#inValue(this.reader.decode(value, member), member, conditions);
    }
  }

  *#inValue(value: Json, schema: Schema, conditions: readonly string[]): Generator<Declaration> {
    const { role, items = {} } = schema;
    if (role === 'selection') {
      if (typeof value === 'string' && value) yield { role, name: value };
    } else if (Array.isArray(value)) {
      for (const raw of value) {
        if (role !== 'fields') yield* this.#inValue(raw, items, conditions);
        else if (isObject(raw) && typeof raw.name === 'string' && !isUnfinished(raw))
          yield {
            role,
            name: raw.name,
            raw,
            schema: items,
            conditions: withCondition(conditions, raw, items),
          };
      }
    } else if (isObject(value)) {
      if (role !== 'names') return yield* this.#inObject(value, schema, conditions, false);
      for (const [name, json] of Object.entries(value))
        if (!isContainer(json) || !isUnfinished(json)) yield { role, name, json };
    }
  }
}

function withCondition(outer: readonly string[], raw: JsonObject, schema: Schema): readonly string[] {
  const own = conditionOf(raw, schema);
  return own === undefined ? outer : [...outer, own];
}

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
  | FieldDeclaration
  | { role: 'names'; name: string; json: Json }
  | { role: 'state'; name: string; json: Json }
  | { role: 'selection'; name: string; multiple: boolean };

/** Whether a field may hold blocks or declare names, at any depth. */
export const hasStructure = (schema: Schema): boolean =>
  /^(blocks|fields|names|state|selection|data)$/.test(schema.role ?? '') ||
  memberSchemas(schema).some(hasStructure);

/** Finds what an answer's blocks declare. A finished block is read once. */
export class Declarations {
  /** Each name's declarations, in document order. */
  byName = new Map<string, Declaration[]>();
  /** False while a block's code is loading, as only that says what the block declares. */
  complete = true;
  readonly #found = new WeakMap<JsonObject, Declaration[]>();

  constructor(private readonly reader: BlockReader) {}

  /** The names that take picks. */
  get selections(): string[] {
    return [...this.byName.keys()].filter((name) => this.of(name, 'selection').length);
  }

  /** The declarations of `name` that have this role. */
  of<Role extends Declaration['role']>(name: string, role: Role): Extract<Declaration, { role: Role }>[] {
    return (this.byName.get(name) ?? []).filter((one) => one.role === role) as never;
  }

  /** Whether `name` is a field, a pick or state. */
  isInput(name: string): boolean {
    return !!this.byName.get(name)?.some(({ role }) => role !== 'names');
  }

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
    else yield* this.#inObject(raw, definition?.schema ?? {}, outer, true);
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
      } else if (member.role === 'selection') {
        const multiple = !!schema.properties?.multiple && `${raw.multiple}` === 'true';
        if (typeof value === 'string' && value) yield { role: 'selection', name: value, multiple };
      } else yield* this.#inValue(this.reader.decode(value, member), member, conditions);
    }
  }

  *#inValue(value: Json, schema: Schema, conditions: readonly string[]): Generator<Declaration> {
    const { role, items = {} } = schema;
    if (Array.isArray(value)) {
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
      if (role !== 'names' && role !== 'state')
        return yield* this.#inObject(value, schema, conditions, false);
      for (const [name, json] of Object.entries(value))
        if (!isContainer(json) || !isUnfinished(json)) yield { role, name, json };
    }
  }
}

function withCondition(outer: readonly string[], raw: JsonObject, schema: Schema): readonly string[] {
  const own = conditionOf(raw, schema);
  return own === undefined ? outer : [...outer, own];
}

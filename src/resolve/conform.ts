import type { Props, Validate } from '../../registry/definition.js';
import { looseName } from '../../registry/names.js';
import type { Reason } from '../../registry/policy.js';
import {
  allowsType,
  fieldNamed,
  memberSchemas,
  urlUseOf,
  type Schema,
  type UrlUse,
} from '../../registry/schema/schema.js';
import {
  isContainer,
  isObject,
  setMember,
  isUnfinished,
  unfinishedOf,
  WrittenNumber,
  type Json,
  type JsonObject,
} from '../parse/json.js';
import { parseExact } from '../parse/parser.js';
import { exactValue, plainValue } from './exact.js';
import { Findings, type NestedList } from './findings.js';
import { takeBlocks, wrappedText, type IsBlock } from './misplaced.js';
import { cutShort, readable, readableField, readableUnparsed } from './readable.js';

export interface ConformOptions {
  validate: Validate;
  decodeStrings: boolean;
  allowsUrl: (use: UrlUse, url: string) => boolean;
  isBlock: IsBlock;
  /** It outlives the conformer, which is made for one look at one block. */
  cursors: WeakMap<Json[], Cursor>;
  /** Nothing more will come: what is unfinished was cut. */
  final: boolean;
}

/** How far a list has been read, so that each item is judged once however often the list grows. */
export interface Cursor {
  schema: Schema;
  next: number;
  items: unknown[];
  shown: unknown[];
  findings: Findings;
}

/** Fields that any block may have, and that the resolver reads itself. */
const commonField = /^(type|component|name|id|title|fallback_text|summary)$/;

export const holdsBlocks = (schema: Schema): boolean =>
  memberSchemas(schema).some(({ role }) => role === 'blocks');

const isEmptied = (written: Json | undefined, fitted: unknown): boolean =>
  Array.isArray(written) && written.length > 0 && Array.isArray(fitted) && !fitted.length;

/** Fits one block's JSON to its schema: keeps what fits, repairs what is unambiguous, and notes the rest. */
export class Conformer {
  findings = new Findings();
  readonly #path: (string | number)[] = [];
  /** Set when the value that has just been turned down is a URL that the page does not allow. */
  #refused: UrlUse | undefined;

  constructor(private readonly options: ConformOptions) {}

  /** The fields of `raw` that fit, and whether all the required ones are among them. */
  fields(schema: Schema, raw: JsonObject): { props: Props; complete: boolean } {
    const { properties = {}, required = [], additionalProperties } = schema;
    const top = !this.#path.length;
    const state = unfinishedOf(raw);
    const arriving = state?.open && !this.options.final;
    const props: Props = {};
    const present = new Set<string>();
    const rejected = new Set<string>();

    const read = (holder: JsonObject): void => {
      const { partial } = unfinishedOf(holder) ?? {};
      for (const key of partial ? [...Object.keys(holder), partial.key] : Object.keys(holder)) {
        const value = Object.hasOwn(holder, key) ? holder[key] : undefined;
        if (value === undefined && top && commonField.test(key)) continue;
        const name = fieldNamed(schema, key) ?? (typeof additionalProperties === 'object' ? key : undefined);
        if (name === undefined) {
          if (top && key === 'props' && isObject(value)) read(value);
          else if (!(top && commonField.test(key))) this.#unknownField(key, value);
          continue;
        }
        const field = Object.hasOwn(properties, name) ? properties[name]! : (additionalProperties as Schema);
        const optional = field !== additionalProperties && !required.includes(name);
        if (value === null ? !allowsType(field, 'null') : value === '' && optional && !field.keepsEmpty)
          continue;
        this.#path.push(name);
        // A second name for a field that already has a value holds content of its own.
        const taken = present.has(name);
        const fitted = taken ? undefined : this.#field(field, holder, key, value);
        // A block whose items were all turned down would be an empty frame.
        if (top && !optional && !state && isEmptied(value, fitted)) rejected.add(name);
        else if (fitted !== undefined) {
          present.add(name);
          if (key !== name && looseName(key) !== looseName(name)) this.findings.repairs++;
          if (field.role !== 'blocks') setMember<unknown>(props, name, fitted);
        } else if (value !== undefined && !(taken && value === props[name])) {
          rejected.add(name);
          this.#reject('invalid-field', value, (rest) => readableField(key, rest, field));
        }
        this.#path.pop();
      }
    };
    read(raw);

    let complete = true;
    for (const name in properties) {
      const { default: fallback, defaultFrom } = properties[name]!;
      const needed = required.includes(name);
      if (present.has(name) || (!needed && fallback === undefined)) continue;
      const standIn = !rejected.has(name) && defaultFrom?.find((other) => present.has(other));
      if (standIn) {
        props[name] = props[standIn];
        this.findings.repairs++;
        continue;
      }
      if (fallback === undefined) complete = false;
      else props[name] = fallback;
      if (needed && !arriving && !rejected.has(name))
        this.#note(fallback === undefined ? 'missing-field' : 'default-used', name);
    }
    if (state?.unparsed && !arriving) this.findings.leave(readableUnparsed(raw, schema));
    return { props, complete };
  }

  /** It is ignored, but for any blocks in it. */
  #unknownField(key: string, value: Json | undefined): void {
    const { isBlock, final } = this.options;
    this.findings.unknownFields++;
    if (isContainer(value) && (final || !isUnfinished(value)))
      takeBlocks(value, isBlock, this.findings.misplaced, key);
  }

  #field(schema: Schema, holder: JsonObject, key: string, value: Json | undefined): unknown {
    if (schema.role === 'blocks') {
      const usable =
        isContainer(value) ||
        (this.options.decodeStrings && (value === undefined || typeof value === 'string'));
      if (usable) this.findings.lists.push({ holder, key, slot: '' });
      return usable || undefined;
    }
    if (value !== undefined) return this.#value(schema, value);
    const { text } = unfinishedOf(holder)!.partial!;
    if (schema.role !== 'prose') return undefined;
    // Half of a surrogate pair would flash as a replacement mark.
    const halfPair = /[\ud800-\udbff]/.test(text.slice(-1));
    return (this.options.final ? cutShort(text) : halfPair ? text.slice(0, -1) : text) || undefined;
  }

  /** Returns nothing for a value that does not fit. */
  #value(schema: Schema, value: Json): unknown {
    const { validate, allowsUrl } = this.options;
    if (schema.role === 'verbatim') return exactValue(value);
    const fitted = isContainer(value) ? this.#container(schema, value) : this.#scalar(schema, value);
    const growing = isContainer(value) && isUnfinished(value);
    if (fitted !== undefined && (growing || validate(schema, fitted))) {
      const use = typeof fitted === 'string' && urlUseOf(schema);
      if (!use || allowsUrl(use, fitted)) return fitted;
      this.#refused = use;
      return undefined;
    }
    const meant = growing ? undefined : this.#meantBy(schema, value);
    const repaired = meant === undefined ? undefined : this.#value(schema, meant);
    if (repaired !== undefined) this.findings.repairs++;
    return repaired;
  }

  /** What a value that does not fit plainly stands for, if anything. */
  #meantBy(schema: Schema, value: Json): Json | undefined {
    if (isContainer(value)) return schema.type === 'string' ? wrappedText(value) : undefined;
    if (typeof value === 'string') {
      const option = schema.enum?.find(
        (option) => typeof option === 'string' && option !== value && looseName(option) === looseName(value),
      );
      if (option) return option as string;
      const { decodeStrings } = this.options;
      const decoded = decodeStrings && !allowsType(schema, 'string') ? parseExact(value) : undefined;
      if (schema.shorthand ? isContainer(decoded) : decoded !== undefined && typeof decoded !== 'string')
        return decoded;
    }
    return schema.shorthand && value !== null ? { [schema.shorthand]: value } : undefined;
  }

  #scalar(schema: Schema, value: Json): unknown {
    if (typeof value === 'string' || value === null) return value;
    const displayed = allowsType(schema, 'string') && !urlUseOf(schema);
    if (value instanceof WrittenNumber) {
      return displayed ? value.text : Number.isFinite(+value.text) ? +value.text : undefined;
    }
    return displayed && !allowsType(schema, typeof value as 'number' | 'boolean') ? String(value) : value;
  }

  #container(schema: Schema, value: JsonObject | Json[]): unknown {
    if (Array.isArray(value) && schema.items) return this.#list(schema.items, value);
    if (isUnfinished(value) && !holdsBlocks(schema)) return undefined;
    const described = schema.properties ?? (typeof schema.additionalProperties === 'object' || undefined);
    if (schema.joinsList && !isObject(value)) return readable(value);
    if (!isObject(value) || !described) return plainValue(value);
    const { props, complete } = this.fields(schema, value);
    return complete ? props : undefined;
  }

  #list(schema: Schema, list: Json[]): unknown[] | undefined {
    // Only a block's own lists show as they grow. A list inside an item waits for the item.
    if (this.#path.length > 1) {
      if (isUnfinished(list)) return undefined;
      const items: unknown[] = [];
      for (let index = 0; index < list.length; index++) this.#item(schema, list, index, items);
      // A copy has no room to spare.
      return items.slice();
    }

    const { cursors } = this.options;
    let cursor = cursors.get(list);
    // A syntax error takes back the last scalar that was read.
    if (cursor?.schema !== schema || cursor.next > list.length) {
      cursors.set(list, (cursor = { schema, next: 0, items: [], shown: [], findings: new Findings() }));
    }
    const outer = this.findings;
    const last = list.at(-1);
    const lastIsOpen = isContainer(last) && unfinishedOf(last)?.open;
    this.findings = cursor.findings;
    while (cursor.next < list.length - (lastIsOpen ? 1 : 0))
      this.#item(schema, list, cursor.next++, cursor.items);
    this.findings = outer.absorb(cursor.findings);
    if (cursor.shown.length !== cursor.items.length) cursor.shown = cursor.items.slice();
    if (!lastIsOpen || !(this.options.final || holdsBlocks(schema))) return cursor.shown;

    const items = cursor.items.slice();
    this.#item(schema, list, cursor.next, items);
    return items.length > cursor.items.length ? items : cursor.shown;
  }

  #item(schema: Schema, list: Json[], index: number, items: unknown[]): void {
    const raw = list[index]!;
    const before = isContainer(raw) ? this.findings.position() : undefined;
    this.#path.push(index);
    // A block would pass for an action, or for a row given as an object.
    const isMisplaced = (schema.role === 'action' || Array.isArray(list[0])) && this.options.isBlock(raw);
    const item = isMisplaced ? undefined : this.#value(schema, raw);
    if (item === undefined) {
      const cause = before && this.findings.rewind(before);
      this.#reject('bad-item', raw, (rest) => readable(rest, schema), cause?.field);
    } else if (before && this.findings.lists.length > before.lists) {
      const name = (nested: NestedList): void => void (nested.slot = `${this.#path.at(-2)}-${items.length}`);
      this.findings.lists.slice(before.lists).forEach(name);
    }
    // Where an item may be null its position matters, as a cell's does, so a bad one leaves a gap.
    if (item !== undefined || allowsType(schema, 'null')) items.push(item ?? null);
    this.#path.pop();
  }

  #reject(reason: Reason, value: Json, toText: (value: Json) => string, field?: string): void {
    const state = isContainer(value) ? unfinishedOf(value) : undefined;
    const refused = this.#refused;
    this.#refused = undefined;
    if (state?.open && !this.options.final) return;
    if (state) reason = state.open ? 'cut' : 'syntax-error';
    this.findings.note(refused ? `${refused}-refused` : reason, field ?? this.#pathTo());
    if (refused !== 'image')
      this.findings.leave(toText(takeBlocks(value, this.options.isBlock, this.findings.misplaced)));
  }

  #note(reason: Reason, name?: string): void {
    this.findings.note(reason, this.#pathTo(name));
  }

  #pathTo(name?: string): string {
    const steps = name ? [...this.#path, name] : this.#path;
    return steps
      .map((step, at) => (typeof step === 'number' ? `[${step}]` : at ? `.${step}` : step))
      .join('');
  }
}

import type { DataSet } from '../../registry/definition.js';
import { letKind } from '../../registry/names.js';
import { allowsType, fieldNamed, urlUseOf, type Schema } from '../../registry/schema/schema.js';
import { isContainer, isObject, setMember, unfinishedOf, type Json, type JsonObject } from '../parse/json.js';
import { flatten, type Entry } from '../resolve/block-list.js';
import { holdsBlocks } from '../resolve/conform.js';
import { Binding } from './binding.js';
import { checkedSample, Output } from './convert.js';
import { hasStructure, type Declarations } from './declarations.js';
import { Absence, blank, inputUse, noValue, waiting, type Outcome } from './language/outcome.js';
import type { Run } from './language/run.js';
import { dash, type Value } from './language/values.js';
import type { Scope, Surroundings } from './scope.js';
import { conditionOf, expressionOf, isPartialExpression, schemaAt, type BlockReader } from './syntax.js';

/** The steps that drawing one value of a computed block counts as. */
const blockSteps = 300;
const blockList: Schema = { type: 'array', role: 'blocks' };

/** Where a value stands in its block. */
interface Place {
  binding: Binding;
  path: string;
  schema: Schema | undefined;
  /** The block is whole without it. */
  optional?: boolean;
  /** It is in a hidden field, so it is not computed. */
  idle?: boolean | undefined;
}

/** A copy keeps the parser's notes. */
function copyNotes<T extends object>(original: object, copy: T): T {
  for (const note of Object.getOwnPropertySymbols(original))
    Object.defineProperty(copy, note, Object.getOwnPropertyDescriptor(original, note)!);
  return copy;
}

/** What takes the place of a value that is absent. Nothing leaves it out. */
function standIn({ schema = { type: 'string' }, optional }: Place): Json | undefined {
  if (schema.type === 'array' && !optional) return [];
  const isText = allowsType(schema, 'string') && !schema.enum && !schema.pattern && !urlUseOf(schema);
  if (isText && (!optional || schema.role === 'prose')) return dash;
  return allowsType(schema, 'null') ? null : schema.type === 'array' ? [] : undefined;
}

/** Turns blocks with expressions into blocks without. One that rests on nothing new keeps its identity. */
export class Binder {
  readonly #byRaw = new WeakMap<JsonObject, Binding>();
  readonly #byJson = new WeakMap<object, Binding>();
  /** The columns that each name had when it last had rows. */
  readonly #headers = new Map<string, string[]>();
  readonly #emptySets = new WeakMap<string[], DataSet>();

  constructor(
    private readonly reader: BlockReader,
    private readonly scope: Scope,
    private readonly declarations: Declarations,
    private readonly surroundings: Surroundings,
  ) {}

  /** Nothing for a block that came out of an expression. */
  bindingOf(json: Entry): Binding | undefined {
    return typeof json === 'object' ? this.#byJson.get(json) : undefined;
  }

  /** An answer's outermost blocks. An expression among them stands for the blocks that it gives. */
  entries(entries: readonly Entry[]): Entry[] {
    return entries.flatMap<Entry>((entry) => {
      const raw = this.reader.objectOf(entry);
      if (!raw) return entry;
      if (isPartialExpression(raw)) return [];
      const source = expressionOf(raw);
      if (source === undefined) return this.#block(raw).json;
      const binding = new Binding(raw, undefined);
      const blocks = this.#expression(raw, source, { binding, path: 'expr', schema: blockList });
      if (binding.state === 'shown' && !binding.faults.length) return flatten([blocks ?? null]);
      this.#byJson.set((binding.json = { type: 'text_block', text: dash }), binding);
      return binding.json;
    });
  }

  #block(raw: JsonObject): Binding {
    const last = this.#byRaw.get(raw);
    if (last && !last.basis.length) return last;
    const definition = this.reader.definitionOf(raw);
    const binding = new Binding(raw, definition === 'loading' ? undefined : definition);
    const schema = binding.definition?.schema;
    const place = { binding, path: '', schema };
    let json = raw;
    if (definition === 'loading') binding.basis.push(definition);
    else if (definition?.kind === letKind) binding.state = 'hidden';
    else if (this.#shows(raw, place)) json = this.#object(raw, place, true);
    else if (binding.state === 'shown') binding.state = 'hidden';

    const { basis } = binding;
    if (last?.basis.length === basis.length && basis.every((part, at) => Object.is(part, last.basis[at])))
      return last;
    if (basis.length) binding.json = json === raw ? copyNotes(raw, { ...raw }) : json;
    if (!unfinishedOf(raw)?.open) this.#byRaw.set(raw, binding);
    this.#byJson.set(binding.json, binding);
    return binding;
  }

  /** What has a `when` that fails is shown, so that nothing is lost. */
  #shows(raw: JsonObject, { binding, path, schema, idle }: Place, isOwnKey = true): boolean {
    const source = conditionOf(raw, schema);
    if (source === undefined || idle) return true;
    const shown = this.scope.condition(source);
    binding.basis.push(shown instanceof Absence ? shown.message : shown);
    if (shown === waiting) binding.state = 'waiting';
    else if (shown instanceof Absence && isOwnKey)
      binding.fail(path ? `${path}.when` : 'when', shown.message);
    return !!shown && shown !== waiting;
  }

  #object(raw: JsonObject, place: Place, isBlock = false): JsonObject {
    const { binding, schema, idle } = place;
    const json: JsonObject = {};
    for (const [key, value] of Object.entries(raw)) {
      const member = schemaAt(schema, key, isBlock);
      if (key === 'when' && !member && (isBlock || schema?.properties)) continue;
      const name = (schema && fieldNamed(schema, key)) ?? key;
      const optional =
        !!schema?.properties && !schema.required?.includes(name) && !schema.additionalProperties;
      const inner = {
        binding,
        idle,
        optional,
        schema: member,
        path: place.path ? `${place.path}.${name}` : name,
      };
      const isFixed = name === 'type' || (isBlock && /^(id|name)$/.test(name) && !member);
      const bound = isFixed
        ? value
        : member?.role === 'blocks' && expressionOf(value) === undefined && !isPartialExpression(value)
          ? this.#children(raw, key, inner)
          : this.#member(value, inner, schema);
      if (bound !== undefined) setMember(json, key, bound);
    }
    return copyNotes(raw, json);
  }

  #member(value: Json, place: Place, holder: Schema | undefined): Json | undefined {
    const { binding, schema } = place;
    if (schema?.role === 'names') return value;
    if (schema?.role === 'data') {
      const name = this.#data(value, place);
      if (typeof name === 'string') binding.dataName = name;
      return name;
    }
    if (schema?.role === 'selection' && typeof value === 'string')
      this.#input((binding.selection = value), binding);
    // An action may have one param, named `expr`. Computed params are written as an object.
    const isParam =
      holder?.role === 'action' &&
      schema?.role === 'verbatim' &&
      !/^[\s(]*\{/.test(expressionOf(value) ?? '{');
    if (isParam) return value;
    const decoded = this.reader.decode(value, schema);
    const bound = this.#value(decoded, place);
    return bound === decoded ? value : bound;
  }

  #value(value: Json, place: Place): Json | undefined {
    const { schema } = place;
    if (!isContainer(value) || !((schema && hasStructure(schema)) || this.reader.hasExpressions(value)))
      return value;
    if (isPartialExpression(value)) return void place.binding.basis.push(value);
    const source = expressionOf(value, schema);
    if (source !== undefined) return this.#expression(value, source, place);
    return Array.isArray(value) ? this.#list(value, place) : this.#object(value, place);
  }

  #list(list: Json[], place: Place): Json[] {
    const { binding, schema, idle } = place;
    const items = schema?.role === 'verbatim' ? schema : schema?.items;
    const isFields = schema?.role === 'fields';
    const hidden = new Set<Json>();
    const json = list.flatMap((item, index): Json[] => {
      const inner: Place = { binding, idle, schema: items, path: `${place.path}[${index}]` };
      // An item shows only when it is whole.
      const isArriving = isContainer(item) && unfinishedOf(item)?.open && !this.surroundings.isFinal();
      if (isArriving && !(items && holdsBlocks(items)))
        return [isPartialExpression(item) ? copyNotes(item, {}) : item];
      // An item that is no field may mean a time by `when`, so there a failure is no fault.
      const isHidden = isObject(item) && !!items?.properties && !this.#shows(item, inner, isFields);
      if (isHidden && !isFields) return [];
      const bound = this.#value(item, { ...inner, idle: idle || isHidden });
      if (bound === undefined) return [];
      if (isHidden) hidden.add(bound);
      const isRun =
        Array.isArray(bound) && !Array.isArray(item) && items?.type && !allowsType(items, 'array');
      return isRun ? bound : [bound];
    });
    return copyNotes(list, isFields ? this.#fields(json, hidden, binding) : json);
  }

  /** A hidden field stays in its form, whose action is then the same. It gives way only to a field of its name. */
  #fields(fields: Json[], hidden: Set<Json>, binding: Binding): Json[] {
    const nameOf = (field: Json): Json | undefined =>
      isObject(field) && !unfinishedOf(field) ? field.name : undefined;
    const taken = new Set(fields.filter((field) => !hidden.has(field)).map(nameOf));
    return fields.filter((field) => {
      const name = nameOf(field);
      if (typeof name !== 'string') return true;
      if (hidden.has(field)) {
        if (taken.has(name)) return false;
        taken.add(name);
        binding.hiddenFields.push(name);
      }
      this.#input(name, binding);
      return true;
    });
  }

  #input(name: string, binding: Binding): void {
    const input = this.surroundings.input(name);
    setMember(binding.inputs, name, input);
    binding.basis.push(input);
  }

  #children(holder: JsonObject, key: string, place: Place): Json {
    const { basis } = place.binding;
    const before = basis.length;
    const children = this.reader.children(holder, key).flatMap<Entry>((entry, index) => {
      const raw = this.reader.objectOf(entry);
      if (!raw) return entry;
      if (isPartialExpression(raw) || expressionOf(raw) !== undefined)
        return flatten([this.#value(raw, { ...place, path: `${place.path}[${index}]` }) ?? null]);
      const child = this.#block(raw);
      if (child.basis.length) basis.push(child);
      return child.json;
    });
    return basis.length > before ? (children as Json[]) : holder[key]!;
  }

  #expression(node: object, source: string, place: Place): Json | undefined {
    const { binding, schema, path } = place;
    if (place.idle) return standIn(place);
    const drawsBlocks = schema && (schema.role === 'blocks' || holdsBlocks(schema));
    const outcome = this.#compute(
      node,
      binding,
      path,
      drawsBlocks ? blockSteps : undefined,
      (run, output) => {
        const value = this.scope.evaluator.evaluate(run, source);
        if (value === undefined && place.optional) return null;
        if (value === undefined || (typeof value === 'number' && !Number.isFinite(value)))
          noValue(`It gives ${value}.`);
        return output.json(value);
      },
    );
    binding.results.set(path, outcome);
    binding.sparse ||= Array.isArray(outcome) && !outcome.length;
    if (schema?.role === 'verbatim') binding.incomplete ||= outcome === undefined;
    return outcome ?? standIn(place);
  }

  /** A `let` name or an expression gives the block its rows. Any other name is left for the resolver. */
  #data(value: Json, place: Place): Json | undefined {
    const { binding, path } = place;
    const source = expressionOf(value);
    if (source === undefined && typeof value !== 'string') return this.#value(value, place);
    const name = source ?? (value as string);
    const isNamed = this.declarations.byName.get(name)?.some(({ role }) => role === 'names');
    if (source === undefined && !isNamed) {
      binding.basis.push(name);
      return value;
    }
    const read = (run: Run): Value =>
      source === undefined ? run.read(name) : this.scope.evaluator.evaluate(run, source);
    const rows = this.#compute(`data ${name}`, binding, path, undefined, (run, output) => {
      const result = read(run);
      return typeof result === 'string' && source !== undefined ? result : output.dataSet(result);
    });
    if (typeof rows === 'string') return rows;
    if (rows?.rows.length) this.#headers.set(name, rows.headers);
    binding.sparse ||= !rows?.rows.length;
    binding.data = rows?.rows.length ? rows : this.#emptySet(name);
    return name;
  }

  /** No rows name no columns. A table or a chart keeps those that it had, and so stays as it is. */
  #emptySet(name: string): DataSet {
    const headers = this.#headers.get(name) ?? [];
    if (!this.#emptySets.has(headers)) this.#emptySets.set(headers, { headers, rows: [] });
    return this.#emptySets.get(headers)!;
  }

  /** Notes on `binding` why there is no result, if there is none. */
  #compute<T>(
    key: string | object,
    binding: Binding,
    path: string,
    steps: number | undefined,
    work: (run: Run, output: Output) => T,
  ): T | undefined {
    const outcome: Outcome<{ result: T; problem: string | undefined }> = this.scope.evaluator.compute(
      key,
      (run) => {
        const output = new Output(run, this.surroundings.checking ? checkedSample : undefined, steps);
        const result = work(run, output);
        if (run.inputUse & inputUse.emptyNeeded) throw blank;
        return { result, problem: output.problem };
      },
    );
    binding.computed = true;
    if (!(outcome instanceof Absence)) {
      const { result, problem } = outcome.value;
      binding.basis.push(result, problem);
      if (problem) binding.fail(path, problem);
      return result;
    }
    binding.basis.push(outcome.kind, outcome.message, null);
    binding.sparse = true;
    if (outcome === waiting) binding.state = 'waiting';
    else if (outcome.kind === 'failed') binding.fail(path, outcome.message);
    return undefined;
  }
}

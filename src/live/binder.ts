import type { DataSet } from '../../registry/definition.js';
import { setAction } from '../../registry/forms/set-action.js';
import { letKind } from '../../registry/names.js';
import {
  allowsType,
  fieldNamed,
  fieldsWithRole,
  urlUseOf,
  type Schema,
} from '../../registry/schema/schema.js';
import {
  copyNotes,
  isContainer,
  isObject,
  setMember,
  unfinishedOf,
  type Json,
  type JsonObject,
} from '../parse/json.js';
import { flatten, type Entry } from '../resolve/block-list.js';
import { holdsBlocks } from '../resolve/conform.js';
import { actionText, Binding } from './binding.js';
import { checkedSample, Output } from './convert.js';
import { hasStructure, type Declarations } from './declarations.js';
import { Absence, blank, inputUse, noValue, waiting } from './language/outcome.js';
import type { Run } from './language/run.js';
import { dash, type Value } from './language/values.js';
import type { Scope } from './scope.js';
import type { Surroundings } from './surroundings.js';
import {
  blockList,
  conditionOf,
  expressionOf,
  isPartialExpression,
  schemaAt,
  withBlankOption,
  type BlockReader,
} from './syntax.js';

/** The steps that drawing one value of a computed block counts as. */
const blockSteps = 300;

/** Where a value stands in its block. */
interface Place {
  binding: Binding;
  path: string;
  schema: Schema | undefined;
  /** The block is whole without it. */
  optional?: boolean;
  /** It is in a hidden field, so it is not computed. */
  idle?: boolean | undefined;
  /** What has been learnt of the params of the action that it is in. */
  action?: { isLocal: boolean; computed: boolean; incomplete: boolean } | undefined;
}

const holdsActions = (schema: Schema): boolean =>
  (schema.items ?? schema).role === 'action' ||
  fieldsWithRole(schema, 'verbatim').length > 0 ||
  schema.role === 'blocks';

/** What takes the place of a value that is absent. Nothing leaves it out. */
function standIn({ schema = { type: 'string' }, optional }: Place): Json | undefined {
  if (schema.type === 'array' && !optional) return [];
  const isText = allowsType(schema, 'string') && !schema.enum && !schema.pattern && !urlUseOf(schema);
  if (isText && (!optional || schema.role === 'prose')) return dash;
  return allowsType(schema, 'null') ? null : schema.type === 'array' ? [] : undefined;
}

/** Turns blocks with expressions into blocks without. A block keeps its identity while its values stay the same. */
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
    const shown = this.scope.inputs.condition(source);
    binding.basis.push(shown instanceof Absence ? shown.message : shown);
    if (shown === waiting) binding.state = 'waiting';
    else if (shown instanceof Absence && isOwnKey)
      binding.fail(path ? `${path}.when` : 'when', shown.message);
    return !!shown && shown !== waiting;
  }

  #object(raw: JsonObject, place: Place, isBlock = false): JsonObject {
    const { binding, schema, idle, action } = place;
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
        action,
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

  /** An action whose params cannot be computed is inert by itself. The others of its block stay live. */
  #action(raw: JsonObject, place: Place): JsonObject {
    const { binding, path } = place;
    const action = { isLocal: raw.type === setAction, computed: false, incomplete: false };
    const json = this.#object(raw, { ...place, action });
    if (action.isLocal && isObject(json.params) && this.surroundings.isFinal()) {
      const unknown = Object.keys(json.params).find((name) => !this.declarations.isInput(name));
      binding.basis.push(unknown);
      if (unknown)
        binding.fail(`${path}.params`, `"${unknown}" is not a field or a name in a let's "state".`);
    }
    if (!action.computed) return json;
    const picks = this.declarations.selections.map((name) => this.surroundings.input(name) ?? null);
    const button = JSON.stringify([raw.type, raw.params, picks]);
    // No gate passes params that are text, so the action cannot run even where its status is not read.
    if (action.incomplete) json.params = `Incomplete: ${path}`;
    binding.actions.set(actionText(json), { button, incomplete: action.incomplete });
    binding.basis.push(button, action.incomplete);
    return json;
  }

  #member(value: Json, place: Place, holder: Schema | undefined): Json | undefined {
    const { binding, schema } = place;
    if (schema?.role === 'names' || schema?.role === 'state') return value;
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
    if (Array.isArray(value)) return this.#list(value, place);
    return schema?.role === 'action' ? this.#action(value, place) : this.#object(value, place);
  }

  #list(list: Json[], place: Place): Json[] {
    const { binding, schema, idle, action } = place;
    const items = schema?.role === 'verbatim' ? schema : schema?.items;
    const isFields = schema?.role === 'fields';
    const hidden = new Set<Json>();
    const conditional = new Set<Json>();
    const sources: unknown[][] = [];
    const json = list.flatMap((item, index): Json[] => {
      const inner: Place = { binding, idle, action, schema: items, path: `${place.path}[${index}]` };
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
      if (isFields && isObject(item) && conditionOf(item, items) !== undefined) conditional.add(bound);
      const isRun =
        Array.isArray(bound) && !Array.isArray(item) && items?.type && !allowsType(items, 'array');
      const source = binding.sources.get(inner.path) ?? (this.#isNamedRow(item) ? item : undefined);
      sources.push(isRun && Array.isArray(source) ? source : [source]);
      return isRun ? bound : [bound];
    });
    if (!/[.[]/.test(place.path)) binding.sources.set(place.path, sources.flat());
    return copyNotes(list, isFields ? this.#fields(json, hidden, conditional, binding) : json);
  }

  /** A row such as `["Pro", {"expr": "seats * 12"}]` is the same row whatever its figures are. */
  #isNamedRow(item: Json): boolean {
    return isContainer(item) && !('expr' in item) && !isContainer(Object.values(item)[0]);
  }

  /** A hidden field stays in its form, whose action is then the same. It gives way only to a field of its name. */
  #fields(fields: Json[], hidden: Set<Json>, conditional: Set<Json>, binding: Binding): Json[] {
    const nameOf = (field: Json): Json | undefined =>
      isObject(field) && !unfinishedOf(field) ? field.name : undefined;
    const taken = new Set(fields.filter((field) => !hidden.has(field)).map(nameOf));
    const kept = fields.filter((field) => {
      const name = nameOf(field);
      if (typeof name !== 'string') return true;
      if (hidden.has(field)) {
        if (taken.has(name)) return false;
        taken.add(name);
        binding.hiddenFields.push(name);
      }
      if (conditional.has(field)) binding.conditionalFields.push(name);
      this.#input(name, binding);
      return true;
    });
    return kept.map((field) => (isObject(field) && !unfinishedOf(field) ? withBlankOption(field) : field));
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
    const { binding, schema, path, action } = place;
    if (place.idle) return standIn(place);
    const drawsBlocks = schema && (schema.role === 'blocks' || holdsBlocks(schema));
    const evaluate = (run: Run): Value => {
      const value = this.scope.evaluator.evaluate(run, source);
      if (value === undefined && place.optional) return null;
      if (value === undefined || (typeof value === 'number' && !Number.isFinite(value)))
        noValue(`It gives ${value}.`);
      return value;
    };
    const steps = drawsBlocks ? blockSteps : undefined;
    const { result, invalid } = this.#compute(node, place, steps, evaluate, (value, output) =>
      output.json(value),
    );
    binding.results.set(path, result);
    binding.sparse ||= Array.isArray(result) && !result.length;
    if (schema?.role !== 'verbatim') binding.incomplete ||= invalid && !!schema && holdsActions(schema);
    else if (!action) binding.incomplete ||= invalid || result === undefined;
    else {
      action.computed = true;
      action.incomplete ||= invalid || result === undefined;
      // To other actions, an empty value is no param. A `set` empties its target with it.
      if (action.isLocal) return result;
    }
    return result ?? standIn(place);
  }

  /** A `let` name or an expression gives the block its rows. Any other name is left for the resolver. */
  #data(value: Json, place: Place): Json | undefined {
    const { binding } = place;
    const source = expressionOf(value);
    if (source === undefined && typeof value !== 'string') return this.#value(value, place);
    const name = source ?? (value as string);
    const isNamed = this.declarations.byName
      .get(name)
      ?.some((one) => (one.role === 'selection' ? one.multiple : one.role !== 'fields'));
    if (source === undefined && !isNamed) {
      binding.basis.push(name);
      return value;
    }
    const read = (run: Run): Value =>
      source === undefined ? run.read(name) : this.scope.evaluator.evaluate(run, source);
    const { result: rows } = this.#compute(`data ${name}`, place, undefined, read, (result, output) =>
      typeof result === 'string' && source !== undefined ? result : output.dataSet(result),
    );
    binding.dataSource = binding.sources.get(place.path);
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

  /** Evaluates, and writes the value out. If there is no result, it notes why on the binding. */
  #compute<T>(
    key: string | object,
    { binding, path }: Place,
    steps: number | undefined,
    evaluate: (run: Run) => Value,
    write: (value: Value, output: Output) => T,
  ): { result: T | undefined; invalid: boolean } {
    const { outcome, stale } = this.scope.evaluator.computeShown(key, (run) => {
      const output = new Output(run, this.surroundings.checking ? checkedSample : undefined, steps);
      const value = evaluate(run);
      const result = write(value, output);
      if (run.inputUse & inputUse.emptyNeeded) throw blank;
      return { value, result, problem: output.problem };
    });
    binding.computed = true;
    binding.stale ||= stale;
    binding.basis.push(stale);
    if (!(outcome instanceof Absence)) {
      const { value, result, problem } = outcome.value;
      // No action may use a figure that no longer fits the inputs.
      const invalid = stale || !!(outcome.inputUse & inputUse.invalid);
      for (const text of outcome.requests ?? []) binding.requests.add(text);
      binding.basis.push(result, problem, invalid, outcome.requests);
      binding.sources.set(path, value);
      if (problem) binding.fail(path, problem);
      return { result, invalid };
    }
    binding.basis.push(outcome.kind, outcome.message, null);
    binding.sparse = true;
    if (outcome === waiting) binding.state = 'waiting';
    else if (outcome.kind === 'failed') binding.fail(path, outcome.message);
    return { result: undefined, invalid: false };
  }
}

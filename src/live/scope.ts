import type { DataSet } from '../../registry/definition.js';
import {
  emptyValueOf,
  enteredIn,
  valueOfField,
  type Field,
  type FieldValue,
} from '../../registry/forms/field-kinds.js';
import { breachOf } from '../../registry/forms/field-limits.js';
import { fieldNamed } from '../../registry/schema/schema.js';
import { validateBuiltIn } from '../../registry/schema/validate.js';
import { isContainer, isObject, type Json, type JsonObject } from '../parse/json.js';
import { Conformer, type ConformOptions } from '../resolve/conform.js';
import { checkedWhole, Output, rowsOf, toValue } from './convert.js';
import type { Declaration, Declarations, FieldDeclaration } from './declarations.js';
import { Evaluator } from './evaluator.js';
import { helpers } from './language/globals.js';
import { limits } from './language/limits.js';
import {
  Absence,
  inputUse,
  known,
  unchecked,
  waiting,
  type Outcome,
  type Result,
} from './language/outcome.js';
import { context, type Run } from './language/run.js';
import { Plain, Row, type Value } from './language/values.js';
import { expressionOf } from './syntax.js';

/** What names stand for, beside those that an answer declares. */
export interface Surroundings {
  /** What the reader or the page has given `name`. */
  input(name: string): unknown;
  /** `withheld` stands for a set that exists, but whose rows are not at hand. */
  findData(name: string): DataSet | 'withheld' | undefined;
  locale(): string;
  today(): string;
  /** No more names will come. */
  isFinal(): boolean;
  /** The answer is being checked on a server, and not drawn. */
  readonly checking: boolean;
}

/** The members of a field that its value depends on. Its label may then show that value. */
const valueMembers = /^(kind|default|options|multiple|integer|(min|max)(_length)?)$/;

function asInput(value: Value): Result {
  if (value === null) return { value, inputUse: inputUse.emptySeen | inputUse.emptyAsNull };
  return { value, inputUse: value === '' ? inputUse.emptyAsText : 0 };
}

/** The names of one answer. Each is looked up once in a pass over the answer. */
export class Scope {
  readonly evaluator = new Evaluator((key) => this.lookup(key));
  /** The data sets that expressions have read. */
  readonly setsRead = new Map<string, DataSet>();
  readonly #outcomes = new Map<string, Outcome>();
  readonly #lists = new Map<string, string[]>();
  /** The names that are being worked out, the innermost last. */
  readonly #open: string[] = [];
  readonly #conformOptions: ConformOptions = {
    validate: validateBuiltIn,
    decodeStrings: true,
    allowsUrl: () => false,
    isBlock: () => false,
    cursors: new WeakMap(),
    final: true,
  };

  constructor(
    private readonly declarations: Declarations,
    private readonly surroundings: Surroundings,
  ) {}

  /** Starts a pass. */
  reset(): void {
    this.#outcomes.clear();
  }

  lookup(key: string): Outcome {
    if (this.#open.includes(key)) return this.#again(key);
    let outcome = this.#outcomes.get(key);
    if (outcome) return outcome;
    if (this.#open.length > 4 * limits.depth)
      return new Absence('failed', 'Its names are nested too deeply.');
    this.#open.push(key);
    try {
      outcome = this.#find(key);
    } catch (error) {
      if (!(error instanceof Absence)) throw error;
      outcome = error;
    } finally {
      this.#open.pop();
    }
    this.#outcomes.set(key, outcome);
    return outcome;
  }

  /** Whether some expression has read `name` in this pass. */
  wasRead(name: string): boolean {
    return this.#outcomes.has(name);
  }

  /** Whether a block or a field with this `when` shows. It does not while an input that it needs is empty. */
  condition(source: string): boolean | Absence {
    const outcome = this.evaluator.compute(`when ${source}`, (run) => !!this.evaluator.evaluate(run, source));
    return outcome instanceof Absence ? outcome.kind !== 'blank' && outcome : outcome.value;
  }

  /** What the field `name` holds, in range or not. Nothing if it is hidden. */
  entered(name: string): { field: Field; value: FieldValue } | undefined {
    const declaration = this.#all(name, 'fields').findLast(({ conditions }) =>
      conditions.every((source) => {
        const shown = this.condition(source);
        if (shown === waiting) throw shown;
        return shown;
      }),
    );
    if (!declaration) return undefined;
    const field = this.#field(declaration);
    return { field, value: valueOfField(field, enteredIn(field, this.surroundings.input(name))) };
  }

  #all<Role extends Declaration['role']>(name: string, role: Role): Extract<Declaration, { role: Role }>[] {
    return (this.declarations.byName.get(name) ?? []).filter((one) => one.role === role) as never;
  }

  /** In `"sales": "sales.filter(…)"` the inner name means the set or the input. Any other cycle is a fault. */
  #again(name: string): Outcome {
    const isOwn = this.#open.at(-1) === name && this.#all(name, 'names').length > 0;
    const other = isOwn && (this.#all(name, 'fields').length ? this.#input(name) : this.#set(name));
    if (other) return other;
    return isOwn && !this.surroundings.isFinal()
      ? waiting
      : new Absence('failed', `"${name}" depends on itself.`);
  }

  #find(key: string): Outcome {
    if (key === context.locale) return known(this.surroundings.locale());
    if (key === context.today) return known(this.surroundings.today());
    if (key === context.isSetsTaken) return known(this.declarations.byName.has('sets'));
    if (key.startsWith('sets.'))
      return this.#set(key.slice(5)) ?? this.#missing(`data set "${key.slice(5)}"`);
    if (key.endsWith('()')) return this.#function(key.slice(0, -2));
    const named = this.#all(key, 'names').at(-1);
    if (named) return this.#named(key, named.json);
    const found = this.#input(key) ?? this.#set(key);
    if (found) return found;
    // A name that is still to come wins over the function of that name.
    return helpers.has(key) && this.surroundings.isFinal()
      ? known(helpers.get(key))
      : this.#missing(`name "${key}"`);
  }

  #missing(subject: string): Absence {
    return this.surroundings.isFinal() ? new Absence('failed', `There is no ${subject}.`) : waiting;
  }

  #function(name: string): Outcome {
    const { json } = this.#all(name, 'names').at(-1) ?? {};
    if (!helpers.has(name))
      return json === undefined ? this.#missing(`function ${name}()`) : this.lookup(name);
    const source = typeof json === 'string' ? json : expressionOf(json);
    const program = source && this.evaluator.program(source);
    return program && 'isFunction' in program && program.isFunction
      ? this.lookup(name)
      : known(helpers.get(name));
  }

  #named(name: string, json: Json): Outcome {
    const { evaluator } = this;
    const work = (run: Run): Value =>
      typeof json === 'string'
        ? evaluator.evaluate(run, json)
        : toValue(run, json, (source) => evaluator.evaluate(run, source));
    const outcome = evaluator.compute(isContainer(json) ? json : `let ${name} ${json}`, work);
    const isOwnFailure =
      outcome instanceof Absence && outcome.kind === 'failed' && !outcome.message.startsWith('In "');
    return isOwnFailure ? new Absence('failed', `In "${name}": ${outcome.message}`) : outcome;
  }

  #set(name: string): Outcome | undefined {
    const data = this.surroundings.findData(name);
    if (!data || data === 'withheld') return data && unchecked;
    this.setsRead.set(name, data);
    try {
      return known(rowsOf(data, this.evaluator.budget));
    } catch {
      return waiting;
    }
  }

  #input(name: string): Outcome | undefined {
    const [declared] = this.#all(name, 'fields');
    if (declared) {
      const { field, value } = this.entered(name) ?? {};
      // A hidden field's options are not computed. That it has some is enough to tell its kind.
      const empty = emptyValueOf(
        field ?? {
          ...this.#field(declared, /^(kind|multiple)$/),
          ...(!!declared.raw.options && { options: [''] }),
        },
      );
      if (!field) return asInput(this.#sameList(name, empty));
      // Too few choices, or too many, are not the same as none.
      if (breachOf(field, value!)) return asInput(empty === '' ? '' : null);
      const hasNumeral = field.options && [value].flat().some((one) => /^-?[\d.]+$/.test(`${one}`));
      const kept = this.#sameList(name, value!);
      return hasNumeral ? { value: kept, inputUse: inputUse.numeral } : asInput(kept);
    }
    if (!this.#all(name, 'selection').length) return undefined;
    const pick = this.surroundings.input(name);
    const read = (run: Run): Value => {
      const value = toValue(run, pick);
      return value instanceof Plain ? Object.assign(new Row(), value) : value;
    };
    if (isContainer(pick)) return this.evaluator.compute(pick, read);
    return asInput(/^(string|number|boolean)$/.test(typeof pick) ? (pick as Value) : null);
  }

  /** A list keeps its identity while it holds the same, so that nothing that reads it is computed again. */
  #sameList(name: string, value: FieldValue): FieldValue {
    if (!Array.isArray(value)) return value;
    if (JSON.stringify(this.#lists.get(name)) !== JSON.stringify(value)) this.#lists.set(name, value);
    return this.#lists.get(name)!;
  }

  /** The field as its block will get it. A member that fails is left out, and is that block's fault. */
  #field({ raw, schema }: FieldDeclaration, members = valueMembers): Field {
    const { evaluator } = this;
    const computed = (json: Json): Json => {
      const source = expressionOf(json);
      if (source === undefined) {
        if (Array.isArray(json)) return json.flatMap(computed);
        return isObject(json)
          ? Object.fromEntries(Object.entries(json).map(([key, part]) => [key, computed(part)]))
          : json;
      }
      const outcome = evaluator.compute(`field ${source}`, (run) =>
        new Output(run, this.surroundings.checking ? checkedWhole : undefined).json(
          evaluator.evaluate(run, source),
        ),
      );
      if (outcome === waiting || outcome === unchecked) throw outcome;
      return outcome instanceof Absence || outcome.inputUse & inputUse.emptyNeeded ? null : outcome.value;
    };
    const relevant = Object.entries(raw).filter(([key]) => members.test(fieldNamed(schema, key) ?? ''));
    const json: JsonObject = Object.fromEntries(relevant.map(([key, part]) => [key, computed(part)]));
    // Options that are absent for now are an empty list, as they are to the block.
    if (raw.options && json.options === null) json.options = [];
    return new Conformer(this.#conformOptions).fields(schema, json).props as unknown as Field;
  }
}

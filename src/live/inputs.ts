import { blankCategory } from '../../registry/cells.js';
import {
  emptyValueOf,
  enteredIn,
  isUnreadable,
  valueOfField,
  type Field,
  type FieldValue,
} from '../../registry/forms/field-kinds.js';
import { breachOf } from '../../registry/forms/field-limits.js';
import { patternEngine } from '../../registry/forms/pattern.js';
import { fieldNamed } from '../../registry/schema/schema.js';
import { validateBuiltIn } from '../../registry/schema/validate.js';
import { isContainer, isObject, type Json, type JsonObject } from '../parse/json.js';
import { Conformer, type ConformOptions } from '../resolve/conform.js';
import { checkedWhole, Output, pickedValue, toValue } from './convert.js';
import type { Declarations, FieldDeclaration } from './declarations.js';
import type { Evaluator } from './evaluator.js';
import {
  Absence,
  inputUse,
  known,
  unchecked,
  waiting,
  type Outcome,
  type Result,
} from './language/outcome.js';
import type { Run } from './language/run.js';
import { isTruthy, type Value } from './language/values.js';
import type { Surroundings } from './surroundings.js';
import { expressionOf, withBlankOption } from './syntax.js';

/** The members of a field that its value depends on. Its label may then show that value. */
const valueMembers = /^(kind|default|options|multiple|integer|pattern|(min|max)(_length)?)$/;
const noPicks: Value = [];

function asInput(value: Value): Result {
  if (value === null) return { value, inputUse: inputUse.emptySeen | inputUse.emptyAsNull };
  return { value, inputUse: value === '' ? inputUse.emptyAsText : 0 };
}

/** Options are text, but may have been made from a number, a boolean or `null`. */
const standsForOtherType = (option: unknown): boolean =>
  option === blankCategory || /^(-?[\d.]+|true|false)$/.test(`${option}`);

/** What expressions get for the names that the reader can change: fields, picks and state. */
export class Inputs {
  readonly #lists = new Map<string, string[]>();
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
    private readonly evaluator: Evaluator,
    private readonly surroundings: Surroundings,
  ) {}

  /** Nothing if `name` is not one of them. */
  read(name: string): Outcome | undefined {
    return this.#readField(name) ?? this.#readPick(name) ?? this.#readState(name);
  }

  /** Whether a block or a field with this `when` shows. It does not while an input that it needs is empty. */
  condition(source: string): boolean | Absence {
    const { outcome } = this.evaluator.computeShown(`when ${source}`, (run) =>
      isTruthy(this.evaluator.evaluate(run, source)),
    );
    return outcome instanceof Absence ? outcome.kind !== 'blank' && outcome : outcome.value;
  }

  /** What the field `name` holds, valid or not. Nothing if it is hidden. */
  entered(name: string): { field: Field; value: FieldValue } | undefined {
    const declaration = this.declarations.of(name, 'fields').findLast(({ conditions }) =>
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

  /** The outcome of an expression in a field. It is the same object until something that it read has changed. */
  computeMember(source: string): Outcome<Json> {
    const { evaluator, surroundings } = this;
    return evaluator.computeShown(`field ${source}`, (run) =>
      new Output(run, surroundings.checking ? checkedWhole : undefined).json(evaluator.evaluate(run, source)),
    ).outcome;
  }

  #readField(name: string): Outcome | undefined {
    const [declared] = this.declarations.of(name, 'fields');
    if (!declared) return undefined;
    const { field, value = null } = this.entered(name) ?? {};
    if (!field) {
      // A hidden field's options are not computed. That it has some is enough to tell its kind.
      const options = declared.raw.options ? { options: [''] } : {};
      const empty = emptyValueOf({ ...this.#field(declared, /^(kind|multiple)$/), ...options });
      return asInput(this.#sameList(name, empty));
    }
    if (field.pattern && this.surroundings.waitsFor(patternEngine)) return waiting;
    if (isUnreadable(this.surroundings.input(name)) || breachOf(field, value)) {
      // A list with too few choices is null and not [], which would mean that none was chosen.
      const empty = asInput(emptyValueOf(field) === '' ? '' : null);
      return { ...empty, inputUse: empty.inputUse | inputUse.invalid };
    }
    const kept = this.#sameList(name, value);
    const isTyped = field.options && [value].flat().some(standsForOtherType);
    return isTyped ? { value: kept, inputUse: inputUse.option } : asInput(kept);
  }

  #readPick(name: string): Outcome | undefined {
    const declared = this.declarations.of(name, 'selection').at(-1);
    if (!declared) return undefined;
    const pick = this.surroundings.input(name);
    if (declared.multiple) {
      if (!Array.isArray(pick)) return known(noPicks);
      return this.evaluator.compute(pick, (run) => pick.map((one) => pickedValue(run, one)));
    }
    if (isContainer(pick)) return this.evaluator.compute(pick, (run) => pickedValue(run, pick));
    if (standsForOtherType(pick)) return { value: pick as Value, inputUse: inputUse.option };
    return asInput(/^(string|number|boolean)$/.test(typeof pick) ? (pick as Value) : null);
  }

  #readState(name: string): Outcome | undefined {
    const declared = this.declarations.of(name, 'state').at(-1);
    if (!declared) return undefined;
    const { evaluator } = this;
    const given = this.surroundings.input(name);
    const json = given === undefined ? declared.json : given;
    if (json === null) return asInput(null);
    // Only the first value may hold expressions. What a button has set is data.
    const read = (run: Run): Value =>
      toValue(run, json, given === undefined ? (source) => evaluator.evaluate(run, source) : undefined);
    if (isContainer(json)) return evaluator.compute(json, read);
    return known(typeof json === 'object' ? Number(json) : (json as Value));
  }

  /** A list keeps its identity while it holds the same, so that nothing that reads it is computed again. */
  #sameList(name: string, value: FieldValue): FieldValue {
    if (!Array.isArray(value)) return value;
    if (JSON.stringify(this.#lists.get(name)) !== JSON.stringify(value)) this.#lists.set(name, value);
    return this.#lists.get(name)!;
  }

  /** The field as its block will get it. A member that fails is left out, and is that block's fault. */
  #field({ raw, schema }: FieldDeclaration, members = valueMembers): Field {
    const computed = (json: Json): Json => {
      const source = expressionOf(json);
      if (source === undefined) {
        if (Array.isArray(json)) return json.flatMap(computed);
        return isObject(json)
          ? Object.fromEntries(Object.entries(json).map(([key, part]) => [key, computed(part)]))
          : json;
      }
      const outcome = this.computeMember(source);
      if (outcome === waiting || outcome === unchecked) throw outcome;
      return outcome instanceof Absence || outcome.inputUse & inputUse.emptyNeeded ? null : outcome.value;
    };
    const relevant = Object.entries(raw).filter(([key]) => members.test(fieldNamed(schema, key) ?? ''));
    const json: JsonObject = Object.fromEntries(relevant.map(([key, part]) => [key, computed(part)]));
    // Options that are absent for now are an empty list, as they are to the block.
    if (raw.options && json.options === null) json.options = [];
    return new Conformer(this.#conformOptions).fields(schema, withBlankOption(json))
      .props as unknown as Field;
  }
}

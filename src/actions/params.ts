import type { StandardSchemaV1 } from '@standard-schema/spec';
import { toJsonSchema, type AnySchema } from '../../registry/define-block.js';
import { paramsText } from '../../registry/schema/canonical.js';
import { SchemaChecker, type SchemaFault } from '../../registry/schema/schema-checker.js';
import type { Schema } from '../../registry/schema/schema.js';
import { inlineRefs } from '../../registry/tool/inline-refs.js';
import {
  refusedAt,
  type Allowed,
  type ParamRules,
  type Params,
  type Refused,
} from '../wire/action-protocol.js';

export type Checked = { status: 'passed'; params: Params } | Refused;

const noParams: Schema = { type: 'object', properties: {} };
/** These only say that a subschema failed, which then reports its own error. */
const wrapper = /^(\$ref|allOf|properties|patternProperties|additionalProperties|unevaluatedProperties)$/;

/** The param that an error is about, if it is about one. */
function paramOf({ instanceLocation, keyword, error }: SchemaFault): string | undefined {
  const step = instanceLocation.split('/')[1];
  if (step !== undefined) return decodeURI(step).replaceAll('~1', '/').replaceAll('~0', '~');
  return keyword === 'required' ? /"(.*)"/s.exec(error)?.[1] : undefined;
}

function soleType({ type, enum: members = [] }: Schema): string | undefined {
  const [first, other] = new Set([type ?? members.map((member) => typeof member)].flat());
  return other ? undefined : first;
}

const ruleKeyword =
  /^(enum|(exclusiveM|m)(in|ax)imum|multipleOf|(min|max)(Length|Items)|format|pattern|examples|description)$/;
/** A longer list would be no help under a field. */
const mostMembers = 20;

function rulesOf(schema: Schema): ParamRules | undefined {
  const rules = Object.entries(schema).filter(
    ([keyword, value]) =>
      ruleKeyword.test(keyword) &&
      !(Array.isArray(value) && value.length > mostMembers) &&
      // Zod gives these bounds to every integer.
      Math.abs(value as number) !== Number.MAX_SAFE_INTEGER,
  );
  if (schema.items) rules.push(['items', { ...rulesOf(schema.items), type: soleType(schema.items) }]);
  return rules.length ? Object.fromEntries(rules) : undefined;
}

/** Gate 2: one action's schema. Nothing is coerced or repaired to pass it. */
export class ParamsGate {
  readonly #checker: SchemaChecker;
  readonly #outline: Schema;
  /** The schema refuses a param that it does not list. */
  readonly #closed: boolean;
  readonly #standard: Partial<StandardSchemaV1.Props> | undefined;

  constructor(declared: AnySchema = noParams) {
    const schema = toJsonSchema(declared);
    const { properties, additionalProperties, unevaluatedProperties, patternProperties } = (this.#outline =
      inlineRefs(schema));
    // A model must not slip in a param that the app never listed, so only a schema that says so is open.
    const unlisted = additionalProperties ?? unevaluatedProperties ?? !properties;
    this.#closed = !unlisted && !patternProperties;
    this.#checker = new SchemaChecker(unlisted ? schema : { ...schema, unevaluatedProperties: false });
    this.#standard = (declared as Partial<StandardSchemaV1>)['~standard'];
  }

  /** A Standard Schema then applies its own refinements and defaults, and gives the params that it outputs. */
  async check(sent: unknown, open?: readonly string[]): Promise<Checked> {
    if (open) return this.#checkOpen(sent, open);
    const { params, faults } = this.#read(sent);
    if (!params) return refusedAt(2);
    const fields = new Map(faults.flatMap((fault) => paramOf(fault) ?? []).map((name) => [name, '']));
    const result = await this.#standard?.validate?.(params);
    if (!faults.length && !result?.issues)
      return { status: 'passed', params: result ? (result.value as Params) : params };
    for (const { path: [step] = [], message } of result?.issues ?? []) {
      const name = String(typeof step === 'object' ? step.key : step);
      // The library's words for a missing value are not meant for a reader.
      if (step !== undefined && !fields.get(name))
        fields.set(name, Object.hasOwn(params, name) ? message : '');
    }
    return refusedAt(2, Object.fromEntries(fields));
  }

  /** Judges a form before it is filled in: the params that it fixes, and the names of those that are `open`. */
  #checkOpen(sent: unknown, open: readonly string[]): Checked {
    const { params, faults } = this.#read(sent);
    const names = new Set(open);
    const isFinal = (fault: SchemaFault): boolean =>
      paramOf(fault) !== undefined &&
      !names.has(paramOf(fault)!) &&
      // Which branch applies may depend on what is filled in.
      !/\/(anyOf|oneOf|then|else)\b/.test(fault.keywordLocation) &&
      fault.keyword !== 'false';
    const isListed = (name: string): boolean => Object.hasOwn(this.#outline.properties ?? {}, name);
    const passes =
      params && !faults.some(isFinal) && (!this.#closed || [...open, ...Object.keys(params)].every(isListed));
    return passes ? { status: 'passed', params } : refusedAt(2);
  }

  /** The params whose values are not known until a form is sent: its fields, and those that may get a default. */
  unsettled(params: Params, open: readonly string[]): string[] {
    const defaulted = Object.entries(this.#outline.properties ?? {}).filter(
      ([name, schema]) => schema.default !== undefined && !Object.hasOwn(params, name),
    );
    return [...open, ...defaulted.map(([name]) => name)];
  }

  /** What the schema wants of these params, so that a form can send that, and say it when a value is refused. */
  describe(names: readonly string[]): Pick<Allowed, 'types' | 'rules'> {
    const { properties = {} } = this.#outline;
    const listed = names.filter((name) => Object.hasOwn(properties, name));
    const byName = <Fact>(factOf: (schema: Schema) => Fact | undefined): Record<string, Fact> =>
      Object.fromEntries(
        listed.map((name) => [name, factOf(properties[name]!)]).filter(([, fact]) => fact),
      ) as Record<string, Fact>;
    return { types: byName(soleType), rules: byName(rulesOf) };
  }

  #read(sent: unknown): { params?: Params; faults: SchemaFault[] } {
    const text = paramsText(sent);
    if (text === undefined) return { faults: [] };
    // A copy, so that nothing done with it can change the answer.
    const params = JSON.parse(text) as Params;
    try {
      const errors = this.#checker.faults(params);
      const causes = errors.filter(({ keyword }) => !wrapper.test(keyword));
      return { params, faults: causes.length ? causes : errors };
    } catch (error) {
      // The library cannot write the path of a key that holds half of a surrogate pair.
      if (error instanceof URIError) return { faults: [] };
      throw error;
    }
  }
}

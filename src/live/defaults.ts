import { fieldNamed } from '../../registry/schema/schema.js';
import { isObject } from '../parse/json.js';
import type { Declarations, FieldDeclaration } from './declarations.js';
import type { Inputs } from './inputs.js';
import { Absence, waiting, type Outcome } from './language/outcome.js';
import { expressionOf } from './syntax.js';

type Values = Readonly<Record<string, unknown>>;

const valueText = (outcome: Outcome<unknown>): string =>
  JSON.stringify(outcome instanceof Absence ? null : outcome.value);

function defaultSource({ raw, schema }: FieldDeclaration): string | undefined {
  const key = Object.keys(raw).find((key) => fieldNamed(schema, key) === 'default');
  return key && expressionOf(raw[key]);
}

/**
 * Finds the fields that must go back to their computed default. An amount that was typed for one row must not
 * follow the reader to the next. Typing in another field resets nothing.
 */
export class ComputedDefaults {
  #values: Values | undefined;
  #defaults = new Map<string, Outcome<unknown>>();

  constructor(
    private readonly declarations: Declarations,
    private readonly inputs: Inputs,
  ) {}

  /** The fields whose entry is older than their default. Those in `latest` were entered after the last pick. */
  outdated(values: Values, latest: readonly string[]): string[] {
    const before = this.#values;
    if (!before || before === values) return [];
    const changed = Object.keys(values).filter((name) => values[name] !== before[name]);
    const picked = changed.some((name) => this.declarations.of(name, 'selection').length);
    const chosen = changed.some((name) => this.#isChoice(name) || this.declarations.of(name, 'state').length);
    if (!picked && !chosen) return [];
    return [...this.#current()].flatMap(([name, now]) => {
      const last = this.#defaults.get(name);
      const isEntered = values[name] !== undefined && !isCleared(values[name]);
      if (!last || last === now || !isEntered || (changed.includes(name) && latest.includes(name))) return [];
      // Two rows may have the same amount, so after a pick it is enough that the default was computed again.
      // A choice stays for as long as its option does.
      return picked || (valueText(last) !== valueText(now) && !this.#isChoice(name)) ? name : [];
    });
  }

  /** Notes the defaults that go with these values. */
  remember(values: Values): void {
    this.#values = values;
    this.#defaults = this.#current();
  }

  #current(): Map<string, Outcome<unknown>> {
    const defaults = new Map<string, Outcome<unknown>>();
    for (const name of this.declarations.byName.keys()) {
      const source = this.declarations.of(name, 'fields').map(defaultSource).findLast(Boolean);
      const outcome = source && this.inputs.computeMember(source);
      if (outcome && outcome !== waiting) defaults.set(name, outcome);
    }
    return defaults;
  }

  #isChoice(name: string): boolean {
    return this.declarations.of(name, 'fields').some(({ raw }) => raw.options);
  }
}

/** An input that stands for the field's default. It is an object, because stored inputs are merged and never removed. */
export const cleared = (): object => ({});

const isCleared = (value: unknown): boolean => isObject(value) && !Object.keys(value).length;

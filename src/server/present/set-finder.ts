import type { Registry } from '../../../registry/registry.js';
import { Evaluator } from '../../live/evaluator.js';
import { Absence, waiting } from '../../live/language/outcome.js';
import type { Parser } from '../../parse/parser.js';
import { createParser } from '../../resolve/block-list.js';

const encodedJson = /^\s*[[{]\s*[{"]/;
const quoted = /(?<=['"`])[^'"`\\]{1,64}(?=['"`\\])/g;

/**
 * Finds the sets that an answer names while it is being written, so that their rows can go before its end. Only a
 * `data_ref` or an expression names a set, whichever way its conditions go. Plain text never does.
 */
export class SetFinder {
  /** In the order in which they were named. */
  readonly names = new Set<string>();
  readonly #parsers = new Map<string, Parser>();
  /** It only parses, within the limits on an answer's source. */
  readonly #expressions = new Evaluator(() => waiting);
  #computesNames = false;

  constructor(
    private readonly registry: Registry,
    private readonly isSet: (name: string) => boolean,
  ) {}

  /** Takes the next piece of a call's input. */
  write(call: string, delta: string): void {
    if (!this.#parsers.has(call)) this.#parsers.set(call, createParser(this.registry, this.#readString));
    this.#parsers.get(call)!.write(delta);
  }

  /** An expression such as `sets[year]` may read any set whose name is a whole string of the call's `input`. */
  addComputed(input: string): void {
    if (this.#computesNames) for (const name of input.match(quoted) ?? []) this.add(name);
  }

  add(name: string): void {
    if (this.isSet(name)) this.names.add(name);
  }

  readonly #readString = (key: string, text: string, parentKey: string | undefined): void => {
    const { registry } = this;
    if (registry.hasField(key, 'data')) this.add(text);
    if (encodedJson.test(text))
      createParser(registry, (inner, value, parent) => this.#readString(inner, value, parent ?? key)).write(
        text,
      );
    if (key !== 'expr' && key !== 'when' && parentKey !== 'values') return;
    const program = this.#expressions.program(text);
    if (program instanceof Absence) return;
    this.#computesNames ||= program.reads.has('sets.*');
    for (const name of program.reads) this.add(name.replace(/^sets\./, ''));
  };
}

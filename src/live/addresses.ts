import type { DataSet } from '../../registry/definition.js';
import { isContainer, unfinishedOf, type Json } from '../parse/json.js';
import { Prose } from '../parse/parser.js';
import type { Entry } from '../resolve/block-list.js';

// An address may hold brackets, and may stand in them.
const separators = [/[\s"'`<>]+/, /[\s"'`<>()[\]]+/];

/**
 * The addresses that stand whole in an answer's own text or in its data sets. Any other was put together by an
 * expression, and could carry rows or typed text to its host.
 */
export class KnownAddresses {
  readonly #addresses = new Set<string>();
  readonly #read = new WeakSet<object>();

  constructor(private readonly sources: () => { entries: readonly Entry[]; sets: Iterable<DataSet> }) {}

  readonly has = (address: string): boolean => {
    // Markdown adds the scheme to `www.example.com`, and to an email address.
    const isKnown = (): boolean =>
      this.#addresses.has(address) ||
      this.#addresses.has(address.replace(/^(http:\/\/(?=www\.)|mailto:)/, ''));
    if (isKnown()) return true;
    const { entries, sets } = this.sources();
    for (const entry of entries) this.#add(entry instanceof Prose ? entry.text : entry, true);
    for (const { rows } of sets) this.#add(rows, true);
    return isKnown();
  };

  #add(value: Json, outermost = false): void {
    if (isContainer(value)) {
      if (this.#read.has(value)) return;
      if (outermost && !unfinishedOf(value)?.open) this.#read.add(value);
      for (const member of Object.values(value)) this.#add(member);
    } else if (typeof value === 'string' && /[./]/.test(value)) {
      this.#addresses.add(value);
      for (const word of separators.flatMap((separator) => value.split(separator)))
        if (/[./]/.test(word)) this.#addresses.add(word).add(withoutEndMarks(word));
    }
  }
}

function withoutEndMarks(word: string): string {
  let end = word.length;
  while (end && '.,;:!?*_'.includes(word[end - 1]!)) end--;
  return word.slice(0, end);
}

import { dereference, validate, type OutputUnit, type Schema as LibrarySchema } from '@cfworker/json-schema';
import { canonical } from './canonical.js';
import type { Schema } from './schema.js';

export type SchemaFault = Pick<OutputUnit, 'keyword' | 'keywordLocation' | 'instanceLocation' | 'error'>;

/** The library compares every pair of items for `uniqueItems`. Past this many pairs, repeats are found by key. */
const maxPairs = 20_000;
/** Characters of JSON, up to which any rule is quick enough. */
const smallValue = 1024;
const sizeBound = /^max(Items|Length|Properties)$/;

function listsIn(value: unknown, lists: unknown[][] = []): unknown[][] {
  if (Array.isArray(value)) lists.push(value);
  if (typeof value === 'object' && value) for (const member of Object.values(value)) listsIn(member, lists);
  return lists;
}

const hasRepeats = (list: unknown[]): boolean =>
  new Set(list.map((item) => canonical(item))).size < list.length;

type Check = (value: unknown, address: string) => SchemaFault[];

/** A check against a copy of `root` without `keywords`. Nothing if `root` has none of them. */
function checkWithout(root: Schema, keywords: string[]): Check | undefined {
  const lookup = dereference(structuredClone(root) as LibrarySchema);
  const nodes = Object.values(lookup).filter((node) => typeof node === 'object');
  if (keywords.length && !nodes.some((node) => keywords.some((keyword) => node[keyword]))) return undefined;
  for (const node of nodes) {
    for (const keyword of keywords) if (typeof node[keyword] !== 'object') delete node[keyword];
    // The library's pattern for `url` takes exponential time, and its `uri` does not.
    if (node.format === 'url') node.format = 'uri';
    // Zod may give a time a pattern that forbids the offset which the format demands.
    if (node.format === 'time' && node.pattern) delete node.format;
  }
  return (value, address) => validate(value, lookup[address]!, '2020-12', lookup, false).errors;
}

/** Validates against a schema given at run time, without eval, and in time linear in the size of the value. */
export class SchemaChecker {
  readonly #addresses: Map<unknown, string>;
  readonly #full: Check;
  readonly #sizes: Check | undefined;
  readonly #allButUnique: Check | undefined;

  /** The library annotates `root`, so give it a copy. */
  constructor(private readonly root: Schema) {
    const nodes = Object.entries(dereference(root as LibrarySchema));
    this.#addresses = new Map(nodes.map(([address, node]) => [node, address]));
    this.#full = checkWithout(root, [])!;
    this.#sizes = checkWithout(root, ['uniqueItems', 'pattern']);
    this.#allButUnique = checkWithout(root, ['uniqueItems']);
  }

  /** Every way in which `value` fails `node`, a part of the root. */
  faults(value: unknown, node = this.root): SchemaFault[] {
    const address = this.#addresses.get(node)!;
    // A value that is too large is refused before any costly rule reads it.
    const early = JSON.stringify(value).length > smallValue ? this.#sizes?.(value, address) : undefined;
    if (early?.some(({ keyword }) => sizeBound.test(keyword))) return early;
    const lists = this.#allButUnique ? listsIn(value) : [];
    if (lists.reduce((pairs, { length }) => pairs + length * length, 0) <= maxPairs)
      return this.#full(value, address);
    const faults = this.#allButUnique!(value, address);
    const repeat = { keyword: 'uniqueItems', keywordLocation: '#', instanceLocation: '#' };
    return lists.some(hasRepeats) ? [...faults, { ...repeat, error: 'A list repeats an item.' }] : faults;
  }
}

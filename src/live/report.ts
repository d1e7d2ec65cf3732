import type { Declaration } from './declarations.js';
import { Absence, emptiness, type Outcome } from './language/outcome.js';
import { dash, isList, isPrimitive, withoutNoise, type Value } from './language/values.js';
import type { LiveResolver } from './live-resolver.js';

export interface NamedValue {
  name: string;
  source: 'field' | 'let' | 'select';
  /** The start of its value, or why it has none. */
  text: string;
  failed: boolean;
}

const sources = { fields: 'field', names: 'let', selection: 'select' } satisfies Record<
  Declaration['role'],
  string
>;
const shown = { items: 3, keys: 8, characters: 120 };

/** A short text for a value of any size. */
export function preview(value: Value, depth = 2): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string')
    return JSON.stringify(value.length > shown.characters ? `${value.slice(0, shown.characters)}…` : value);
  if (isPrimitive(value)) return `${typeof value === 'number' ? withoutNoise(value) : value}`;
  if (isList(value)) {
    const items = value.slice(0, depth && shown.items).map((item) => preview(item, depth - 1));
    return `[${[...items, ...(value.length > items.length ? [`… ${value.length} in all`] : [])].join(', ')}]`;
  }
  const keys = Object.keys(value);
  const members = keys
    .slice(0, depth && shown.keys)
    .map((key) => `${key.slice(0, 40)}: ${preview(value[key], depth - 1)}`);
  return `{${[...members, ...(keys.length > members.length ? ['…'] : [])].join(', ')}}`;
}

function describe(outcome: Outcome): string {
  if (outcome instanceof Absence) return outcome.kind === 'waiting' ? '…' : outcome.message || dash;
  return outcome.empty & emptiness.needed ? dash : preview(outcome.value);
}

/** Every name that an answer declares, with its present value. One that no block uses is computed now. */
export function namedValues({ declarations, scope }: LiveResolver): NamedValue[] {
  return [...declarations.byName].map(([name, declared]) => {
    const outcome = scope.lookup(name);
    const failed = outcome instanceof Absence && outcome.kind === 'failed';
    return {
      name,
      source: sources[declared.at(-1)!.role] as NamedValue['source'],
      text: describe(outcome),
      failed,
    };
  });
}

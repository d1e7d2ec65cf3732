import { withoutNoise } from '../../registry/cells.js';
import { walkBlocks, type ResolvedBlock } from '../resolve/resolved.js';
import type { Declarations } from './declarations.js';
import { Absence, inputUse, type Outcome } from './language/outcome.js';
import { dash, isList, isScalar, type Value } from './language/values.js';
import type { Scope } from './scope.js';

/** What a report reads of a live answer. */
interface LiveNames {
  readonly declarations: Declarations;
  readonly scope: Scope;
  readonly values: Record<string, unknown>;
}

export interface NamedValue {
  name: string;
  source: 'field' | 'let' | 'select';
  /** The start of its value, or why it has none. */
  text: string;
  failed: boolean;
}

const sources: Record<string, NamedValue['source']> = {
  fields: 'field',
  names: 'let',
  state: 'let',
  selection: 'select',
};
const shown = { items: 6, keys: 8, characters: 200 };

/** A short text for a value of any size. */
function preview(value: Value, depth = 2): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'string')
    return JSON.stringify(value.length > shown.characters ? `${value.slice(0, shown.characters)}…` : value);
  if (isScalar(value)) return `${typeof value === 'number' ? withoutNoise(value) : value}`;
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
  return outcome.inputUse & inputUse.emptyNeeded ? dash : preview(outcome.value);
}

/** Every name that an answer declares, with its present value. One that no block uses is computed now. */
export function namedValues({ declarations, scope }: LiveNames): NamedValue[] {
  return [...declarations.byName].map(([name, declared]) => {
    const outcome = scope.lookup(name);
    const failed = outcome instanceof Absence && outcome.kind === 'failed';
    return {
      name,
      source: sources[declared.at(-1)!.role]!,
      text: describe(outcome),
      failed,
    };
  });
}

const longestLine = 600;

function describeBlock({ type, props, text, faults, drawnBy }: ResolvedBlock): string {
  const { properties = {} } = drawnBy?.schema ?? {};
  const content = Object.entries(props).filter(
    ([name, value]) =>
      value != null && properties[name]?.asText !== 'none' && properties[name]?.role !== 'fields',
  );
  const failures = faults.flatMap(({ field, message }) =>
    message ? [` ${field} failed: ${message.slice(0, shown.characters)}`] : [],
  );
  const figures = drawnBy ? preview(Object.fromEntries(content) as Value, 4) : JSON.stringify(text);
  return content.length || text || failures.length
    ? `${type} ${figures.slice(0, longestLine)}${failures.join('')}`
    : '';
}

/**
 * What the reader has set, and the start of each computed block, for the model. A form's field that no expression
 * reads is left out: the reader has not sent it.
 */
export function summarize(
  { values, scope, declarations }: LiveNames,
  blocks: readonly ResolvedBlock[],
): string {
  const matters = (name: string): boolean =>
    scope.wasRead(name) || declarations.byName.get(name)![0]!.role === 'selection';
  const inputs = Object.entries(values).filter(([name]) => matters(name));
  const settings = inputs.map(([name, value]) => `${name} = ${preview(value as Value)}`).join(', ');
  const results = [...walkBlocks(blocks)].flatMap(
    ([block]) => (block.live?.vouchesFor && describeBlock(block)) || [],
  );
  return [...(settings ? [`Inputs: ${settings}`] : []), ...results].join('\n');
}

import type { ResolvedBlock } from '../resolve/resolved.js';
import type { Binding } from './binding.js';

function* stringsIn(value: unknown): Generator<string> {
  if (typeof value === 'string') yield value;
  else if (typeof value === 'object' && value)
    for (const member of Object.values(value)) yield* stringsIn(member);
}

/** The strings and lists of a block that came out of expressions, beside those of its data set. */
export function literalsOf(
  { literal, props }: ResolvedBlock,
  { results, definition }: Binding,
): ResolvedBlock['literal'] {
  let strings: Set<unknown> | undefined;
  return {
    has(value) {
      // With no definition, the whole block came out of one.
      if (!definition || literal?.has(value)) return true;
      if (typeof value !== 'string')
        return [...results.keys()].some((path) => props[path] === value && !!value);
      return (strings ??= new Set(stringsIn([...results.values()]))).has(value);
    },
  };
}

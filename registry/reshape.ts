// Slips that several blocks share, for their `reshape`.
import type { Props } from './definition.js';

const holdsBlocks = (value: unknown): boolean =>
  Array.isArray(value) && typeof Object(value[0]).type === 'string';

/** A container whose blocks are under another name than `children`. */
export function withChildren(raw: Props): Props | undefined {
  const key = ['items', 'content', 'body', 'columns', 'cards'].find((key) => holdsBlocks(raw[key]));
  if (!key || raw.children || raw.blocks) return undefined;
  const { [key]: children, ...rest } = raw;
  return { ...rest, children };
}

/** The fields that belong to a block and not to its items. */
const blockField = /^(type|component|id|when|fallback_text)$/;

/**
 * A block that has the fields of one item in place of its `list`, as in `{"type": "metric", "value": 3}`.
 * Any of `signs` shows that it does.
 */
export function asOnlyItem(raw: Props, list: string, signs: readonly string[]): Props | undefined {
  if (list in raw || !signs.some((key) => key in raw)) return undefined;
  return { [list]: [Object.fromEntries(Object.entries(raw).filter(([key]) => !blockField.test(key)))] };
}

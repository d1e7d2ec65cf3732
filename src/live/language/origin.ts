// Which record or group a computed row stands for. A pick stays with its row by this when the figures change.

const origins = new WeakMap<object, unknown>();

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** The record, group key or name that `item` was made from. Anything else stands for itself. */
export const originOf = (item: unknown): unknown =>
  isObject(item) && origins.has(item) ? origins.get(item) : item;

/** Notes that `item` is the group with this key, and returns it. */
export function asGroup<Item extends object>(item: Item, key: unknown): Item {
  origins.set(item, key);
  return item;
}

/** Notes that `map` made `item` from `source`, and returns it. A number may be only a position, so it is no origin. */
export function madeFrom<Item>(item: Item, source: unknown): Item {
  if (isObject(item) && typeof source !== 'number' && !origins.has(item)) origins.set(item, originOf(source));
  return item;
}

/** A condition on a write: the lock `key` must still have the value `token`. */
export interface Fence {
  key: string;
  token: string;
}

/** A write was refused, because the lock that it was made under has lapsed. */
export class LockLostError extends Error {
  override name = 'LockLostError';

  constructor() {
    super('The lock lapsed before this write, so it was not made.');
  }
}

/**
 * Where conversations, rate counts and action records live. Every entry expires; `ttl` is in milliseconds.
 * A write resolves only if it was made.
 *
 * Given a `fence`, the built-in stores check it and write in one atomic step, or else throw. A store may ignore
 * it. Then only the holder's clock stops a late write, and one that is already on its way can still land.
 */
export interface Store {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string, ttl: number, fence?: Fence): Promise<void>;
  /**
   * Sets the key only if it is absent, in one atomic step, and resolves to whether it did. Such a key must
   * not be evicted before it expires, even after a later `set`: running an action once rests on it.
   */
  add(key: string, value: string, ttl: number): Promise<boolean>;
  /** Adds one to a counter and resolves to the new count. `ttl` runs from the first increment. */
  increment(key: string, ttl: number): Promise<number>;
  delete(key: string, fence?: Fence): Promise<void>;
  /** Removes what deleted values have left in the store's files. It may be slow: it is called when a user is erased. */
  purge?(): Promise<void>;
}

/** Databases take only a whole, positive `ttl`. */
export const wholeTtl = (ttl: number): number => Math.max(1, Math.ceil(ttl));

/** Whether a key is a record that must not be lost, and not a lock or a lease. */
export const isLasting = (ttl: number): boolean => ttl > 60_000;

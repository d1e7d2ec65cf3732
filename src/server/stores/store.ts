/** Where conversations, rate counts and action records live. Every entry expires; `ttl` is in milliseconds. */
export interface Store {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string, ttl: number): Promise<void>;
  /**
   * Sets the key only if it is absent, in one atomic step, and resolves to whether it did. Such a key must
   * not be evicted before it expires, even after a later `set`: running an action once rests on it.
   */
  add(key: string, value: string, ttl: number): Promise<boolean>;
  /** Adds one to a counter and resolves to the new count. `ttl` runs from the first increment. */
  increment(key: string, ttl: number): Promise<number>;
  delete(key: string): Promise<void>;
}

import { readJson, sha256 } from '../stores/json.js';
import type { Lock, Locks } from '../stores/lock.js';
import type { Store } from '../stores/store.js';

/** A conversation's turns, sets and files outlast it by up to a tenth of its time, so they seldom need renewing. */
export const withSlack = (conversationTtl: number): number => conversationTtl * 1.1;

/** One stored list of a kind for each owner. */
export class OwnerLists<Item> {
  constructor(
    private readonly kind: string,
    private readonly store: Store,
    private readonly locks: Locks,
    private readonly ttl: number,
  ) {}

  async read(owner: string): Promise<Item[]> {
    return (await readJson<Item[]>(this.store, await this.#keyOf(owner))) ?? [];
  }

  async change(
    owner: string,
    change: (items: Item[], lock: Lock) => Item[] | Promise<Item[]>,
  ): Promise<Item[]> {
    const key = await this.#keyOf(owner);
    return this.locks.hold(key, async (lock) => {
      const items = await change((await readJson<Item[]>(lock, key)) ?? [], lock);
      if (items.length) await lock.set(key, JSON.stringify(items), this.ttl);
      else await lock.delete(key);
      return items;
    });
  }

  async #keyOf(owner: string): Promise<string> {
    return `${this.kind}:${await sha256(owner)}`;
  }
}

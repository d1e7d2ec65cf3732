import type { Limits } from '../http/limits.js';
import { readJson, sha256 } from '../stores/json.js';
import type { Locks } from '../stores/lock.js';
import type { Store } from '../stores/store.js';
import type { Head } from './records.js';

export interface ConversationSummary {
  id: string;
  title: string;
  /** When its last message was sent, in milliseconds since 1970. */
  updated: number;
}

type Listed = ConversationSummary & Pick<Head, 'key'>;

const shares = { 'data-sets': 'dataPerOwner', files: 'filesPerOwner' } as const;
type Share = keyof typeof shares;
type Held = [key: string, length: number];

/** A small set or file still takes a key and a line in the list. */
const keyOverhead = 10_000;

/** What each user or visitor holds: a list of conversations, and a share of the room for data sets and files. */
export class Holders {
  constructor(
    private readonly store: Store,
    private readonly locks: Locks,
    private readonly limits: Limits,
  ) {}

  /** The latest first. */
  async list(holder: string): Promise<Listed[]> {
    return this.#unexpired((await readJson<Listed[]>(this.store, `chats:${await sha256(holder)}`)) ?? []);
  }

  /** Adds or updates a conversation. Resolves to those that are past the holder's limit, which must be erased. */
  async put({ holder, id, title, updated, key }: Head): Promise<Listed[]> {
    const list = await this.#change<Listed>('chats', holder, (all) =>
      [{ id, title, updated, key }, ...this.#unexpired(all).filter((one) => one.id !== id)].sort(
        (a, b) => b.updated - a.updated,
      ),
    );
    return list.slice(this.limits.conversationsPerOwner);
  }

  async remove(holder: string, id: string): Promise<void> {
    await this.#change<Listed>('chats', holder, (all) => all.filter((one) => one.id !== id));
  }

  /** Counts a key against the holder's share, and deletes the holder's oldest of its kind until it fits. */
  async makeRoom(share: Share, holder: string, key: string, length: number): Promise<void> {
    await this.#change<Held>(share, holder, async (earlier) => {
      const held = [...earlier.filter(([other]) => other !== key), [key, length + keyOverhead] as Held];
      let total = held.reduce((sum, [, size]) => sum + size, 0);
      while (held.length > 1 && total > this.limits[shares[share]]) {
        const [oldest, size] = held.shift()!;
        await this.store.delete(oldest);
        total -= size;
      }
      return held;
    });
  }

  /** Deletes all that counts against the share, whether or not a conversation names it. */
  async empty(share: Share, holder: string): Promise<void> {
    await this.#change<Held>(share, holder, async (held) => {
      for (const [key] of held) await this.store.delete(key);
      return [];
    });
  }

  #unexpired(list: Listed[]): Listed[] {
    return list.filter(({ updated }) => updated + this.limits.conversationTtl > Date.now());
  }

  async #change<Item>(
    kind: string,
    holder: string,
    change: (items: Item[]) => Item[] | Promise<Item[]>,
  ): Promise<Item[]> {
    const key = `${kind}:${await sha256(holder)}`;
    return this.locks.hold(key, async () => {
      const items = await change((await readJson<Item[]>(this.store, key)) ?? []);
      if (items.length) await this.store.set(key, JSON.stringify(items), this.limits.conversationTtl);
      else await this.store.delete(key);
      return items;
    });
  }
}

import { withSlack } from '../data/owner-lists.js';
import type { Identity } from '../http/operation.js';
import type { Requester } from '../http/owner.js';
import type { Runtime } from '../runtime.js';
import { readJson } from '../stores/json.js';
import type { Lock } from '../stores/lock.js';
import { ConversationList } from './conversation-list.js';
import { format1Key, readFormat1, upgrade } from './migrations/format-1.js';
import { conversationFormat, isOwn, keyOf, partTtl, type Head, type StoredTurn } from './records.js';
import { Transaction } from './transaction.js';

const readsAtOnce = 25;

type NewConversation = Pick<Head, 'user' | 'holder' | 'key'>;

/** Conversations in a store: a head, and a key for each turn. Any instance may change one, under its lock. */
export class Repository {
  readonly list: ConversationList;

  constructor(
    private readonly runtime: Pick<
      Runtime<Identity>,
      'store' | 'locks' | 'limits' | 'setQuota' | 'ownerLists'
    >,
  ) {
    this.list = new ConversationList(runtime.ownerLists('chats'), runtime.limits.conversationTtl);
  }

  /** It may be someone else's, or erased. */
  async head(id: string): Promise<Head | undefined> {
    const { store } = this.runtime;
    const head = await readJson<Head>(store, keyOf.head(id));
    return head ?? ((await store.get(format1Key(id))) ? this.edit(id, async ({ head }) => head) : undefined);
  }

  turn(id: string, index: number): Promise<StoredTurn | undefined> {
    return readJson(this.runtime.store, keyOf.turn(id, index));
  }

  async *turns(head: Head, start = 0, end = head.turnCount): AsyncGenerator<StoredTurn> {
    for (let at = start; at < end; at += readsAtOnce) {
      const reads = Array.from({ length: Math.min(readsAtOnce, end - at) }, (_, offset) =>
        this.turn(head.id, at + offset),
      );
      for (const turn of await Promise.all(reads)) if (turn) yield turn;
    }
  }

  /** Runs `task` under the conversation's lock. One that does not exist is begun as `ifMissing`, or else skipped. */
  edit<Result>(
    id: string,
    task: (transaction: Transaction) => Promise<Result>,
    ifMissing?: NewConversation,
  ): Promise<Result | undefined> {
    return this.runtime.locks.hold(keyOf.head(id), async (lock) => {
      const head =
        (await readJson<Head>(lock, keyOf.head(id))) ??
        (await this.#upgrade(id, lock)) ??
        (ifMissing && this.#newHead(id, ifMissing));
      return head && task(this.#begin(head, lock));
    });
  }

  /** As `edit`, for a conversation of the requester's. */
  editOwn<Result>(
    id: string,
    requester: Requester,
    task: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result | undefined> {
    return this.edit(id, async (transaction) =>
      isOwn(transaction.head, requester) ? task(transaction) : undefined,
    );
  }

  #begin(head: Head, lock: Lock): Transaction {
    const { limits, setQuota } = this.runtime;
    return new Transaction(head, lock, { limits, setQuota, list: this.list });
  }

  #newHead(id: string, about: NewConversation): Head {
    const updated = Date.now();
    const keepUntil = updated + withSlack(this.runtime.limits.conversationTtl);
    const empty = {
      revision: 0,
      turnCount: 0,
      recent: [],
      running: [],
      notes: [],
      setCounts: {},
      prompt: [],
    };
    return { genui_conversation: conversationFormat, id, ...about, title: '', updated, keepUntil, ...empty };
  }

  async #upgrade(id: string, lock: Lock): Promise<Head | undefined> {
    const old = await readFormat1(lock, id);
    if (!old) return undefined;
    const holder = old.owner === null ? `conversation:${id}` : `user:${old.owner}`;
    const head = { ...this.#newHead(id, { user: old.owner, holder, key: '' }), notes: old.notes };
    const { turns, sets } = upgrade(id, old);
    for (const [name, key] of sets) {
      const [, tool = '', number] = /^(.*)_(\d+)$/.exec(name) ?? [];
      head.setCounts[tool] = Number(number);
      const rows = await lock.get(key);
      if (rows) await lock.set(keyOf.dataSet(id, name), rows, partTtl(head));
    }
    await this.#begin(head, lock).saveMessage(...turns);
    // Left there, the old rows would outlive an erasure.
    for (const key of sets.values()) if (!key.startsWith(keyOf.dataSet(id, ''))) await lock.delete(key);
    return head;
  }
}

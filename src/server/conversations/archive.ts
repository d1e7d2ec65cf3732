import { remember } from '../agent/prompt.js';
import type { Settings } from '../http/settings.js';
import { readJson } from '../stores/json.js';
import { Locks } from '../stores/lock.js';
import { Holders } from './holders.js';
import { format1Key, readFormat1, upgrade } from './migrations/format-1.js';
import {
  conversationFormat,
  keyOf,
  partTtl,
  ttlUntil,
  type Head,
  type StoredTurn,
  type StoredVersion,
} from './records.js';

/** A conversation's other keys outlast it by up to this share of its time, so that they seldom need renewing. */
const slack = 0.1;
const maxRecent = 50;
const maxTitleLength = 80;
const batchSize = 25;

export const titleFrom = (text: string): string => {
  const letters = [...text.slice(0, 1000).trim().replace(/\s+/g, ' ')];
  return letters.length > maxTitleLength
    ? `${letters.slice(0, maxTitleLength - 1).join('')}…`
    : letters.join('');
};

/** Conversations in a store: a head and a key for each turn, changed under a lock by any instance. */
export class Archive {
  readonly holders: Holders;
  readonly #locks: Locks;

  constructor(private readonly settings: Settings) {
    this.#locks = new Locks(settings.store);
    this.holders = new Holders(settings.store, this.#locks, settings.limits);
  }

  async head(id: string): Promise<Head | undefined> {
    const { store } = this.settings;
    const head = await readJson<Head>(store, keyOf.head(id));
    return (
      head ?? ((await store.get(format1Key(id))) ? this.edit(id, async (upgraded) => upgraded) : undefined)
    );
  }

  turn({ id }: Pick<Head, 'id'>, index: number): Promise<StoredTurn | undefined> {
    return readJson(this.settings.store, keyOf.turn(id, index));
  }

  async recentTurn(head: Head, id: string): Promise<StoredTurn | undefined> {
    const place = head.recent.lastIndexOf(id);
    return place < 0 ? undefined : this.turn(head, head.turnCount - head.recent.length + place);
  }

  /** The turns from `start` to `end`, a few reads at a time. */
  async *turns(head: Head, start = 0, end = head.turnCount): AsyncGenerator<StoredTurn> {
    for (let at = start; at < end; at += batchSize) {
      const reads = Array.from({ length: Math.min(batchSize, end - at) }, (_, offset) =>
        this.turn(head, at + offset),
      );
      for (const turn of await Promise.all(reads)) if (turn) yield turn;
    }
  }

  /** Runs `task` while nobody else can change the conversation. It must `save` what it changes. */
  edit<Result>(id: string, task: (head: Head | undefined) => Promise<Result>): Promise<Result> {
    return this.#locks.hold(keyOf.head(id), async () =>
      task((await readJson<Head>(this.settings.store, keyOf.head(id))) ?? (await this.#upgrade(id))),
    );
  }

  create(id: string, about: Pick<Head, 'user' | 'holder' | 'key'>): Head {
    const updated = Date.now();
    const keepUntil = updated + this.settings.limits.conversationTtl * (1 + slack);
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

  /** Writes `turns` and then the head, which is what makes a new turn count. */
  async save(head: Head, ...turns: StoredTurn[]): Promise<void> {
    const { store, limits } = this.settings;
    for (const turn of turns) {
      if (turn.index >= head.turnCount) {
        head.turnCount = turn.index + 1;
        head.recent = [...head.recent, turn.id].slice(-maxRecent);
        const [{ message, attachments }] = turn.versions as [StoredVersion];
        head.title ||= titleFrom(message) || titleFrom(attachments?.[0]?.name ?? '');
      }
      remember(head, turn, limits.historyLength);
      await store.set(keyOf.turn(head.id, turn.index), JSON.stringify(turn), partTtl(head));
    }
    head.revision++;
    const ttl = ttlUntil(Math.min(head.updated + limits.conversationTtl, head.keepUntil));
    await store.set(keyOf.head(head.id), JSON.stringify(head), ttl);
  }

  /** Starts the conversation's time afresh. A store cannot extend a key, so now and then all are written again. */
  async touch(head: Head): Promise<void> {
    const { store, limits } = this.settings;
    head.updated = Date.now();
    if (head.keepUntil >= head.updated + limits.conversationTtl) return;
    head.keepUntil = head.updated + limits.conversationTtl * (1 + slack);
    for await (const key of this.#parts(head)) {
      const value = await store.get(key);
      if (value) await store.set(key, value, partTtl(head));
    }
  }

  /** Call it within `edit`. What it leaves is enough to finish the work if it is cut short. */
  async erase(head: Head): Promise<void> {
    const { store } = this.settings;
    await this.save({ ...head, erased: true, title: '', recent: [], running: [], notes: [], prompt: [] });
    for await (const key of this.#parts(head)) await store.delete(key);
    await store.delete(format1Key(head.id));
    await this.holders.remove(head.holder, head.id);
  }

  /** Every key of a conversation but its head. A turn comes after those that only it names. */
  async *#parts(head: Head): AsyncGenerator<string> {
    for await (const { index, versions } of this.turns(head)) {
      yield* new Set(versions.flatMap(({ parts }) => parts));
      yield keyOf.turn(head.id, index);
    }
  }

  async #upgrade(id: string): Promise<Head | undefined> {
    const { store } = this.settings;
    const old = await readFormat1(store, id);
    if (!old) return undefined;
    const holder = old.owner === null ? `conversation:${id}` : `user:${old.owner}`;
    const head = { ...this.create(id, { user: old.owner, holder, key: '' }), notes: old.notes };
    const { turns, sets } = upgrade(id, old);
    for (const [name, key] of sets) {
      const [, tool = '', number] = /^(.*)_(\d+)$/.exec(name) ?? [];
      head.setCounts[tool] = Number(number);
      const rows = await store.get(key);
      if (rows) await store.set(keyOf.dataSet(id, name), rows, partTtl(head));
    }
    await this.save(head, ...turns);
    await this.holders.put(head);
    return head;
  }
}

import type { Snapshot } from '../../answer/snapshot.js';
import type { SavedSummary } from '../../wire/operations.js';
import { OwnerLists } from '../data/owner-lists.js';
import { Refusal } from '../http/refusal.js';
import type { Settings } from '../http/settings.js';
import { readJson } from '../stores/json.js';
import type { Lock, Locks } from '../stores/lock.js';

/** A saved answer's line in its owner's list. Only this part ever changes. */
export interface SavedEntry {
  id: string;
  title: string;
  updated: number;
  /** The page's `storage-key`. */
  key: string;
  /** Characters of its content. */
  size: number;
  /** It holds what was fetched for its owner: rows from a tool, a file or an agent, or an action's blocks. */
  holdsRows: boolean;
  /** Set while it is shared. */
  link?: string | undefined;
}

export interface SavedContent {
  genui_saved: 1;
  /** Without the rows of the app's sets. */
  snapshot: Snapshot;
  /** The app's sets that it names. They are loaded for whoever opens it. */
  appSets: string[];
}

/** A store needs a finite time to live. */
const ttl = 10 * 365 * 24 * 60 * 60_000;

const contentKey = (id: string): string => `saved-answer:${id}`;
const linkKey = (link: string): string => `saved-link:${link}`;

/** Answers that their owners keep. They outlive their conversations, and none is ever dropped to make room. */
export class SavedAnswers {
  readonly #lists: OwnerLists<SavedEntry>;

  constructor(private readonly settings: Settings & { locks: Locks }) {
    this.#lists = new OwnerLists('saved', settings.store, settings.locks, ttl);
  }

  async summaries(owner: string, key: string): Promise<SavedSummary[]> {
    const entries = (await this.#lists.read(owner)).filter((entry) => entry.key === key);
    return entries.map(({ id, title, updated, link }) => ({ id, title, updated, shared: !!link }));
  }

  /** By its id, for its owner, or by its link, for anyone. */
  async find(
    id: string,
    requester: string | undefined,
  ): Promise<{ owner: string; entry: SavedEntry } | undefined> {
    const sharer = await this.settings.store.get(linkKey(id));
    const owner = sharer ?? requester;
    const entry = owner && (await this.#lists.read(owner)).find((one) => id === (sharer ? one.link : one.id));
    return entry ? { owner, entry } : undefined;
  }

  content({ id }: SavedEntry): Promise<SavedContent | undefined> {
    return readJson(this.settings.store, contentKey(id));
  }

  /** Saving under the same id again replaces it, so a request may be repeated. */
  async add(
    owner: string,
    about: Omit<SavedEntry, 'size' | 'updated'>,
    content: SavedContent,
  ): Promise<void> {
    const { limits } = this.settings;
    const json = JSON.stringify(content);
    // Listed first, so that erasing its owner finds it even if this process dies now.
    await this.#lists.change(owner, (entries) => {
      const link = entries.find(({ id }) => id === about.id)?.link;
      const others = entries.filter(({ id }) => id !== about.id);
      const size = others.reduce((sum, entry) => sum + entry.size, json.length);
      if (others.length >= limits.savedPerOwner || size > limits.dataPerOwner)
        throw new Refusal(413, 'too_large');
      return [{ ...about, link, size: json.length, updated: Date.now() }, ...others];
    });
    await this.#lists.change(owner, async (entries, lock) => {
      // It may have been erased meanwhile.
      if (entries.some(({ id }) => id === about.id)) await lock.set(contentKey(about.id), json, ttl);
      return entries;
    });
  }

  /** Sharing again after a withdrawal makes a new link, so the old one stays dead. */
  async change(
    owner: string,
    id: string,
    { title, shared }: { title: string; shared?: boolean | undefined },
  ): Promise<SavedEntry | undefined> {
    const entries = await this.#lists.change(owner, async (all, lock) => {
      const entry = all.find((one) => one.id === id);
      if (!entry) return all;
      entry.title = title || entry.title;
      if (shared === false) await this.#unlink(entry, lock);
      if (shared && !entry.link) await lock.set(linkKey((entry.link = crypto.randomUUID())), owner, ttl);
      return all;
    });
    return entries.find((one) => one.id === id);
  }

  /** Without `id`, all of the owner's. */
  async erase(owner: string, id?: string): Promise<void> {
    await this.#lists.change(owner, async (entries, lock) => {
      const goes = (entry: SavedEntry): boolean => entry.id === (id ?? entry.id);
      for (const entry of entries.filter(goes)) {
        await this.#unlink(entry, lock);
        await lock.delete(contentKey(entry.id));
      }
      return entries.filter((entry) => !goes(entry));
    });
  }

  async #unlink(entry: SavedEntry, lock: Lock): Promise<void> {
    if (entry.link) await lock.delete(linkKey(entry.link));
    entry.link = undefined;
  }
}

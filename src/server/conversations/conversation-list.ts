import type { ConversationSummary } from '../../wire/operations.js';
import { withSlack, type OwnerLists } from '../data/owner-lists.js';
import type { Head } from './records.js';

type Listed = ConversationSummary & Pick<Head, 'key'>;

/** Each owner's conversations, the latest first. */
export class ConversationList {
  constructor(
    private readonly lists: OwnerLists<Listed>,
    private readonly ttl: number,
  ) {}

  /** With `key`, only those of the chats that have this `storage-key`. */
  async summaries(owner: string, key?: string): Promise<ConversationSummary[]> {
    return (await this.lists.read(owner))
      .filter((one) => one.updated + this.ttl > Date.now() && one.key === (key ?? one.key))
      .map(({ id, title, updated }) => ({ id, title, updated }));
  }

  /** It includes those that have expired, while some of their keys may be left. */
  async ids(owner: string): Promise<string[]> {
    return (await this.lists.read(owner)).map(({ id }) => id);
  }

  /** Adds or updates a conversation, if it has an owner who can ask for a list. Resolves to the ids in that list. */
  async put({ holder, id, title, updated, key }: Head): Promise<string[]> {
    if (!/^(user|visitor):/.test(holder)) return [];
    const stays = (one: Listed): boolean => one.id !== id && one.updated + withSlack(this.ttl) > Date.now();
    const all = await this.lists.change(holder, (earlier) =>
      [{ id, title, updated, key }, ...earlier.filter(stays)].sort((a, b) => b.updated - a.updated),
    );
    return all.map((one) => one.id);
  }

  async remove(owner: string, id: string): Promise<void> {
    await this.lists.change(owner, (all) => all.filter((one) => one.id !== id));
  }
}

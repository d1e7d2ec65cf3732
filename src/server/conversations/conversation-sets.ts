import type { SetStorage } from '../data/catalog.js';
import type { PackedSet } from '../data/packed-set.js';
import type { Quota } from '../data/quota.js';
import type { Settings } from '../http/settings.js';
import { sha256 } from '../stores/json.js';
import { isToolSet, keyOf, partTtl, type AnswerAddress, type Head } from './records.js';
import type { Repository } from './repository.js';
import type { Transaction } from './transaction.js';

/** The data sets of a conversation, as one running answer reads and adds them. */
export class ConversationSets implements SetStorage {
  constructor(
    private readonly address: AnswerAddress,
    private setCounts: Head['setCounts'],
    private readonly repository: Repository,
    private readonly settings: Settings & { setQuota: Quota },
  ) {}

  get isEmpty(): boolean {
    return !Object.keys(this.setCounts).length;
  }

  has(name: string): boolean {
    return isToolSet(this.setCounts, name);
  }

  read(name: string): Promise<string | undefined> {
    return this.settings.store.get(this.#keyOf(name));
  }

  add(tool: string, json: string, isTaken: (name: string) => boolean): Promise<string> {
    return this.#edit(async (transaction) => {
      const { head } = transaction;
      let number = Object.hasOwn(head.setCounts, tool) ? head.setCounts[tool]! : 0;
      while (isTaken(`${tool}_${++number}`));
      this.setCounts = head.setCounts = { ...head.setCounts, [tool]: number };
      const key = this.#keyOf(`${tool}_${number}`);
      await this.settings.setQuota.charge(head.holder, key, json.length, true);
      await this.#write(transaction, key, json);
      return `${tool}_${number}`;
    });
  }

  /**
   * Keeps a set that the answer shows, so that it reads the same later, and resolves to its key. The app's rows are
   * keyed by their content, and so are kept once for a conversation. If the store fails, the reader still gets them.
   */
  async keepShown(name: string, set: PackedSet, isAppSet: boolean): Promise<string> {
    const key = this.#keyOf(isAppSet ? await sha256(set.json()) : name);
    await this.#edit(async (transaction) => {
      const known = await this.settings.setQuota.charge(transaction.head.holder, key, set.length);
      if (isAppSet || !known) await this.#write(transaction, key, set.json());
    }).catch(this.settings.onError);
    return key;
  }

  #keyOf(name: string): string {
    return keyOf.dataSet(this.address.conversation, name);
  }

  async #edit<Result>(task: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const done = await this.repository.edit(this.address.conversation, async (transaction) =>
      transaction.head.erased ? undefined : { result: await task(transaction) },
    );
    if (!done) throw new Error('Its conversation is gone.');
    return done.result;
  }

  /** The turn names the key first, so that erasing finds the rows even if this process dies. */
  async #write(transaction: Transaction, key: string, json: string): Promise<void> {
    const { index, answer } = this.address;
    await transaction.changeVersion(index, answer, ({ parts }) => parts.push(key));
    await transaction.lock.set(key, json, partTtl(transaction.head));
  }
}

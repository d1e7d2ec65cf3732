import type { OwnerLists } from './owner-lists.js';

/** An `unshown` key holds a tool's rows that no answer has named. */
export type Charge = [key: string, size: number, unshown?: true];

/** A small set or file still takes a key and a line in the list. */
const keyOverhead = 10_000;

/** Bounds the data sets, or the files, that each owner keeps. A key is charged before it is written. */
export class Quota {
  constructor(
    private readonly lists: OwnerLists<Charge>,
    private readonly limit: number,
  ) {}

  /**
   * Deletes the owner's oldest keys until this one fits. Unshown sets have a limit of their own, so that lookups never
   * cost an answer its rows. Resolves to whether the key had been charged before.
   */
  async charge(owner: string, key: string, size: number, unshown?: true): Promise<boolean> {
    let known = false;
    await this.lists.change(owner, async (charges, lock) => {
      known = charges.some(([other]) => other === key);
      const kept: Charge[] = [unshown ? [key, size + keyOverhead, true] : [key, size + keyOverhead]];
      let total = size + keyOverhead;
      for (const charge of charges.reverse()) {
        if (charge[0] === key) continue;
        if (charge[2] === unshown && (total += charge[1]) > this.limit) await lock.delete(charge[0]);
        else kept.push(charge);
      }
      return kept.reverse();
    });
    return known;
  }

  /** Deletes the owner's keys that start with `prefix`, whether or not a conversation names them. */
  async erase(owner: string, prefix = ''): Promise<void> {
    await this.lists.change(owner, async (charges, lock) => {
      for (const [key] of charges) if (key.startsWith(prefix)) await lock.delete(key);
      return charges.filter(([key]) => !key.startsWith(prefix));
    });
  }
}

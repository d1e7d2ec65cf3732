import { sha256 } from '../stores/json.js';
import type { Store } from '../stores/store.js';

const day = 24 * 60 * 60_000;
/** A record is kept for up to a day after its run ends, and the run may have begun the day before. */
const daysKept = 3;

const today = (): number => Math.floor(Date.now() / day);

/** Finds an owner's action records, in a store that cannot list its keys. Each day's are numbered from 1. */
export class RecordIndex {
  constructor(
    private readonly store: Store,
    private readonly owner: string,
  ) {}

  async add(id: string, retention: number): Promise<void> {
    const prefix = await this.#prefix(today());
    const number = await this.store.increment(prefix, daysKept * day);
    // With `add`, the entry is never evicted before its record.
    await this.store.add(`${prefix}:${number}`, id, 2 * retention);
  }

  async *ids(): AsyncGenerator<string> {
    for (let age = 0; age < daysKept; age++) {
      const prefix = await this.#prefix(today() - age);
      // A counter can be read only by raising it.
      const end = await this.store.increment(prefix, daysKept * day);
      for (let number = 1; number < end; number++) {
        const id = await this.store.get(`${prefix}:${number}`);
        if (id) yield id;
      }
    }
  }

  async #prefix(day: number): Promise<string> {
    return `actions-of:${await sha256(this.owner)}:${day}`;
  }
}

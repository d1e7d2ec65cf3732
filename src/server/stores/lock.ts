import { keepAlive, leaseTtl } from './lease.js';
import { sleep } from './retry.js';
import type { Store } from './store.js';

const retryDelay = 15;

/** Lets one task at a time work on a key, across every process that shares the store. */
export class Locks {
  /** The last task in line for each key. Tasks of one process wait here, and not by polling. */
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(private readonly store: Store) {}

  hold<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const result = (this.#queues.get(key) ?? Promise.resolve()).then(() => this.#run(`lock:${key}`, task));
    const done: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#queues.get(key) === done && this.#queues.delete(key));
    this.#queues.set(key, done);
    return result;
  }

  async #run<Result>(lock: string, task: () => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + 2 * leaseTtl;
    while (!(await this.store.add(lock, '1', leaseTtl))) {
      if (Date.now() > deadline) throw new Error('A conversation stayed locked for too long.');
      await sleep(retryDelay);
    }
    const release = keepAlive(this.store, lock);
    try {
      return await task();
    } finally {
      await release();
    }
  }
}

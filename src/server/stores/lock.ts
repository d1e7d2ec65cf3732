import { Backoff } from '../../timing/backoff.js';
import { keepRenewing, leaseTtl } from './lease.js';
import { LockLostError, type Fence, type Store } from './store.js';

/** The store, as the holder of a lock uses it. Once the lock has lapsed or is released, writes throw `LockLostError`. */
export interface Lock {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string, ttl: number): Promise<void>;
  delete(key: string): Promise<void>;
}

class HeldLock implements Lock {
  readonly #stopRenewing = keepRenewing(() => this.#renew());

  /** `expires` is on the clock of `performance.now()`, and no later than the store's own expiry. */
  private constructor(
    private readonly store: Store,
    private readonly fence: Fence,
    private expires: number,
  ) {}

  static async acquire(store: Store, key: string): Promise<HeldLock> {
    const token = crypto.randomUUID();
    const deadline = Date.now() + 2 * leaseTtl;
    const backoff = new Backoff({ first: 5, longest: 40 });
    do {
      const expires = performance.now() + leaseTtl;
      if (await store.add(key, token, leaseTtl)) return new HeldLock(store, { key, token }, expires);
      await backoff.wait();
    } while (Date.now() < deadline);
    throw new Error('A conversation stayed locked for too long.');
  }

  get(key: string): Promise<string | undefined> {
    return this.store.get(key);
  }

  async set(key: string, value: string, ttl: number): Promise<void> {
    this.#assertHeld();
    await this.store.set(key, value, ttl, this.fence);
  }

  async delete(key: string): Promise<void> {
    this.#assertHeld();
    await this.store.delete(key, this.fence);
  }

  async release(): Promise<void> {
    await this.#stopRenewing();
    // A lock that cannot be deleted soon expires.
    await this.delete(this.fence.key).catch(() => {});
    this.expires = -Infinity;
  }

  async #renew(): Promise<void> {
    const expires = performance.now() + leaseTtl;
    await this.set(this.fence.key, this.fence.token, leaseTtl);
    this.expires = expires;
  }

  #assertHeld(): void {
    if (performance.now() >= this.expires) throw new LockLostError();
  }
}

/** Lets one task at a time work on a key, across every process that shares the store. */
export class Locks {
  /** The last task in line for each key. Tasks of one process wait here, and not by polling. */
  readonly #queues = new Map<string, Promise<unknown>>();

  constructor(private readonly store: Store) {}

  /** Runs `task` once it has the lock. It must make its writes through `lock`. */
  hold<Result>(key: string, task: (lock: Lock) => Promise<Result>): Promise<Result> {
    const result = (this.#queues.get(key) ?? Promise.resolve()).then(async () => {
      const lock = await HeldLock.acquire(this.store, `lock:${key}`);
      try {
        return await task(lock);
      } finally {
        await lock.release();
      }
    });
    const done: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#queues.get(key) === done && this.#queues.delete(key));
    this.#queues.set(key, done);
    return result;
  }
}

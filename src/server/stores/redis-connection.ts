/** What is used of a client from the `redis` package's `createClient`. */
export interface RedisClient {
  readonly isOpen: boolean;
  readonly isReady: boolean;
  sendCommand(args: string[], options: { timeout: number; rejectInFlight: boolean }): Promise<unknown>;
  duplicate(): RedisClient;
  connect(): Promise<unknown>;
  destroy(): void;
  on(event: 'error' | 'end', listener: () => void): unknown;
}

export type Send = (...args: string[]) => Promise<unknown>;

const shortestReconnectInterval = 500;

/**
 * The connection that a store uses. It is the app's client, until that falls silent or its server becomes a replica.
 * The client does not reconnect then, so a copy of it takes over, and lasts until the app closes its client.
 */
export class RedisConnection {
  #current: RedisClient;
  #reconnecting: Promise<void> | undefined;
  #triedAt = -Infinity;
  readonly #copies = new Set<RedisClient>();

  constructor(
    private readonly client: RedisClient,
    private readonly timeout: number,
  ) {
    this.#current = client;
  }

  /** Runs `task`, all of whose commands go over one connection. It may write only once. */
  async use<Result>(task: (send: Send) => Promise<Result>, mayRepeat = true): Promise<Result> {
    const { timeout } = this;
    const used = this.#current;
    try {
      // While it reconnects, the client would queue the command and send it long after the reader has left.
      if (!used.isReady) throw new Error('Redis is not connected.');
      return await task((...args) => used.sendCommand(args, { timeout, rejectInFlight: true }));
    } catch (error) {
      const isReplica = /\b(READONLY|MASTERDOWN)\b/.test(String(error));
      const isSilent = !used.isReady || /Timeout/.test(Object(error).constructor.name);
      const reconnected = (isReplica || isSilent) && used === this.#current && this.#reconnect();
      // A replica has refused the write, so it is safe to repeat. After a silence, it may have been made.
      if (!isReplica || !mayRepeat) throw error;
      await reconnected;
      return this.use(task, false);
    }
  }

  #reconnect(): Promise<void> | undefined {
    if (!this.client.isOpen || performance.now() - this.#triedAt < shortestReconnectInterval)
      return this.#reconnecting;
    return (this.#reconnecting ??= this.#connectCopy().finally(() => (this.#reconnecting = undefined)));
  }

  async #connectCopy(): Promise<void> {
    if (this.#triedAt === -Infinity) this.client.on('end', () => this.#closeCopies());
    this.#triedAt = performance.now();
    const copy = this.client.duplicate();
    this.#copies.add(copy);
    // A failure shows in the commands that it costs.
    copy.on('error', () => {});
    const giveUp = setTimeout(() => this.#close(copy), this.timeout);
    try {
      await copy.connect();
      const old = this.#current;
      this.#current = copy;
      // Commands that are under way get their time.
      setTimeout(() => this.#close(old), this.timeout).unref?.();
    } catch {
      this.#close(copy);
    } finally {
      clearTimeout(giveUp);
    }
  }

  #close(copy: RedisClient): void {
    if (this.#copies.delete(copy)) copy.destroy();
  }

  #closeCopies(): void {
    for (const copy of this.#copies) this.#close(copy);
    this.#current = this.client;
  }
}

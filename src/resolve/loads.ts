import type { Lazy } from '../../registry/lazy.js';

/** How long code may take to load before an answer goes on without it, in milliseconds. */
export const loadTimeout = 3000;

/** The code that one answer is waiting for. What fails or is slow counts as missing, and is used if it comes. */
export class Loads {
  readonly #started = new Set<Lazy<unknown>>();
  readonly #pending = new Map<Lazy<unknown>, Promise<void>>();

  constructor(private readonly onChange: () => void) {}

  /** Resolves when all that is loading now has loaded, failed or timed out. Nothing if there is none. */
  get settled(): Promise<unknown> | undefined {
    return this.#pending.size ? Promise.all(this.#pending.values()) : undefined;
  }

  /** Starts loading, unless that has been tried. True while it is worth waiting. */
  waitFor(lazy: Lazy<unknown>): boolean {
    if (lazy.value === undefined && !this.#started.has(lazy)) {
      this.#started.add(lazy);
      const settling = new Promise<void>((resolve) => {
        const settle = (): void => {
          clearTimeout(timer);
          this.#pending.delete(lazy);
          this.onChange();
          resolve();
        };
        const timer = setTimeout(settle, loadTimeout);
        lazy.load().then(settle, settle);
      });
      this.#pending.set(lazy, settling);
    }
    return lazy.value === undefined && this.#pending.has(lazy);
  }
}

/** Resolves after `delay` milliseconds, or as soon as `signal` aborts. It never rejects. */
export function sleep(delay: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, delay);
    signal?.addEventListener('abort', wake);
  });
}

/** In milliseconds. */
export interface BackoffOptions {
  first: number;
  longest: number;
}

/** The delays between tries of something that keeps failing. Each is twice the last, up to `longest`. */
export class Backoff {
  /** How many delays were given since the start or the last `reset`. */
  attempts = 0;

  constructor(private readonly options: BackoffOptions) {}

  /** The next delay, for a caller that has its own timer. */
  next(): number {
    return Math.min(this.options.first * 2 ** this.attempts++, this.options.longest);
  }

  /** Sleeps for the next delay, or until `signal` aborts. */
  wait(signal?: AbortSignal): Promise<void> {
    return sleep(this.next(), signal);
  }

  reset(): void {
    this.attempts = 0;
  }
}

import type { Limits } from './limits.js';

/** Settles as `work` does, or rejects as soon as `signal` aborts, even if the work takes no notice. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    if (signal.aborted) abort();
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Waits for what one of the app's own functions returned, but not for ever. `name` tells the operator which. */
export function inTime<Result>(
  name: string,
  work: Result | PromiseLike<Result>,
  { stallTimeout, answerTimeout }: Limits,
): Promise<Result> {
  const limit = Math.min(stallTimeout, answerTimeout);
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${name} took more than ${limit} ms.`)), limit);
    void Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Runs `work` with a signal that aborts with `parent` or after `timeout` milliseconds, and rejects when it does. */
export async function withDeadline<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  parent: AbortSignal,
  timeout: number,
): Promise<Result> {
  parent.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort(parent.reason);
  const timer = setTimeout(() => controller.abort(new Error('It took too long.')), timeout);
  parent.addEventListener('abort', abort);
  try {
    return await untilAborted(work(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    parent.removeEventListener('abort', abort);
  }
}

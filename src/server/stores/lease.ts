import type { Store } from './store.js';

/** A process that has not renewed its lease for this long, in milliseconds, counts as gone. */
export const leaseTtl = 5000;

/** Calls `renew` often enough to keep a lease. Returns a function that stops, and waits for a renewal under way. */
export function keepRenewing(renew: () => Promise<void>): () => Promise<void> {
  let renewal: Promise<void> | undefined;
  // A renewal that fails is made up for by the next one.
  const timer = setInterval(() => (renewal = renew().catch(() => {})), leaseTtl / 4);
  return async () => {
    clearInterval(timer);
    await renewal;
  };
}

/**
 * Keeps `key` in the store, as a sign to other processes that this one is at work. Resolves to a function that
 * ends that. Unlike a lock, a lease bars nobody, and it comes back after an outage of the store.
 */
export async function takeLease(store: Store, key: string): Promise<() => Promise<void>> {
  await store.add(key, '1', leaseTtl);
  const stopRenewing = keepRenewing(() => store.set(key, '1', leaseTtl));
  return async () => {
    await stopRenewing();
    await store.delete(key).catch(() => {});
  };
}

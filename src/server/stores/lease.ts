import type { Store } from './store.js';

/** A process that has not renewed its lease for this long, in milliseconds, counts as gone. */
export const leaseTtl = 5000;

/** Keeps `key` in the store, as a sign to other processes that this one is at work. Returns a function that ends that. */
export function keepAlive(store: Store, key: string): () => Promise<void> {
  let renewal: Promise<unknown> | undefined;
  // A renewal that fails is made up for by the next one.
  const timer = setInterval(() => (renewal = store.set(key, '1', leaseTtl).catch(() => {})), leaseTtl / 4);
  return async () => {
    clearInterval(timer);
    await renewal;
    await store.delete(key).catch(() => {});
  };
}

export async function takeLease(store: Store, key: string): Promise<() => Promise<void>> {
  await store.add(key, '1', leaseTtl);
  return keepAlive(store, key);
}

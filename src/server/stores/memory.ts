import { LRUCache } from 'lru-cache';
import type { Store } from './store.js';

export interface MemoryStoreOptions {
  /** Characters of conversations and data sets. Past it, the least recently used are dropped. */
  maxSize?: number;
  /** Characters of action records. None is dropped early: past it, new actions are refused. */
  maxRecordsSize?: number;
}

const megabyte = 1024 * 1024;
const maxCounters = 100_000;
/** Locks last no longer than this. They cannot pile up, so a full store still grants them. */
const briefTtl = 60_000;
const entryOverhead = 200;

const sizeCalculation = (value: string, key: string): number => key.length + value.length + entryOverhead;
// To lru-cache, a ttl of 0 means for ever.
const expiring = (ttl: number): { ttl: number } => ({ ttl: Math.max(1, Math.ceil(ttl)) });

/**
 * A store for one process. Each kind of entry has its own bound, so that a flood of one cannot push out
 * another. A key that was made by `add` guards something, and stays until it expires.
 */
export function memoryStore({
  maxSize = 64 * megabyte,
  maxRecordsSize = 64 * megabyte,
}: MemoryStoreOptions = {}): Store {
  const values = new LRUCache<string, string>({ maxSize, sizeCalculation });
  const counters = new LRUCache<string, number>({ max: maxCounters });
  const guards = new LRUCache<string, string>({
    maxSize: Number.MAX_SAFE_INTEGER,
    sizeCalculation,
  });

  return {
    get: async (key) => guards.get(key) ?? values.get(key) ?? counters.get(key)?.toString(),

    async set(key, value, ttl) {
      (guards.has(key) ? guards : values).set(key, value, expiring(ttl));
    },

    async add(key, value, ttl) {
      if (guards.has(key) || values.has(key)) return false;
      if (ttl > briefTtl && guards.calculatedSize + sizeCalculation(value, key) > maxRecordsSize)
        throw new Error('The memory store is full of action records. Raise maxRecordsSize, or use Redis.');
      guards.set(key, value, expiring(ttl));
      return true;
    },

    async increment(key, ttl) {
      const count = (counters.get(key) ?? 0) + 1;
      counters.set(key, count, { ...expiring(ttl), noUpdateTTL: count > 1 });
      return count;
    },

    async delete(key) {
      for (const cache of [guards, values, counters]) cache.delete(key);
    },
  };
}

import { LRUCache } from 'lru-cache';
import { LockLostError, type Fence, type Store } from './store.js';

export interface MemoryStoreOptions {
  /** Characters of conversations. Past it, the least recently used are dropped, each as a whole. */
  maxSize?: number;
  /** Characters of data sets and attachments. Past it, the least recently used are dropped. */
  maxDataSize?: number;
  /** Characters of action records. None is dropped early: past it, new actions are refused. */
  maxRecordsSize?: number;
}

/** The keys of one conversation, or one key by itself. */
interface Group {
  entries: Map<string, { value: string; expires: number }>;
  size: number;
}

const megabyte = 1024 * 1024;
const maxCounters = 100_000;
/** Locks and leases last no longer than this. They cannot pile up, so a full store still grants them. */
const briefTtl = 60_000;
const entryOverhead = 200;

const sizeOf = (value: string, key: string): number => key.length + value.length + entryOverhead;
// To lru-cache, a ttl of 0 means for ever.
const expiring = (ttl: number): { ttl: number } => ({ ttl: Math.max(1, Math.ceil(ttl)) });
const groupName = (key: string): string => /^chat:[^:]*/.exec(key)?.[0] ?? key;

/**
 * A store for one process. Each kind of entry has its own bound, so that a flood of one cannot push out
 * another. A key that was made by `add` guards something, and stays until it expires.
 */
export function memoryStore({
  maxSize = 64 * megabyte,
  maxDataSize = 64 * megabyte,
  maxRecordsSize = 64 * megabyte,
}: MemoryStoreOptions = {}): Store {
  const pool = (maxSize: number): LRUCache<string, Group> =>
    new LRUCache({ maxSize, sizeCalculation: ({ size }) => size });
  const [conversations, dataSets] = [pool(maxSize), pool(maxDataSize)];
  const poolOf = (key: string): LRUCache<string, Group> =>
    /^(data-set|file):/.test(key) ? dataSets : conversations;
  const counters = new LRUCache<string, number>({ max: maxCounters });
  const guards = new LRUCache<string, string>({ maxSize: Number.MAX_SAFE_INTEGER, sizeCalculation: sizeOf });

  const read = (key: string): string | undefined => {
    const entry = poolOf(key).get(groupName(key))?.entries.get(key);
    return entry && entry.expires > performance.now() ? entry.value : undefined;
  };

  const write = (key: string, value?: string, ttl = 0): void => {
    const { entries, size }: Group = poolOf(key).get(groupName(key)) ?? { entries: new Map(), size: 0 };
    const before = entries.get(key);
    if (value === undefined) entries.delete(key);
    else entries.set(key, { value, expires: performance.now() + ttl });
    const change = (value === undefined ? 0 : sizeOf(value, key)) - (before ? sizeOf(before.value, key) : 0);
    if (entries.size) poolOf(key).set(groupName(key), { entries, size: size + change });
    else poolOf(key).delete(groupName(key));
  };

  const check = (fence: Fence | undefined): void => {
    if (fence && guards.get(fence.key) !== fence.token) throw new LockLostError();
  };

  return {
    get: async (key) => guards.get(key) ?? read(key) ?? counters.get(key)?.toString(),

    async set(key, value, ttl, fence) {
      check(fence);
      if (guards.has(key)) guards.set(key, value, expiring(ttl));
      else write(key, value, ttl);
    },

    async add(key, value, ttl) {
      if (guards.has(key) || read(key) !== undefined) return false;
      const isFull = (): boolean =>
        ttl > briefTtl && guards.calculatedSize + sizeOf(value, key) > maxRecordsSize;
      if (isFull()) guards.purgeStale();
      if (isFull())
        throw new Error(
          'The memory store is full of action records. Raise maxRecordsSize, or use another store.',
        );
      guards.set(key, value, expiring(ttl));
      return true;
    },

    async increment(key, ttl) {
      const count = (counters.get(key) ?? 0) + 1;
      counters.set(key, count, { ...expiring(ttl), noUpdateTTL: count > 1 });
      return count;
    },

    async delete(key, fence) {
      check(fence);
      guards.delete(key);
      counters.delete(key);
      write(key);
    },
  };
}

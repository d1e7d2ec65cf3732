import { LRUCache } from 'lru-cache';
import { isLasting, LockLostError, wholeTtl, type Fence, type Store } from './store.js';

export interface MemoryStoreOptions {
  /** Bytes of conversations. Past it, the least recently used are dropped, each as a whole. */
  maxSize?: number;
  /** Bytes of data sets and attachments. Past it, the least recently used are dropped. */
  maxDataSize?: number;
  /** Bytes of action records. None is dropped early: past it, new actions are refused. */
  maxRecordsSize?: number;
}

/** The keys of one conversation, or one key by itself. */
interface Group {
  entries: Map<string, { bytes: Uint8Array; expires: number }>;
  size: number;
}

const megabyte = 1024 * 1024;
const maxCounters = 100_000;
const entryOverhead = 400;

// Values are kept as UTF-8. Their size is then exact in any language, and they lie outside the JavaScript heap.
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const decode = (bytes: Uint8Array | undefined): string | undefined => bytes && decoder.decode(bytes);

const sizeOf = (bytes: Uint8Array | undefined, key: string): number =>
  bytes ? key.length + bytes.length + entryOverhead : 0;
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
  const guards = new LRUCache<string, Uint8Array>({
    maxSize: Number.MAX_SAFE_INTEGER,
    sizeCalculation: sizeOf,
  });

  const read = (key: string): Uint8Array | undefined => {
    const entry = poolOf(key).get(groupName(key))?.entries.get(key);
    return entry && entry.expires > performance.now() ? entry.bytes : undefined;
  };

  const write = (key: string, bytes?: Uint8Array, ttl = 0): void => {
    const pool = poolOf(key);
    const { entries, size: before }: Group = pool.get(groupName(key)) ?? { entries: new Map(), size: 0 };
    const size = before + sizeOf(bytes, key) - sizeOf(entries.get(key)?.bytes, key);
    // The cache would drop the whole group without a word.
    if (size > pool.maxSize)
      throw new Error(
        `This is too large for the memory store. Raise ${pool === dataSets ? 'maxDataSize' : 'maxSize'}, or use another store.`,
      );
    if (bytes) entries.set(key, { bytes, expires: performance.now() + ttl });
    else entries.delete(key);
    if (entries.size) pool.set(groupName(key), { entries, size });
    else pool.delete(groupName(key));
  };

  const check = (fence: Fence | undefined): void => {
    if (fence && decode(guards.get(fence.key)) !== fence.token) throw new LockLostError();
  };

  return {
    get: async (key) => decode(guards.get(key) ?? read(key)) ?? counters.get(key)?.toString(),

    async set(key, value, ttl, fence) {
      check(fence);
      if (guards.has(key)) guards.set(key, encoder.encode(value), { ttl: wholeTtl(ttl) });
      else write(key, encoder.encode(value), ttl);
    },

    async add(key, value, ttl) {
      if (guards.has(key) || read(key)) return false;
      const bytes = encoder.encode(value);
      // Locks and leases cannot pile up, so a full store still grants them.
      const isFull = (): boolean =>
        isLasting(ttl) && guards.calculatedSize + sizeOf(bytes, key) > maxRecordsSize;
      if (isFull()) guards.purgeStale();
      if (isFull())
        throw new Error(
          'The memory store is full of action records. Raise maxRecordsSize, or use another store.',
        );
      guards.set(key, bytes, { ttl: wholeTtl(ttl) });
      return true;
    },

    async increment(key, ttl) {
      const count = (counters.get(key) ?? 0) + 1;
      counters.set(key, count, { ttl: wholeTtl(ttl), noUpdateTTL: count > 1 });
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

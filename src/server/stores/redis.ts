import type { Store } from './store.js';

/** What is used of a client from the `redis` package's `createClient`. */
export interface RedisClient {
  readonly isReady: boolean;
  sendCommand(args: string[], options: { timeout: number; rejectInFlight: boolean }): Promise<unknown>;
}

export interface RedisStoreOptions {
  /** Put before every key. */
  prefix?: string;
  /** Milliseconds after which a command fails. */
  timeout?: number;
}

// One script, so that a crash between the two commands cannot leave a counter that never expires.
const incrementScript = `local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return count`;

const milliseconds = (ttl: number): string => String(Math.max(1, Math.ceil(ttl)));

/** A store that several instances share. You connect and close `client`. */
export function redisStore(
  client: RedisClient,
  { prefix = 'genui:', timeout = 2000 }: RedisStoreOptions = {},
): Store {
  const send = async (...args: string[]): Promise<unknown> => {
    // While it reconnects, the client would queue the command and send it long after the reader has left.
    if (!client.isReady) throw new Error('Redis is not connected.');
    return client.sendCommand(args, { timeout, rejectInFlight: true });
  };

  return {
    get: async (key) => (await send('GET', prefix + key))?.toString(),
    set: async (key, value, ttl) => void (await send('SET', prefix + key, value, 'PX', milliseconds(ttl))),
    add: async (key, value, ttl) =>
      (await send('SET', prefix + key, value, 'NX', 'PX', milliseconds(ttl))) !== null,
    increment: async (key, ttl) =>
      Number(await send('EVAL', incrementScript, '1', prefix + key, milliseconds(ttl))),
    delete: async (key) => void (await send('DEL', prefix + key)),
  };
}

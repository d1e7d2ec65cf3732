import { LockLostError, type Fence, type Store } from './store.js';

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

// Runs the command in ARGV[2] on KEYS[2] only if the lock KEYS[1] has the token ARGV[1].
const fencedScript = `if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
redis.call(ARGV[2], KEYS[2], unpack(ARGV, 3))
return 1`;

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

  const write = async (
    fence: Fence | undefined,
    command: string,
    key: string,
    ...args: string[]
  ): Promise<void> => {
    if (!fence) return void (await send(command, prefix + key, ...args));
    const keys = [prefix + fence.key, prefix + key];
    if (!Number(await send('EVAL', fencedScript, '2', ...keys, fence.token, command, ...args)))
      throw new LockLostError();
  };

  return {
    get: async (key) => (await send('GET', prefix + key))?.toString(),
    set: (key, value, ttl, fence) => write(fence, 'SET', key, value, 'PX', milliseconds(ttl)),
    add: async (key, value, ttl) =>
      (await send('SET', prefix + key, value, 'NX', 'PX', milliseconds(ttl))) !== null,
    increment: async (key, ttl) =>
      Number(await send('EVAL', incrementScript, '1', prefix + key, milliseconds(ttl))),
    delete: (key, fence) => write(fence, 'DEL', key),
  };
}

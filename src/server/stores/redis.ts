import { RedisConnection, type RedisClient, type Send } from './redis-connection.js';
import { isLasting, LockLostError, wholeTtl, type Fence, type Store } from './store.js';

export type { RedisClient };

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

const milliseconds = (ttl: number): string => String(wholeTtl(ttl));

/** Redis answers before it replicates, so without this a failover could lose the write that was just made. */
async function awaitReplica(send: Send, timeout: number): Promise<void> {
  const replication = await send('INFO', 'replication').catch((error: unknown) => {
    // Some hosts forbid the command.
    if (!/\b(NOPERM|ERR)\b/.test(String(error))) throw error;
  });
  if (String(replication).includes('state=online') && !Number(await send('WAIT', '1', milliseconds(timeout))))
    throw new Error('No replica of Redis confirmed the write.');
}

/** A store that several instances share. You connect and close `client`. */
export function redisStore(
  client: RedisClient,
  { prefix = 'genui:', timeout = 2000 }: RedisStoreOptions = {},
): Store {
  const connection = new RedisConnection(client, timeout);
  const run: Send = (...args) => connection.use((send) => send(...args));

  async function write(
    fence: Fence | undefined,
    command: string,
    key: string,
    ...args: string[]
  ): Promise<void> {
    if (!fence) return void (await run(command, prefix + key, ...args));
    const keys = [prefix + fence.key, prefix + key];
    const written = await run('EVAL', fencedScript, '2', ...keys, fence.token, command, ...args);
    if (!Number(written)) throw new LockLostError();
  }

  return {
    get: async (key) => (await run('GET', prefix + key))?.toString(),
    set: (key, value, ttl, fence) => write(fence, 'SET', key, value, 'PX', milliseconds(ttl)),
    add: (key, value, ttl) =>
      connection.use(async (send) => {
        const added = (await send('SET', prefix + key, value, 'NX', 'PX', milliseconds(ttl))) !== null;
        // The wait holds up the connection's other commands, so it gets only a part of their time.
        if (added && isLasting(ttl)) await awaitReplica(send, timeout / 4);
        return added;
      }),
    increment: async (key, ttl) =>
      Number(await run('EVAL', incrementScript, '1', prefix + key, milliseconds(ttl))),
    delete: (key, fence) => write(fence, 'DEL', key),
  };
}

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

  // The wait holds up the connection's other commands, so it gets only a part of their time.
  const replicaTimeout = timeout / 4;

  const write = (command: string[], fence: Fence | undefined, mustLast: boolean): Promise<void> =>
    connection.use(async (send) => {
      const [name, key, ...args] = command as [string, string, ...string[]];
      if (fence) {
        const keys = [prefix + fence.key, prefix + key];
        const written = await send('EVAL', fencedScript, '2', ...keys, fence.token, name, ...args);
        if (!Number(written)) throw new LockLostError();
      } else await send(name, prefix + key, ...args);
      if (mustLast) await awaitReplica(send, replicaTimeout);
    });

  return {
    get: async (key) => (await run('GET', prefix + key))?.toString(),
    set: (key, value, ttl, fence) =>
      write(['SET', key, value, 'PX', milliseconds(ttl)], fence, isLasting(ttl)),
    add: (key, value, ttl) =>
      connection.use(async (send) => {
        const added = (await send('SET', prefix + key, value, 'NX', 'PX', milliseconds(ttl))) !== null;
        if (added && isLasting(ttl)) await awaitReplica(send, replicaTimeout);
        return added;
      }),
    increment: async (key, ttl) =>
      Number(await run('EVAL', incrementScript, '1', prefix + key, milliseconds(ttl))),
    // A lock whose release is lost lapses by itself.
    delete: (key, fence) => write(['DEL', key], fence, key !== fence?.key),
  };
}

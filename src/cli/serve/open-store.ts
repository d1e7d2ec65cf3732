import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { memoryStore, postgresStore, redisStore, sqliteStore, type Store } from '../../server/index.js';

export const defaultStorePath = '.genui/store.db';

export interface OpenStore {
  store: Store;
  /** Where conversations are kept, for the operator. It holds no password. */
  place: string;
  close(): Promise<unknown>;
}

const missing =
  (name: string) =>
  (cause: unknown): never => {
    throw new Error(`This store needs the "${name}" package. Run "npm install ${name}".`, { cause });
  };

const report = (error: Error): void => console.error(`genui: the store: ${error.message}`);

async function connect(address: string): Promise<OpenStore> {
  if (address === 'memory')
    return { store: memoryStore(), place: 'memory, until it stops', close: async () => {} };
  if (!/^\w+:\/\//.test(address)) {
    const place = resolve(address);
    // The default folder lies inside someone's project, and must not be committed with it.
    if (address === defaultStorePath && !existsSync(dirname(place))) {
      mkdirSync(dirname(place));
      writeFileSync(`${dirname(place)}/.gitignore`, '*\n');
    }
    const store = sqliteStore(place);
    return { store, place, close: store.close };
  }
  const { protocol, host, pathname } = new URL(address);
  const place = `${protocol}//${host}${pathname}`;
  if (/^postgres(ql)?:/.test(protocol)) {
    const { Pool } = await import('pg').catch(missing('pg'));
    const pool = new Pool({ connectionString: address, connectionTimeoutMillis: 5000 }).on('error', report);
    return { store: postgresStore(pool), place, close: () => pool.end() };
  }
  if (!/^rediss?:/.test(protocol))
    throw new Error('--store takes a file, a postgres:// or redis:// URL, or "memory".');
  const { createClient } = await import('redis').catch(missing('redis'));
  let connected = false;
  const client = createClient({ url: address, socket: { reconnectStrategy: () => connected && 200 } });
  // A failure shows in the requests that it costs, and would otherwise be logged at each attempt to reconnect.
  await client
    .on('error', () => {})
    .connect()
    .catch((cause: Error) => {
      throw new Error(`The store at ${place} cannot be used. ${cause.message}`, { cause });
    });
  connected = true;
  return { store: redisStore(client), place, close: async () => client.destroy() };
}

/** Opens the store that `--store` names, and fails now if it cannot be used. */
export async function openStore(address = defaultStorePath): Promise<OpenStore> {
  const opened = await connect(address);
  await opened.store.get('store-created').catch((cause: Error) => {
    throw new Error(
      `The store at ${opened.place} cannot be used. ${cause.message} Name another with --store.`,
      { cause },
    );
  });
  return opened;
}

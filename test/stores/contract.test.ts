import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import pg from 'pg';
import { createClient } from 'redis';
import { postgresStore, redisStore } from '../../src/server/index.js';
import { databases } from '../support/databases.js';
import { storeContract } from '../support/store-contract.js';

const servers = await Promise.all([databases.postgres(), databases.redis()]);
const pool = new pg.Pool({ connectionString: servers[0].address });
const client = await createClient({ url: servers[1].address }).connect();
after(async () => {
  await Promise.all([pool.end(), client.destroy()]);
  await Promise.all(servers.map(({ close }) => close()));
});

storeContract('postgres', () => postgresStore(pool));
storeContract('redis', () => redisStore(client, { prefix: 'mine:', timeout: 20_000 }));

test('postgres: instances that start at once create one table, which a plain role can then use', async (t) => {
  const options = { table: 'shared' };
  const counts = await Promise.all(
    [1, 2, 3, 4].map(() => postgresStore(pool, options).increment('n', 60_000)),
  );
  assert.deepEqual(counts.toSorted(), [1, 2, 3, 4]);

  await pool.query('CREATE ROLE app LOGIN; GRANT SELECT, INSERT, UPDATE, DELETE ON shared TO app');
  const plain = new pg.Pool({ connectionString: servers[0].address.replace('genui@', 'app@') });
  t.after(() => plain.end());
  assert.equal(await postgresStore(plain, options).increment('n', 60_000), 5);
});

test('redis: every key is under the prefix, and expires', async () => {
  const keys = await client.keys('*');
  assert.ok(keys.length && keys.every((key) => key.startsWith('mine:')));
  for (const key of keys) assert.notEqual(await client.pTTL(key), -1);
});

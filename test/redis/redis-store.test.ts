import assert from 'node:assert/strict';
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'redis';
import { redisStore } from '../../src/server/index.js';
import { actionCaller } from '../support/actions.js';
import { checkStore } from '../support/store-contract.js';

const slow = { timeout: 90_000 };
const directory = mkdtempSync(join(tmpdir(), 'genui-redis-'));
let port, redis, instances;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as any;
  await once(server.close(), 'close');
  return port;
}

async function startRedis() {
  const flags = {
    port,
    bind: '127.0.0.1',
    dir: directory,
    save: '',
    appendonly: 'yes',
    appendfsync: 'always',
  };
  redis = spawn(
    'redis-server',
    Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]),
  );
  await new Promise((resolve, reject) => {
    let log = '';
    redis.stdout.on('data', (text) => (log += text).includes('Ready to accept') && resolve(log));
    redis.on('error', reject).on('exit', () => reject(new Error(log)));
  });
}

async function startInstance() {
  const child = fork(new URL('instance.ts', import.meta.url), [`redis://127.0.0.1:${port}`], {
    execArgv: ['--import', 'tsx'],
  });
  const url = `http://127.0.0.1:${(await once(child, 'message'))[0]}`;
  const status = async () => (await fetch(url)).json();
  return {
    child,
    status,
    ...actionCaller((body) => fetch(url, { method: 'POST', body: JSON.stringify(body) })),
  };
}

const statuses = () => Promise.all(instances.map(({ status }) => status()));
const totalRuns = async () => (await statuses()).reduce((sum, { runs }) => sum + runs, 0);
const untilReady = async (wanted) => {
  while ((await statuses()).some(({ ready }) => ready !== wanted)) await sleep(20);
};

/** A request that was confirmed on the first instance. */
async function confirmed(key) {
  const call = { type: 'refund', params: { order_id: 'A1' }, key };
  return { ...call, confirmation: (await instances[0].prepare(call)).confirmation };
}

before(async () => {
  port = await freePort();
  await startRedis();
  instances = await Promise.all([startInstance(), startInstance()]);
}, slow);

after(async () => {
  for (const { child } of instances ?? []) child.kill();
  if (redis.kill('SIGKILL')) await once(redis, 'exit');
  rmSync(directory, { recursive: true });
});

test('the Redis store keeps the contract, under its prefix, and every key expires', slow, async (t) => {
  const client = await createClient({ url: `redis://127.0.0.1:${port}` }).connect();
  t.after(() => client.destroy());
  await checkStore(redisStore(client, { prefix: 'mine:', timeout: 20_000 }));
  const keys = await client.keys('*');
  assert.ok(keys.includes('mine:a'));
  for (const key of keys) assert.notEqual(await client.pTTL(key), -1);
});

test('50 concurrent requests across two processes run the action once', slow, async () => {
  const call = await confirmed('fifty');
  const outcomes = await Promise.all(
    Array.from({ length: 50 }, (_, index) => instances[index % 2].run(call)),
  );
  assert.equal(await totalRuns(), 1);
  assert.match(outcomes[0].message, /^Refunded by process/);
  for (const outcome of outcomes) assert.deepEqual(outcome, outcomes[0]);
});

test('with Redis frozen, the action is refused', slow, async (t) => {
  const [call, runs] = [await confirmed('frozen'), await totalRuns()];
  redis.kill('SIGSTOP');
  t.after(() => redis.kill('SIGCONT'));
  assert.equal((await instances[1].run(call)).http, 503);
  assert.equal(await totalRuns(), runs);
});

test(
  'with Redis down, the action is refused; nothing is queued, and a retry runs once it is back',
  slow,
  async () => {
    const [call, runs] = [await confirmed('down'), await totalRuns()];
    redis.kill('SIGKILL');
    await once(redis, 'exit');
    await untilReady(false);
    for (const instance of instances) assert.equal((await instance.run(call)).http, 503);

    await startRedis();
    await untilReady(true);
    assert.equal(await totalRuns(), runs);
    for (const instance of instances) assert.equal((await instance.run(call)).status, 'done');
    assert.equal(await totalRuns(), runs + 1);
  },
);

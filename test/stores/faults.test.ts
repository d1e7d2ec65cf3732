import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Database from 'libsql';
import pg from 'pg';
import { createClient } from 'redis';
import { createHandler, postgresStore, redisStore, sqliteStore } from '../../src/server/index.js';
import { actionCaller, refundDesk } from '../support/actions.js';
import { databases } from '../support/databases.js';
import { childrenOf, fillDisk, relay } from '../support/faults.js';
import { byHeader, post } from '../support/handler.js';
import { eventually } from '../support/reader.js';

const long = 3_600_000;
const timeout = 1000;
const ignore = () => {};

/** A real database with a store on it. What it opens is closed after the test, the last first. */
async function start(t, kind) {
  const closers = [];
  t.after(async () => {
    for (const close of closers.reverse()) await close();
  });
  const keep = (thing, close = () => thing.close()) => (closers.push(close), thing);
  const connect = {
    sqlite: (path) => keep(new Database(path)),
    postgres(connectionString) {
      const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: timeout }).on('error', ignore);
      return keep(pool, () => pool.end());
    },
    async redis(url) {
      const client = createClient({ url, socket: { reconnectStrategy: 20 } }).on('error', ignore);
      return keep(await client.connect(), () => client.destroy());
    },
  }[kind];
  const storeAt = {
    sqlite: (path) => keep(sqliteStore(path)),
    postgres: (address) => postgresStore(connect(address), { timeout }),
    redis: async (address) => redisStore(await connect(address), { timeout }),
  }[kind];
  const database = keep(await databases[kind]());
  const front = kind === 'sqlite' ? database : keep(await relay(database.address));
  const store = await storeAt(front.address);
  await store.set('ready', 'yes', long);
  return { database, front, store, connect, storeAt, keep, ...workload(store) };
}

/** Writes and presses through whatever goes wrong, and notes what the store acknowledged. */
function workload(store) {
  const { refund, runs } = refundDesk({ irreversible: false, authorize: () => true });
  const limits = { requestsPerMinute: 100_000, actionsPerDay: 100_000 };
  const handler = createHandler({ actions: { refund }, identify: byHeader, store, limits, onError: ignore });
  const { run } = actionCaller((body) => handler(post(body, { 'x-user': 'ann' })));
  const press = (key) => run({ type: 'refund', params: { order_id: key }, key });
  const [written, counts, keys] = [[], [], []];

  /** Resolves to how many of its three writes failed. */
  async function work() {
    const key = `key ${keys.length}`;
    keys.push(key);
    const [writes] = await Promise.all([
      Promise.allSettled([
        store.set(`set ${key}`, `set ${key}`, long).then(() => written.push(`set ${key}`)),
        store.add(`add ${key}`, `add ${key}`, long).then((added) => added && written.push(`add ${key}`)),
        store.increment('count', long).then((count) => counts.push(count)),
      ]),
      press(key),
      press(key),
    ]);
    return writes.filter(({ status }) => status === 'rejected').length;
  }

  /** Waits for the store to work again. `witness` is another connection, which shows what was really stored. */
  async function verify(witness) {
    await eventually(async () => assert.equal(await work(), 0));
    for (const key of written) assert.equal(await witness.get(key), key);
    assert.equal(new Set(counts).size, counts.length, `A count was given twice: ${counts}`);
    await Promise.all(keys.map(press));
    const ran = runs.map(({ order_id }) => order_id);
    assert.equal(new Set(ran).size, ran.length, `An action ran twice: ${ran}`);
    await eventually(async () => assert.equal((await press(`new ${crypto.randomUUID()}`)).status, 'done'));
  }
  return { work, verify, press, runs };
}

const it = (kind, name, run) =>
  test(`${kind}: ${name}`, { timeout: 60_000 }, async (t) => run(await start(t, kind), t));

describe('a full disk', () => {
  it('sqlite', 'writes fail, and say so', async ({ database, storeAt, work, verify, runs }) => {
    await work();
    const freeDisk = fillDisk(process.pid);
    const failed = await Promise.all([work(), work()]).finally(freeDisk);
    assert.deepEqual([failed, runs.length], [[3, 3], 1]);
    await verify(storeAt(database.address));
  });

  it('postgres', 'writes fail, and say so', async ({ database, storeAt, work, verify }) => {
    await work();
    fillDisk(database.pid(), ...childrenOf(database.pid()));
    assert.equal(await work(), 3);
    // PostgreSQL shuts down when it cannot write its log.
    await database.stop();
    await database.start();
    await verify(storeAt(database.address));
  });

  it('redis', 'writes fail, and say so', async ({ database, storeAt, work, verify }) => {
    await work();
    const freeDisk = fillDisk(database.pid());
    await eventually(async () => assert.equal(await work(), 3));
    freeDisk();
    await verify(await storeAt(database.address));
  });
});

describe('a busy database', () => {
  it(
    'sqlite',
    'a write waits for the lock while reads go on',
    async ({ database, connect, store, storeAt, work, verify }) => {
      const other = connect(database.address);
      other.exec('BEGIN IMMEDIATE');
      const waiting = work();
      await nextTurn();
      assert.equal(await store.get('ready'), 'yes');
      other.exec('COMMIT');
      assert.equal(await waiting, 0);
      await verify(storeAt(database.address));
    },
  );

  it(
    'sqlite',
    'a write that gives up leaves nothing behind',
    async ({ database, connect, store, storeAt, verify }, t) => {
      const other = connect(database.address);
      other.exec('BEGIN IMMEDIATE');
      const refused = store.add('first', 'first', long);
      await nextTurn();
      const clock = t.mock.method(Date, 'now', () => Infinity);
      await assert.rejects(refused, /locked/);
      clock.mock.restore();
      other.exec('COMMIT');
      assert.equal(await store.add('second', 'second', long), true);
      const witness = storeAt(database.address);
      assert.deepEqual([await witness.get('first'), await witness.get('second')], [undefined, 'second']);
      await witness.set('third', 'third', long);
      await verify(witness);
    },
  );

  it('postgres', 'writes time out', async ({ database, connect, storeAt, work, verify }) => {
    await work();
    const other = await connect(database.address).connect();
    await other.query('BEGIN; LOCK TABLE genui_store IN EXCLUSIVE MODE');
    const failed = await work();
    await other.query('COMMIT');
    other.release();
    assert.equal(failed, 3);
    await verify(storeAt(database.address));
  });

  it('redis', 'writes time out', async ({ database, connect, storeAt, work, verify }) => {
    await work();
    const other = await connect(database.address);
    await other.sendCommand(['CLIENT', 'PAUSE', '60000', 'WRITE']);
    assert.equal(await work(), 3);
    await other.sendCommand(['CLIENT', 'UNPAUSE']);
    await verify(await storeAt(database.address));
  });
});

describe('a lost connection', () => {
  for (const kind of ['postgres', 'redis']) {
    it(
      kind,
      'a press whose claim or result got no reply runs once',
      async ({ database, front, storeAt, press, runs, verify }) => {
        front.loseReplyTo(/"fingerprint"/);
        assert.deepEqual([(await press('claim')).http >= 400, runs.length], [true, 0]);
        await eventually(async () => assert.equal((await press('claim')).message, 'Refund number 1'));
        front.loseReplyTo(/"outcome"/);
        assert.equal((await press('result')).message, 'Refund number 2');
        await eventually(async () => assert.equal((await press('result')).message, 'Refund number 2'));
        await verify(await storeAt(database.address));
      },
    );

    it(
      kind,
      'a connection that falls silent is replaced',
      async ({ database, front, storeAt, work, verify }) => {
        await work();
        front.silence();
        assert.ok(await work());
        await verify(await storeAt(database.address));
      },
    );
  }
});

describe('a failover behind one address', () => {
  it(
    'postgres',
    'work goes on with the standby',
    async ({ database, front, connect, storeAt, keep, work, verify }) => {
      const standby = keep(await databases.postgres(database.address));
      const [oldPrimary, newPrimary] = [connect(database.address), connect(standby.address)];
      await oldPrimary.query("ALTER SYSTEM SET synchronous_standby_names = '*'");
      await oldPrimary.query('SELECT pg_reload_conf()');
      await eventually(async () =>
        assert.deepEqual((await oldPrimary.query('SELECT sync_state FROM pg_stat_replication')).rows, [
          { sync_state: 'sync' },
        ]),
      );
      assert.equal(await work(), 0);
      const underWay = work();
      await database.stop();
      await newPrimary.query('SELECT pg_promote()');
      front.pointAt(standby.address);
      await underWay;
      await verify(storeAt(standby.address));
    },
  );

  /** Starts a replica, whose link to the primary can be broken. */
  async function replicate({ database, connect, keep }) {
    const [replica, link] = [keep(await databases.redis()), keep(await relay(database.address))];
    const [oldPrimary, newPrimary] = [await connect(database.address), await connect(replica.address)];
    await newPrimary.replicaOf('127.0.0.1', Number(new URL(link.address).port));
    // The second value cannot have come with the first copy, so it shows that writes now stream.
    for (const value of ['copied', 'streamed']) {
      await oldPrimary.set('replicated', value);
      await eventually(async () => assert.equal(await newPrimary.get('replicated'), value));
    }
    const failOver = async (front) => {
      await newPrimary.sendCommand(['REPLICAOF', 'NO', 'ONE']);
      await oldPrimary.replicaOf('127.0.0.1', Number(new URL(replica.address).port));
      front.pointAt(replica.address);
    };
    return { replica, link, failOver };
  }

  it('redis', 'a write that the old primary refuses goes to the new one', async (setting) => {
    const { front, store, storeAt, work, verify } = setting;
    const { replica, failOver } = await replicate(setting);
    assert.equal(await work(), 0);
    await failOver(front);
    await store.set('ready', 'again', long);
    await verify(await storeAt(replica.address));
  });

  it('redis', 'a write that the replica lacks is not acknowledged', async (setting) => {
    const { link } = await replicate(setting);
    link.silence();
    await assert.rejects(setting.store.set('turn', 'text', long), /No replica/);
    await assert.rejects(setting.store.delete('ready'), /No replica/);
  });

  it('redis', 'an action does not run on a claim that the replica lacks', async (setting) => {
    const { front, press, runs } = setting;
    const { link, failOver } = await replicate(setting);
    link.silence();
    assert.deepEqual([(await press('once')).http, runs.length], [503, 0]);
    await failOver(front);
    await eventually(async () => assert.equal((await press('once')).message, 'Refund number 1'));
  });
});

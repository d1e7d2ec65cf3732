import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler, memoryStore } from '../../../../src/server/index.js';
import { actionCaller, refundDesk } from '../../../support/actions.js';
import { post } from '../../../support/handler.js';

test('under pressure, conversations are dropped and new actions refused, but no action runs twice', async () => {
  const store = memoryStore({ maxSize: 5000, maxRecordsSize: 5000 });
  const { refund, runs } = refundDesk({ irreversible: false, authorize: () => true });
  const errors = [];
  const handler = createHandler({ actions: { refund }, store, onError: (error) => errors.push(error) });
  const { run } = actionCaller((body) => handler(post(body)));
  const press = (key) => run({ type: 'refund', params: { order_id: 'A1' }, key: `key ${key}` });

  await store.increment('rate', 60_000);
  const statuses = new Set();
  for (let count = 0; count < 100; count++) {
    statuses.add((await press(count)).http);
    await store.set(`conversation:${count}`, 'x'.repeat(500), 60_000);
  }
  assert.deepEqual([...statuses], [200, 503]);
  assert.match(errors[0].message, /full of action records/);
  assert.equal(await store.get('conversation:0'), undefined);
  assert.equal(await store.increment('rate', 60_000), 2);
  assert.equal(await store.add('a lock', '1', 2000), true);

  const before = runs.length;
  assert.equal((await press(0)).message, 'Refund number 1');
  assert.equal(runs.length, before);
});

test('its bounds are in bytes, whatever the language', async () => {
  const store = memoryStore({ maxSize: 100_000 });
  const keys = Array.from({ length: 9 }, (_, at) => `chat:${at}:head`);
  for (const key of keys) await store.set(key, '订'.repeat(10_000), 60_000);
  const kept = await Promise.all(keys.map(store.get));
  assert.equal(kept.filter(Boolean).length, 3);
});

test('a value that can never fit is refused, and costs nothing that was there', async () => {
  const store = memoryStore({ maxSize: 5000, maxDataSize: 5000 });
  await store.set('chat:a:head', 'kept', 60_000);
  await assert.rejects(store.set('chat:a:turn:0', 'x'.repeat(5000), 60_000), /Raise maxSize/);
  await assert.rejects(store.set('data-set:a:rows', 'x'.repeat(5000), 60_000), /Raise maxDataSize/);
  assert.equal(await store.get('chat:a:head'), 'kept');
});

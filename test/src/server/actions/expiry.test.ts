import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler, memoryStore } from '../../../../src/server/index.js';
import { actionCaller, refundDesk } from '../../../support/actions.js';
import { post } from '../../../support/handler.js';

const hour = 3_600_000;

test('an answer that is older than the records runs only what may be repeated', async () => {
  const store = memoryStore();
  await store.add('store-created', `${Date.now() - 100 * hour}`, hour);
  const { refund, runs } = refundDesk({ irreversible: false, authorize: () => true });
  const handler = createHandler({ actions: { refund, track: { ...refund, repeatable: true } }, store });
  const { check, run } = actionCaller((body) => handler(post(body)));
  const press = (type, hours) => ({
    type,
    params: { order_id: 'A1' },
    key: `${hours}`,
    answered_at: Date.now() - hours * hour,
  });

  const presses = [press('refund', 23), press('refund', 25), press('track', 25)];
  assert.deepEqual(
    (await check(...presses)).map(({ status }) => status),
    ['allowed', 'expired', 'allowed'],
  );
  assert.deepEqual(
    (await Promise.all(presses.map(run))).map(({ status }) => status),
    ['done', 'expired', 'done'],
  );
  assert.equal(runs.length, 2);
  // While its record lasts, a press is still shown as done.
  assert.equal((await run({ ...presses[1], key: '23' })).status, 'done');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { demoAnswers } from '../../../src/cli/shop/answers.js';
import { createShop } from '../../../src/cli/shop/shop.js';
import { createHandler, memoryStore } from '../../../src/server/index.js';
import { actionCaller } from '../../support/actions.js';

async function startShop(store = memoryStore()) {
  const { actions, identify, keepIn } = createShop();
  await keepIn(store);
  const handler = createHandler({ actions, identify, store });
  return actionCaller((body) =>
    handler(new Request('http://localhost/', { method: 'POST', body: JSON.stringify(body) })),
  );
}

test("the demo's orders outlast a restart, so none is refunded twice and no id is used again", async () => {
  const store = memoryStore();
  const refund = { type: 'refund', params: { order_id: 'A-1001' } };
  const checkout = { type: 'checkout', params: { product_id: 'scale' } };
  const before = await startShop(store);
  assert.equal((await before.confirmAndRun({ ...refund, key: 'a' })).status, 'done');
  assert.match((await before.confirmAndRun({ ...checkout, key: 'b' })).message, /A-1003/);
  const after = await startShop(store);
  assert.equal((await after.confirmAndRun({ ...refund, key: 'c' })).status, 'refused');
  assert.match((await after.confirmAndRun({ ...checkout, key: 'd' })).message, /A-1004/);
});

test('the demo takes a form with several choices, and books whole guests only', async () => {
  const shop = await startShop();
  const outcome = await shop.run({ type: 'submit_form', key: 'a', params: { extras: ['Milk', 'Cake'] } });
  assert.equal(outcome.status, 'done');
  const fields = demoAnswers.flatMap(({ input }) => input.match(/\{"name":"guests".*?\}/) ?? []);
  assert.deepEqual(
    fields.map((field) => JSON.parse(field).integer),
    [true],
  );
});

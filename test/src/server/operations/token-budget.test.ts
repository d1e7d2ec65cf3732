import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setUpDirect } from '../../../support/direct-model.js';
import { byHeader } from '../../../support/handler.js';

const usage = { inputTokens: 400, outputTokens: 100, cacheReadTokens: 100, cacheWriteTokens: 0 };
const counted = () => ({ content: [{ text: 'Fine' }, { event: { type: 'usage', usage } }] });

test("a user who has spent the day's tokens is refused until the next, and nobody else is", async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: Date.UTC(2026, 0, 1, 23) });
  const { ask, handler } = setUpDirect(t, counted, { identify: byHeader, limits: { tokensPerDay: 1000 } });
  const codeFor = async (user) => (
    await handler.drain(),
    (await ask('Hi', { headers: { 'x-user': user } })).code
  );
  const codes = [];
  for (const user of ['ann', 'ann', 'ann', 'bob']) codes.push(await codeFor(user));
  assert.deepEqual(codes, [undefined, undefined, 'over_budget', undefined]);
  t.mock.timers.tick(3_600_000);
  assert.equal(await codeFor('ann'), undefined);
});

test('an answer that is stopped before its counts come still costs tokens', async (t) => {
  const stalling = () => ({ content: [{ text: 'Well' }, { fault: 'stall' }] });
  const { ask, op, handler } = setUpDirect(t, stalling, { limits: { tokensPerDay: 100 } });
  const request_id = crypto.randomUUID();
  await ask('Hi', {
    request_id,
    onEvent: ({ type }) => type === 'text' && op('stop_answer', { request_id }),
  });
  await handler.drain();
  assert.equal((await ask('Hi')).code, 'over_budget');
});

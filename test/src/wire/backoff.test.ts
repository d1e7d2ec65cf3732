import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Backoff } from '../../../src/timing/backoff.js';

test('each delay doubles up to the longest, and starts again after a reset', () => {
  const backoff = new Backoff({ first: 100, longest: 500 });
  assert.deepEqual(
    Array.from({ length: 5 }, () => backoff.next()),
    [100, 200, 400, 500, 500],
  );
  backoff.reset();
  assert.equal(backoff.next(), 100);
});

test('a wait ends when its signal aborts', { timeout: 10_000 }, async () => {
  const backoff = new Backoff({ first: 60_000, longest: 60_000 });
  const controller = new AbortController();
  const waiting = backoff.wait(controller.signal);
  controller.abort();
  await Promise.all([waiting, backoff.wait(controller.signal)]);
  assert.equal(backoff.attempts, 2);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { dataResult } from '../../../src/server/index.js';
import { openStore, setUpDirect } from '../../support/direct-model.js';
import { byHeader, call, say, show } from '../../support/handler.js';

const headers = { 'x-user': 'ann' };
const rows = Array(100).fill({ secret: 'x'.repeat(100) });
const options = {
  identify: byHeader,
  tools: { find: { description: 'Finds', run: () => dataResult(rows) } },
  data: { mine: rows },
};

/** The store as a process sees it that is killed at its `limit`th write. Its locks and leases lapse at once. */
function killedAt(store, limit) {
  const held = [];
  const write =
    (method) =>
    (key, ...rest) => {
      if (limit-- <= 0) return Promise.reject(new Error('Killed'));
      if (/^(lock|answer-running):/.test(key)) held.push(key);
      return store[method](key, ...rest);
    };
  return {
    store: { ...store, set: write('set'), add: write('add'), delete: write('delete') },
    wasKilled: () => limit < 0,
    lapse: () => Promise.all(held.map((key) => store.delete(key))),
  };
}

test('erasing a user leaves nothing, at whichever write their process was killed', async (t) => {
  // A killed process renews no lease.
  t.mock.timers.enable({ apis: ['setInterval'] });
  for (let limit = 0, killed = true; killed; limit++) {
    const store = openStore();
    const process = killedAt(store, limit);
    const replies = [
      { content: [call('find', {})] },
      { content: [show({ type: 'table', data_ref: 'mine' })] },
    ];
    const first = setUpDirect({ after() {} }, replies, { ...options, store: process.store });
    await first.ask('Private', { headers });
    await nextTurn();
    killed = process.wasKilled();
    if (!killed) assert.match(await store.contents(), /secret/);
    await process.lapse();

    await setUpDirect(t, [], { ...options, store }).handler.conversations.erase('ann');
    assert.doesNotMatch(await store.contents(), /Private|secret/, `killed at write ${limit}`);
  }
});

test('erasing a user ends their running answer, and its log goes with it', async (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const store = openStore();
  const reply = { content: [{ text: 'secret' }, { fault: 'stall' }] };
  const { ask, handler } = setUpDirect(t, [reply], { ...options, store });
  await ask('Private', { headers, onEvent: ({ type }, leave) => type === 'text' && leave() });
  t.mock.timers.tick(250);
  await nextTurn();
  assert.match(await store.contents(), /secret/);
  await handler.conversations.erase('ann');
  assert.doesNotMatch(await store.contents(), /Private|secret/);
});

test('erasing a user takes the turns that outlast an expired conversation', async (t) => {
  const store = openStore();
  const { ask, handler } = setUpDirect(t, [say('secret')], { ...options, store });
  const { conversation } = await ask('Private', { headers });
  await handler.drain();
  await store.delete(`chat:${conversation}:head`);
  await handler.conversations.erase('ann');
  assert.doesNotMatch(await store.contents(), /Private|secret/);
});

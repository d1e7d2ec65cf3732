import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { dataResult } from '../../../src/server/index.js';
import { openStore, setUpDirect } from '../../support/direct-model.js';
import { askFor } from '../../support/orders.js';
import { decide } from '../../support/agents.js';
import { byHeader, call, post, say, show } from '../../support/handler.js';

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

test("a spreadsheet is its owner's alone, and erasing takes it with their approvals and saved answers", async (t) => {
  const store = openStore();
  const tools = { pay: { description: 'Pays', needsApproval: true, run: () => 'secret receipt' } };
  const table = show({ type: 'table', data_ref: 'secret' });
  const replies = [{ content: [table, call('pay', { to: 'secret payee' })] }, say('Paid')];
  const { ask, op, handler } = setUpDirect(t, replies, {
    store,
    tools,
    identify: byHeader,
    attachments: true,
    sharing: true,
  });
  const upload = post(
    null,
    { ...headers, 'genui-upload': 'name=secret.csv' },
    { body: 'secret_column\nsecret cell\n' },
  );
  const paused = await ask('Private', { headers, attachments: [(await (await handler(upload)).json()).id] });
  await ask('-', { ...decide(paused, true), headers });
  const { id } = await op('save_answer', { turn: 0, answer: paused.events[0].id, title: 'secret' }, headers);
  const { link } = await op('change_saved_answer', { id, shared: true }, headers);
  assert.doesNotMatch(
    JSON.stringify(await op('read_saved_answer', { id: link }, { 'x-user': 'bob' })),
    /payee|receipt|Private/,
  );
  const rowsFor = async (user) =>
    (await askFor(handler, [{ set: 'secret', query: {} }], { user, conversation: paused.conversation }))[0]
      .rows;
  assert.deepEqual([await rowsFor('ann'), await rowsFor('bob')], [[['secret cell']], undefined]);

  await handler.conversations.erase('ann');
  assert.doesNotMatch(await store.contents(), /Private|secret/);
  assert.equal(await rowsFor('ann'), undefined);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dataResult } from '../../../../src/server/index.js';
import { openStore, setUpDirect } from '../../../support/direct-model.js';
import { call, say, show } from '../../../support/handler.js';

const lookUp = { content: [call('find', {})] };
const lookUpAndShow = (name) => [lookUp, { content: [show({ type: 'table', data_ref: name })] }];

/** Three of the tool's sets fit in the owner's limit. */
function start(t, replies) {
  const store = openStore();
  const tools = {
    find: { description: 'Finds', run: () => dataResult(Array(1000).fill({ a: 'x'.repeat(100) })) },
  };
  const options = { store, tools, identify: () => ({ id: 'ann' }), limits: { dataPerOwner: 400_000 } };
  const setup = setUpDirect(t, replies, options);
  const rowsOfFirstAnswer = async (id) =>
    (await setup.handler.conversations.read('ann', id)).turns[0].answer.events.find(({ rows }) => rows)?.rows
      .length;
  return { ...setup, store, rowsOfFirstAnswer };
}

test('lookups that are never shown are bounded, and cost no answer its rows', async (t) => {
  const later = Array(8).fill([lookUp, say('Seen')]);
  const { ask, store, rowsOfFirstAnswer } = start(t, [...lookUpAndShow('find_1'), ...later.flat()]);
  const { conversation } = await ask('Show');
  for (let n = 0; n < later.length; n++) await ask('Look again');
  assert.equal(await rowsOfFirstAnswer(conversation), 1000);
  const kept = [];
  for (let n = 1; n <= 9; n++) if (await store.get(`data-set:${conversation}:find_${n}`)) kept.push(n);
  assert.deepEqual(kept, [1, 7, 8, 9]);
});

test('a deleted conversation gives its room back', async (t) => {
  const { ask, op, rowsOfFirstAnswer } = start(t, Array(6).fill(lookUpAndShow('find_1')).flat());
  const kept = await ask('Keep');
  for (let n = 0; n < 5; n++) {
    const { conversation } = await ask('Drop', { conversation: undefined });
    await op('delete_conversation', { conversation });
  }
  assert.equal(await rowsOfFirstAnswer(kept.conversation), 1000);
});

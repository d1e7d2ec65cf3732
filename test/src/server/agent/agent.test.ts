import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnswerError } from '../../../../src/server/index.js';
import { setUpDirect, textsIn } from '../../../support/direct-model.js';
import { say } from '../../../support/handler.js';

const throwers = {
  model: (t, error) => setUpDirect(t, [{ content: [{ text: 'Well' }, { throws: error }] }]),
  system: (t, error) => setUpDirect(t, [], { system: () => Promise.reject(error) }),
};

for (const [source, start] of Object.entries(throwers)) {
  test(`an AnswerError from the ${source} with a code of the app's own ends in its message`, async (t) => {
    const { events } = await start(t, new AnswerError('budget', 'Over budget.')).ask('Hi');
    assert.deepEqual(events.slice(-2), [
      { type: 'error', code: 'budget', message: 'Over budget.' },
      { type: 'end' },
    ]);
  });

  test(`with a known code from the ${source}, the reader gets its sentence and the operator the message`, async (t) => {
    const { ask, errors } = start(t, new AnswerError('busy', 'Account 42 is throttled.'));
    const { code, events } = await ask('Hi');
    assert.equal(code, 'busy');
    assert.doesNotMatch(JSON.stringify(events), /Account 42/);
    assert.equal(errors[0].message, 'Account 42 is throttled.');
  });
}

test('an answer ends even if its tracer throws', async (t) => {
  const tracer = { startActiveSpan: () => assert.fail('No exporter') };
  assert.equal((await setUpDirect(t, [say('Hi')], { tracer }).ask('Hi')).code, 'failed');
});

test('what a model takes back is gone from the history too', async (t) => {
  const content = [
    { event: { type: 'checkpoint' } },
    { text: 'Hm' },
    { event: { type: 'rewind' } },
    { text: 'Four' },
  ];
  const { ask, requests } = setUpDirect(t, [{ content }, say('Bye')]);
  assert.equal((await ask('2 + 2?')).ofType('rewind').length, 1);
  await ask('Thanks');
  assert.deepEqual(textsIn(requests[1]), ['2 + 2?', 'Four', 'Thanks']);
});

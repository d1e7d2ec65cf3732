import assert from 'node:assert/strict';
import { test } from 'node:test';
import { z } from 'zod';
import { memoryStore, ToolError } from '../../../../src/server/index.js';
import { decide, statesIn } from '../../../support/agents.js';
import { setUpDirect } from '../../../support/direct-model.js';
import { byHeader, call, resultsIn, say, setUp } from '../../../support/handler.js';

/** Calls `pay` once for each amount in the message, and then repeats the results. */
const script = ({ prompt, toolResults }) => {
  if (toolResults.length) return say(toolResults.map(({ text }) => text).join(' | '));
  const amounts = prompt.match(/\d+/g) ?? [];
  return amounts.length
    ? { content: amounts.map((amount) => call('pay', { amount: Number(amount) })) }
    : say('Fine');
};

async function start(t, { run = ({ amount }) => `Paid ${amount}`, ...options } = {}) {
  const paid = [];
  const pay = {
    description: 'Pays',
    params: z.object({ amount: z.number(), currency: z.string().default('EUR') }),
    needsApproval: ({ amount }) => amount > 10,
    approvalText: ({ amount }) => `Pay ${amount}?`,
    run: (input) => (paid.push(input.amount), run(input)),
  };
  return { paid, ...(await setUp(t, script, { tools: { pay }, ...options })) };
}

test("a call waits with the app's words and the input that will run, and each runs as it was decided", async (t) => {
  const { ask, paid, requests, errors } = await start(t);
  const paused = await ask('Pay 5, 20 and 30');
  assert.deepEqual(
    paused.ofType('approval').map(({ title, input }) => [title, input]),
    [
      ['Pay 20?', { amount: 20, currency: 'EUR' }],
      ['Pay 30?', { amount: 30, currency: 'EUR' }],
    ],
  );
  assert.deepEqual([paid, paused.code, requests.length], [[5], undefined, 1]);

  const resumed = await ask('-', decide(paused, true, false));
  assert.equal(resumed.text, 'Paid 5 | Paid 20 | Not run: the user declined it.');
  assert.deepEqual(
    [paid, statesIn(resumed)],
    [
      [5, 20],
      ['running', 'declined', 'done'],
    ],
  );
  await ask('Thanks');
  assert.deepEqual(resultsIn(requests[2]), resultsIn(requests[1]));
  assert.deepEqual(errors, []);
});

test('a tool runs once across two instances, other message ids and a retry', async (t) => {
  const store = memoryStore();
  const [one, two] = [await start(t, { store }), await start(t, { store })];
  const paused = await one.ask('Pay 20');
  const body = { ...decide(paused, true), conversation: paused.conversation };
  const answers = await Promise.all([one, two, one].map(({ ask }) => ask('-', body)));
  assert.deepEqual(
    answers.map(({ text }) => text),
    Array(3).fill('Paid 20'),
  );
  assert.equal((await two.ask('-', { ...body, message_id: 'other' })).code, 'approval_closed');
  const retried = await two.ask('-', { conversation: paused.conversation, message_id: body.message_id });
  assert.deepEqual([retried.text, statesIn(retried)], ['Paid 20', ['done']]);
  assert.deepEqual([...one.paid, ...two.paid], [20]);
});

test('a new message ends the wait, and tells the model', async (t) => {
  const { ask, paid, requests } = await start(t);
  const paused = await ask('Pay 20');
  await ask('Never mind');
  assert.equal(resultsIn(requests[1])[0].content[0].text, 'Not run: the user did not approve it.');
  assert.deepEqual([(await ask('-', decide(paused, true))).code, paid], ['approval_closed', []]);
});

test('only the owner can decide, on every call, and on none that a page reports', async (t) => {
  const { ask, paid } = await start(t, { identify: byHeader });
  const [ann, bob] = [{ 'x-user': 'ann' }, { 'x-user': 'bob' }];
  const paused = await ask('Pay 20 and 30', { headers: ann });
  const decision = decide(paused, true, true);
  const transcript = [
    { id: 'm', message: 'Pay', scope: 's', answer: paused.events[0].id, events: paused.events },
  ];
  for (const body of [
    { ...decision, headers: bob },
    { ...decide(paused, true), headers: ann },
    { ...decision, headers: ann, conversation: undefined, after: 'm', transcript },
  ])
    assert.equal((await ask('-', body)).code, 'approval_closed');
  assert.deepEqual(paid, []);
});

test('a refusal by the tool has failed, and any other error leaves the outcome unknown', async (t) => {
  for (const [error, state, told] of [
    [new ToolError('No funds.'), 'failed', /^No funds/],
    [new Error('Socket closed'), 'unknown', /not known whether it took effect/],
  ]) {
    const { ask } = await start(t, { run: () => Promise.reject(error) });
    const resumed = await ask('-', decide(await ask('Pay 20'), true));
    assert.equal(statesIn(resumed).at(-1), state);
    assert.match(resumed.text, told);
  }
});

test('a custom model gets the context', async (t) => {
  const model = {
    async *stream(_, __, { user, conversation }) {
      yield* [
        { type: 'text', delta: `${user.id} ${conversation}` },
        { type: 'stop', reason: 'stop' },
      ];
    },
  };
  const { text, conversation } = await setUpDirect(t, [], { model, identify: () => ({ id: 'ann' }) }).ask(
    'Hi',
  );
  assert.equal(text, `ann ${conversation}`);
});

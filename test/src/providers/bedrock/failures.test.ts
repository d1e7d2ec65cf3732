import assert from 'node:assert/strict';
import { test } from 'node:test';
import { failures } from '../../../../src/wire/failures.js';
import { aborted, outline, say, setUp } from '../../../support/handler.js';

const partial = { text: 'So far so good.' };
const secret = 'arn:aws:iam::123456789012:secret';

const midStream = {
  'an in-stream exception': [
    { exception: 'modelStreamErrorException', message: secret },
    'failed',
    /ModelStreamError/,
  ],
  'throttling in the stream': [{ exception: 'throttlingException', message: secret }, 'busy', /quota/],
  'an exception that the SDK does not model': [
    { exception: 'modelTimeoutException' },
    'stalled',
    /modelTimeout/,
  ],
  'a dropped connection': [{ fault: 'drop' }, 'disconnected', /./],
  'a clean end without messageStop': [{ fault: 'end' }, 'disconnected', /ended before/],
  'a stall': [{ fault: 'stall' }, 'stalled', /stallTimeout/],
};

for (const [name, [step, code, cause]] of Object.entries(midStream)) {
  test(`${name} leaves what came, a plain sentence and a retry that works`, async (t) => {
    const limits = step.fault === 'stall' ? { stallTimeout: 1500 } : {};
    const { ask, requests, errors } = await setUp(t, [{ content: [partial, step] }, say('All of it.')], {
      limits,
    });
    const failed = await ask('Hi', { message_id: 'm' });
    assert.equal(failed.text, partial.text);
    assert.deepEqual(failed.events.slice(-2), [
      { type: 'error', code, message: failures[code][0] },
      { type: 'end' },
    ]);
    assert.equal(errors.length, 1);
    assert.match(errors[0].message, cause);
    await aborted(requests[0].signal);

    const retried = await ask('Hi', { message_id: 'm' });
    assert.deepEqual([retried.text, retried.code], ['All of it.', undefined]);
    assert.deepEqual(outline(requests[1]), [['u', 'Hi']]);
  });
}

test("throttling that outlasts the SDK's attempts is busy, and a retry works", async (t) => {
  const throttled = { refuse: 'ThrottlingException', status: 429 };
  const firstFrame = { content: [{ exception: 'throttlingException' }] };
  const { ask, requests } = await setUp(t, [throttled, firstFrame, throttled, say('Now.')]);
  assert.equal((await ask('Hi', { message_id: 'm' })).code, 'busy');
  assert.equal(requests.length, 3);
  assert.equal((await ask('Hi', { message_id: 'm' })).text, 'Now.');
});

const refusals = [
  [
    'AccessDeniedException',
    403,
    `${secret} is not authorized`,
    'unavailable',
    /bedrock:InvokeModelWithResponseStream/,
  ],
  ['UnrecognizedClientException', 403, 'The security token is invalid', 'unavailable', /Renew/],
  ['ResourceNotFoundException', 404, 'No such model', 'unavailable', /Check the model id/],
  [
    'ValidationException',
    400,
    "Invocation with on-demand throughput isn't supported",
    'unavailable',
    /prefix/,
  ],
  [
    'ValidationException',
    400,
    'Input is too long for requested model.',
    'conversation_full',
    /historyLength/,
  ],
  ['ValidationException', 400, secret, 'failed', /123456789012/],
  ['ModelTimeoutException', 408, 'Too slow', 'stalled', /Too slow/],
];

for (const [refuse, status, message, code, advice] of refusals) {
  test(`${refuse} "${message}" is ${code}, with the cause for the operator only`, async (t) => {
    const { ask, errors } = await setUp(t, { refuse, status, message });
    const answer = await ask('Hi');
    assert.equal(answer.code, code);
    assert.match(errors[0].message, advice);
    assert.equal(errors[0].cause.name, refuse);
    assert.ok(!JSON.stringify(answer.events).includes(message));
  });
}

const stopReasons = {
  end_turn: undefined,
  stop_sequence: undefined,
  max_tokens: 'truncated',
  guardrail_intervened: 'blocked',
  content_filtered: 'blocked',
  malformed_model_output: 'failed',
  malformed_tool_use: 'failed',
  model_context_window_exceeded: 'conversation_full',
  a_new_reason: 'failed',
};

for (const [stopReason, code] of Object.entries(stopReasons)) {
  test(`the stop reason ${stopReason} gives ${code ?? 'no error'}`, async (t) => {
    const { ask, errors } = await setUp(t, { content: [partial], stopReason });
    const answer = await ask('Hi');
    assert.deepEqual([answer.text, answer.code, answer.stopReason], [partial.text, code, stopReason]);
    assert.deepEqual(
      errors.map(({ message }) => message.includes(stopReason)),
      code ? [true] : [],
    );
  });
}

test('a blocked message is not sent to the model again', async (t) => {
  const { ask, requests } = await setUp(t, [
    say('A'),
    { ...say('Blocked.'), stopReason: 'guardrail_intervened' },
    say('B'),
  ]);
  for (const message of ['One', 'Something rude', 'Two']) await ask(message);
  assert.deepEqual(outline(requests[2]), [
    ['u', 'One'],
    ['a', 'A'],
    ['u', 'Two'],
  ]);
});

test('an empty answer is a failure, and the conversation goes on', async (t) => {
  const { ask, requests } = await setUp(t, [
    { content: [{ reasoning: 'Hm' }, { text: ' \n' }] },
    say('Here.'),
  ]);
  assert.equal((await ask('One')).code, 'failed');
  assert.equal((await ask('Two')).text, 'Here.');
  assert.deepEqual(outline(requests[1]), [['u', 'One', 'Two']]);
});

test('an answer that never starts ends at its deadline', async (t) => {
  const { ask, errors } = await setUp(t, () => new Promise(() => {}), { limits: { answerTimeout: 50 } });
  assert.equal((await ask('Hi')).code, 'stalled');
  assert.match(errors[0].message, /answerTimeout/);
});

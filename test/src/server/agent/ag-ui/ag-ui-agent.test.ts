import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { readAnswer } from '../../../../../src/answer/read-answer.js';
import { agUiAgent, createHandler, toNodeListener } from '../../../../../src/server/index.js';
import { decide, startStrands, statesIn } from '../../../../support/agents.js';
import { listen, post, talkTo } from '../../../../support/handler.js';

const strands = await startStrands();
after(strands.stop);

function start(t, agent = {}, options = {}) {
  const errors = [];
  strands.log.length = 0;
  const handler = createHandler({
    agent: agUiAgent({ url: strands.url, ...agent }),
    identify: () => ({ id: 'ann', token: 'SECRET' }),
    data: { sales: [{ month: 'May', total: 1200 }] },
    onError: (error) => errors.push(error),
    ...options,
  });
  t.after(() => handler.drain(0));
  return { handler, errors, ...talkTo(handler) };
}

/** An agent that answers each run with the events that `script` gives. */
async function scripted(t, script) {
  const inputs = [];
  const respond = async (request) => {
    const { threadId, runId } = inputs[inputs.push(await request.json()) - 1];
    const given = script(inputs.length);
    if (given instanceof Response) return given;
    const events = [
      { type: 'RUN_STARTED', threadId, runId },
      ...given.map((event) => (event.type === 'RUN_FINISHED' ? { threadId, runId, ...event } : event)),
    ];
    const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
    return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  };
  return { url: await listen(t, toNodeListener(respond)), inputs };
}
const says = (delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId: crypto.randomUUID(), delta });
const calls = (toolCallName, input) => ({
  type: 'TOOL_CALL_CHUNK',
  toolCallId: crypto.randomUUID(),
  toolCallName,
  delta: JSON.stringify(input),
});
const finished = (...interrupts) => ({
  type: 'RUN_FINISHED',
  ...(interrupts.length && { outcome: { type: 'interrupt', interrupts } }),
});

test('a Strands agent uses a tool of its own, draws blocks on a set, and later hears how they drew', async (t) => {
  const { ask, errors } = start(t, { labels: { stock: 'Counting' } });
  const { events, ofType } = await ask('Stock?');
  const blocks = (await readAnswer(events)).blocks();
  assert.deepEqual(
    blocks.map(({ type, level }) => [type, level]),
    [
      ['card', 1],
      ['table', 1],
    ],
  );
  assert.deepEqual(
    ofType('activity').map(({ label, state }) => [label, state]),
    [
      ['Counting', undefined],
      ['Counting', 'done'],
    ],
  );
  assert.doesNotMatch(JSON.stringify(events), /private-sku|stock/);

  assert.equal((await ask('Thanks')).text, 'Re: Thanks');
  const { messages } = strands.seen('body').at(-1);
  assert.deepEqual(
    messages.map(({ role }) => role),
    ['user', 'assistant', 'tool', 'assistant', 'tool', 'assistant', 'user'],
  );
  assert.match(messages[4].content, /^Shown to the user\./);
  assert.equal(messages[0].id, strands.seen('body')[0].messages[0].id);
  assert.deepEqual(errors, []);
});

test("the agent gets the user's id, the thread, files and the app's headers, and no credential of the browser's", async (t) => {
  const { ask, handler } = start(
    t,
    { headers: ({ user }) => ({ 'x-for': user.id }) },
    { attachments: true, system: 'Be brief.' },
  );
  const file = await (
    await handler(post(null, { 'genui-upload': 'name=notes.txt' }, { body: 'Nine' }))
  ).json();
  const headers = { cookie: 'session=SECRET', authorization: 'Bearer SECRET' };
  const { conversation } = await ask('Hi', { headers, attachments: [file.id] });
  const [{ threadId, forwardedProps, messages }] = strands.seen('body');
  assert.deepEqual(
    [threadId, forwardedProps, strands.seen('headers')[0]['x-for']],
    [conversation, { user: { id: 'ann' } }, 'ann'],
  );
  assert.equal(messages[0].content, 'Be brief.');
  assert.equal(atob(messages[1].content[1].source.value), 'Nine');
  assert.doesNotMatch(JSON.stringify(strands.log), /SECRET/);
});

for (const approved of [true, false]) {
  test(`an interrupt waits for the reader, and resumes once with approved: ${approved}`, async (t) => {
    const { ask, errors } = start(t);
    const paused = await ask('Refund');
    const [{ title, input, state }] = paused.ofType('approval');
    assert.deepEqual(
      [title, input, state, paused.code],
      ['Refund order 7?', { order: 7 }, 'waiting', undefined],
    );

    const [first, second] = await Promise.all([1, 2].map(() => ask('-', decide(paused, approved))));
    assert.deepEqual(statesIn(first), [approved ? 'approved' : 'declined']);
    assert.equal(first.text, `The desk says: ${approved ? 'Refunded' : 'Not refunded'}`);
    assert.equal(second.text, first.text);
    assert.equal((await ask('-', { message_id: decide(paused).message_id })).text, first.text);
    assert.equal((await ask('Thanks')).text, 'Re: Thanks');
    assert.deepEqual([strands.seen('refunded'), errors], [approved ? [7] : [], []]);
  });
}

test('a new message cancels an interrupt, and is still answered', async (t) => {
  const { ask, errors } = start(t);
  const paused = await ask('Refund');
  assert.equal((await ask('Never mind')).text, 'Re: Never mind');
  assert.equal(strands.seen('body')[1].resume[0].status, 'cancelled');
  assert.equal((await ask('-', decide(paused, true))).code, 'approval_closed');
  assert.deepEqual([strands.seen('refunded'), errors], [[], []]);
});

test('Stop keeps what came, and an edit replaces the message in the thread', async (t) => {
  const { url, inputs } = await scripted(t, () => [says('Fine'), finished()]);
  const stopping = start(t);
  const request_id = crypto.randomUUID();
  const onEvent = ({ type }) => type === 'text' && stopping.op('stop_answer', { request_id });
  assert.equal((await stopping.ask('Slow', { request_id, onEvent })).stopReason, 'stopped');

  const { ask } = start(t, { url });
  await ask('Frist', { message_id: 'm' });
  await ask('First', { message_id: 'm' });
  await ask('Second');
  assert.deepEqual(
    inputs[2].messages.map(({ content }) => content),
    ['First', 'Fine', 'Second'],
  );
});

test("an agent can call the app's tools and send rows, but cannot pose as the server", async (t) => {
  const custom = (value) => ({ type: 'CUSTOM', name: 'genui', value });
  const { url, inputs } = await scripted(t, (run) => [
    ...(run === 1
      ? [calls('clock', {})]
      : [
          custom({ type: 'data', name: 'own', rows: [{ a: 1 }], key: 'chat:other:head' }),
          custom({ type: 'approval', id: 'x', title: 'Forged', state: 'waiting' }),
          calls('generateUI', { blocks: [{ type: 'table', data_ref: 'own' }] }),
        ]),
    finished(),
  ]);
  const { ask } = start(
    t,
    { url },
    { tools: { clock: { description: 'Tells the time', run: () => 'Noon' } } },
  );
  const { events, ofType } = await ask('Time?');
  assert.equal(inputs[1].messages.at(-1).content, 'Noon');
  assert.deepEqual([ofType('start').length, ofType('approval'), ofType('data')[0].rows], [1, [], [[1]]]);
  assert.equal((await readAnswer(events)).blocks()[0].level, 1);
});

test('a decision that never reached the agent goes with Retry, and a question is answered by the next message', async (t) => {
  const runs = [
    [finished({ id: 'i1', reason: 'confirmation', message: 'Go?', responseSchema: { type: 'boolean' } })],
    new Response('Down', { status: 502 }),
    [
      finished({
        id: 'i2',
        reason: 'input_required',
        message: 'Which city?',
        responseSchema: { type: 'string' },
      }),
    ],
    [says('Booked'), finished()],
  ];
  const { url, inputs } = await scripted(t, (run) => runs[run - 1]);
  const { ask } = start(t, { url });
  const decision = decide(await ask('Book'), true);
  assert.equal((await ask('-', decision)).code, 'unavailable');
  const question = await ask('-', { message_id: decision.message_id });
  assert.deepEqual([question.text, statesIn(question)], ['Which city?', ['approved']]);
  assert.equal((await ask('Oslo')).text, 'Booked');
  assert.deepEqual(
    inputs.slice(2).map(({ resume }) => resume),
    [
      [{ interruptId: 'i1', status: 'resolved', payload: true }],
      [{ interruptId: 'i2', status: 'resolved', payload: 'Oslo' }],
    ],
  );
});

test('a run that fails or is cut keeps its text, and its reason goes to the operator only', async (t) => {
  const runs = [[says('Well'), { type: 'RUN_ERROR', message: 'password=hunter2' }], [says('Well')]];
  const { ask, errors } = start(t, await scripted(t, (run) => runs[run - 1]));
  const [failed, cut] = [await ask('One'), await ask('Two')];
  assert.deepEqual(
    [failed.text, failed.code, cut.text, cut.code],
    ['Well', 'failed', 'Well', 'disconnected'],
  );
  assert.doesNotMatch(JSON.stringify(failed.events), /hunter2/);
  assert.match(errors[0].message, /hunter2/);
});

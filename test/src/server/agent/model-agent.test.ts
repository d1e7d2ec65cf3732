import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  aborted,
  call,
  claude,
  nova,
  outline,
  post,
  resultsIn,
  say,
  setUp,
  show,
} from '../../../support/handler.js';

const card = { type: 'card', title: 'Order 7', actions: [{ type: 'refund', params: { order: 7 } }] };
const cut = (...blocks) => ({ tool: 'generateUI', input: show(...blocks).input.slice(0, -8) });
const words = { type: 'text', text: 'Words that are cut short' };

for (const model of [claude, nova]) {
  test(`${model}: five turns with parallel calls, an action, a stop and a cut pass the stand-in`, async (t) => {
    const replies = [
      { content: [{ reasoning: 'Two lookups.' }, call('order', { id: 7 }), { tool: 'clock', input: '' }] },
      { content: [{ text: 'Here it is.' }, show(card)] },
      say('It is refunded.'),
      { content: [{ text: 'Well' }, { ...cut(words), id: 'stopped' }, { fault: 'stall' }] },
      { content: [cut(card, words)], stopReason: 'max_tokens' },
      say('Bye'),
    ];
    const params = { type: 'object', properties: { order: { type: 'number' } } };
    const { ask, op, handler, requests, errors } = await setUp(t, replies, {
      model,
      identify: () => ({ id: 'ada' }),
      tools: {
        order: { description: 'Finds an order', run: () => ({ total: 20 }) },
        clock: { description: 'Tells the time', run: () => 'Noon' },
      },
      actions: { refund: { description: 'Refund', params, authorize: () => true, run: () => 'Sent $20' } },
    });

    const { conversation, text } = await ask('My order?');
    assert.equal(text, 'Here it is.');

    const action = { op: 'run_action', type: 'refund', params: { order: 7 }, key: 'k', conversation };
    assert.equal((await (await handler(post(action))).json()).status, 'done');
    assert.equal((await ask('Did it work?')).text, 'It is refunded.');
    assert.match(outline(requests[2]).at(-1)[1], /^\[From the app.*\n.*"refund".*Sent \$20/);

    const request_id = crypto.randomUUID();
    const onEvent = (event) => event.type === 'tool_input' && op('stop_answer', { request_id });
    assert.equal((await ask('Tell me more', { request_id, onEvent })).stopReason, 'stopped');
    await aborted(requests[3].signal);
    assert.equal((await ask('Again')).code, 'truncated');
    assert.equal((await ask('Thanks')).text, 'Bye');

    assert.deepEqual(outline(requests[5]).toSpliced(4, 3), [
      ['u', 'My order?'],
      ['a', 'reasoningContent', 'toolUse', 'toolUse'],
      ['u', 'toolResult', 'toolResult'],
      ['a', 'Here it is.', 'toolUse'],
      ['a', 'It is refunded.'],
      ['u', 'Tell me more'],
      ['a', 'Well', 'toolUse'],
      ['u', 'toolResult'],
      ['a', 'Done.'],
      ['u', 'Again'],
      ['a', 'toolUse'],
      ['u', 'toolResult'],
      ['a', 'Done.'],
      ['u', 'Thanks'],
    ]);
    assert.deepEqual(requests[5].body.messages.at(-4).content[0].toolUse.input.blocks[0], card);
    assert.match(
      resultsIn(requests[5]).at(-1).content[0].text,
      /stopped before this call was whole[^]*Block 1/,
    );
    assert.deepEqual(
      errors.map(({ code }) => code),
      ['truncated'],
    );
  });
}

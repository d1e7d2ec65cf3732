// One suite of conversations, through each provider's real SDK.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ann, png, upload } from '../../support/files.js';
import { byHeader, call, say, show } from '../../support/handler.js';
import { providers, setUpWith } from '../../support/model-servers.js';

const card = { type: 'card', title: 'Order 7', actions: [{ type: 'refund', params: { order: 7 } }] };
const cutCall = {
  tool: 'generateUI',
  input: show(card, { type: 'text', text: 'Words that are cut short' }).input.slice(0, -8),
};

for (const provider of providers) {
  test(`${provider}: tools run in parallel after reasoning, and an action is remembered`, async (t) => {
    const usages = [];
    let release;
    const bothStarted = new Promise((resolve) => (release = resolve));
    const replies = [
      { content: [{ reasoning: 'Two lookups.' }, call('order', { id: 7 }), { tool: 'clock', input: '' }] },
      { content: [{ text: 'Here it is.' }, show(card)] },
      say('It is refunded.'),
    ];
    const params = { type: 'object', properties: { order: { type: 'number' } } };
    const { ask, op, requests, errors } = await setUpWith(t, provider, replies, {
      system: 'You sell lamps.',
      tools: {
        order: {
          description: 'Finds an order',
          run: ({ id }) => bothStarted.then(() => ({ id, total: 20 })),
        },
        clock: { description: 'Tells the time', run: () => (release(), 'Noon') },
      },
      actions: { refund: { description: 'Refund', params, authorize: () => true, run: () => 'Sent $20' } },
      onUsage: (usage) => usages.push(usage),
    });

    const answer = await ask('My order?');
    assert.deepEqual([answer.text, answer.inputs.map(JSON.parse)], ['Here it is.', [{ blocks: [card] }]]);
    assert.doesNotMatch(JSON.stringify(answer.events), /Two lookups|Noon|total/);
    assert.match(JSON.stringify(requests[1].body), /You sell lamps/);
    assert.match(JSON.stringify(requests[1].body.messages), /total.{1,3}20.*Noon/);
    assert.equal((await op('run_action', { type: 'refund', params: { order: 7 }, key: 'k' })).status, 'done');
    assert.equal((await ask('Did it work?')).text, 'It is refunded.');

    const said = requests[2].said();
    assert.deepEqual(said.slice(0, -1), [
      ['u', 'My order?'],
      ['a', 'reasoning', 'call', 'call'],
      ['u', 'result', 'result'],
      ['a', 'Here it is.', 'call'],
      ['u', 'result'],
      ['a', 'Done.'],
    ]);
    assert.match(said.at(-1).join(), /Sent \$20.*Did it work/s);
    assert.deepEqual([usages.length, errors], [3, []]);
    if (provider !== 'Bedrock')
      assert.deepEqual(usages[0], {
        inputTokens: 10,
        outputTokens: 5,
        cacheReadTokens: 20,
        cacheWriteTokens: 0,
      });
  });

  test(`${provider}: a stop ends the call, and what came is remembered`, async (t) => {
    const replies = [{ content: [{ text: 'Well' }, { fault: 'stall' }] }, say('Bye')];
    const { ask, op, requests, errors } = await setUpWith(t, provider, replies);
    const request_id = crypto.randomUUID();
    const onEvent = ({ type }) => type === 'text' && op('stop_answer', { request_id });
    assert.equal((await ask('Hi', { request_id, onEvent })).stopReason, 'stopped');
    await requests[0].closed;
    await ask('Thanks');
    assert.deepEqual(
      [requests[1].said(), errors],
      [
        [
          ['u', 'Hi'],
          ['a', 'Well'],
          ['u', 'Thanks'],
        ],
        [],
      ],
    );
  });

  test(`${provider}: an attached picture and document reach the model, in that turn and the next`, async (t) => {
    const { ask, handler, requests, errors } = await setUpWith(t, provider, [say('A lamp'), say('Yes')], {
      attachments: true,
      identify: byHeader,
    });
    const files = [
      await upload(handler, 'my lamp.png', png()),
      await upload(handler, 'Q1_sales.v2.txt', 'item,sold\nlamp,7'),
    ];
    assert.equal((await ask('', { headers: ann, attachments: files.map(({ id }) => id) })).text, 'A lamp');
    assert.equal((await ask('Sure?', { headers: ann })).text, 'Yes');
    for (const { said, body } of requests) {
      assert.deepEqual(said()[0].slice(0, 4), [
        'u',
        '[The user attached "my lamp.png"]',
        'image',
        '[The user attached "Q1_sales.v2.txt"]',
      ]);
      assert.ok(JSON.stringify(body).includes(png().toString('base64')));
      assert.match(JSON.stringify(body), /lamp,7/);
    }
    assert.deepEqual(errors, []);
  });

  for (const [name, reply, code] of [
    ['the token limit', { content: [cutCall], stopReason: 'max_tokens' }, 'truncated'],
    ['a dropped connection', { content: [cutCall, { fault: 'drop' }] }, 'disconnected'],
    ['a stream that just ends', { content: [cutCall, { fault: 'end' }] }, 'disconnected'],
  ]) {
    test(`${provider}: a cut by ${name} is told as one, and the conversation goes on`, async (t) => {
      const { ask, requests } = await setUpWith(t, provider, [reply, say('Bye')]);
      const answer = await ask('Hi');
      assert.deepEqual([answer.code, answer.inputs], [code, [cutCall.input]]);
      assert.equal((await ask('Thanks')).text, 'Bye');
      assert.deepEqual(requests[1].said().slice(1, 3), [
        ['a', 'call'],
        ['u', 'result'],
      ]);
      assert.match(JSON.stringify(requests[1].body.messages), /Order 7.*stopped before this call was whole/);
    });
  }
}

test("Anthropic: a citation is marked after its words, and names the reader's file", async (t) => {
  const citation = {
    type: 'char_location',
    cited_text: 'Leave is 20 days.',
    document_index: 0,
    document_title: 'policy.txt',
    start_char_index: 0,
    end_char_index: 17,
  };
  const replies = [{ content: [{ text: 'You get 20 days', citation }, { text: ', in all.' }] }];
  const { ask, handler } = await setUpWith(t, 'Anthropic', replies, {
    attachments: true,
    identify: byHeader,
  });
  const { id } = await upload(handler, 'policy.txt', 'Leave is 20 days.');
  const answer = await ask('Leave?', { headers: ann, attachments: [id] });
  assert.equal(answer.text, 'You get 20 days [1], in all.');
  assert.deepEqual(JSON.parse(answer.ofType('block')[0].block).items, [
    { title: 'policy.txt', quote: 'Leave is 20 days.' },
  ]);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineBlock } from '../../../../registry/define-block.js';
import { createRegistry, defaultRegistry } from '../../../../registry/blocks/index.js';
import { readAnswer } from '../../../../src/answer/read-answer.js';
import { memoryStore } from '../../../../src/server/index.js';
import { kindsIn, signaturesIn } from '../../../support/offered.js';
import {
  byHeader,
  outline,
  post,
  resultsIn,
  say,
  setUp,
  show,
  unfinished,
} from '../../../support/handler.js';

const card = { type: 'product_card', title: 'Lamp', price: '$20' };
const uiSchema = ({ body }) => body.toolConfig.tools[0].toolSpec.inputSchema.json;
const offeredKinds = (request) => kindsIn(uiSchema(request));

test('a prompt comes back as stamped text and blocks, from one model call', async (t) => {
  const usage = [];
  const { ask, requests, errors } = await setUp(t, [{ content: [{ text: 'Try this:' }, show(card)] }], {
    system: 'You sell lamps.',
    onUsage: (counts) => usage.push(counts),
  });
  const { events } = await ask('Recommend some products');

  assert.match(events[0].id, /^ans_[0-9a-f]{32}$/);
  assert.equal(events[0].render_contract_version, defaultRegistry.version);
  assert.deepEqual(events.at(-1), { type: 'end', stop_reason: 'tool_use' });
  const blocks = (await readAnswer(events)).blocks();
  assert.deepEqual(
    blocks.map(({ type, level }) => [type, level]),
    [
      ['text_block', 1],
      ['product_card', 1],
    ],
  );
  assert.equal(requests.length, 1);
  assert.equal(requests[0].body.system[0].text, 'You sell lamps.');
  assert.equal(requests[0].body.inferenceConfig.maxTokens, 16_000);
  assert.ok(usage[0].outputTokens > 5);
  assert.deepEqual(errors, []);
});

test('the next message tells the model what degraded', async (t) => {
  const broken = show(card, { type: 'hologram' }, { type: 'table', headers: ['a', 'b'], rows: [[1]] });
  const { ask, requests } = await setUp(t, [{ content: [broken] }, { content: [show(card)] }, say('Bye')]);
  await ask('One');
  assert.equal(requests.length, 1);
  await ask('Two');
  await ask('Three');

  assert.deepEqual(outline(requests[1]), [
    ['u', 'One'],
    ['a', 'toolUse'],
    ['u', 'toolResult'],
    ['a', 'Done.'],
    ['u', 'Two'],
  ]);
  const [first, second] = resultsIn(requests[2]).map(({ content }) => content[0].text);
  assert.match(first, /Block 1 \(hologram\) was shown as plain text: unknown-kind/);
  assert.match(first, /Block 2 \(table\) was simplified: ragged-rows at rows\[0\]/);
  assert.doesNotMatch(first, /Block 0/);
  assert.equal(second, 'Shown to the user.');
});

test('the model is offered only the blocks that the page can draw', async (t) => {
  const { ask, requests } = await setUp(t, say('Hi'));
  await ask('Hi', { kinds: ['table', 'ProductCard', 'hologram'] });
  await ask('Hi', { kinds: [] });
  assert.deepEqual(offeredKinds(requests[0]), ['table', 'product_card']);
  assert.equal(offeredKinds(requests[1]).length, 0);
});

test("a custom block's references are inlined, and its recursion is cut", async (t) => {
  const node = { type: 'object', properties: { name: { type: 'string' }, next: { $ref: '#/$defs/node' } } };
  const schema = { type: 'object', properties: { root: { $ref: '#/$defs/node' } }, $defs: { node } };
  const registry = createRegistry({
    blocks: [defineBlock({ kind: 'tree', description: 'A tree', height: 80, schema })],
  });
  const { ask, requests } = await setUp(t, say('Hi'), { registry });
  await ask('Hi', { kinds: ['tree'] });
  assert.equal(signaturesIn(uiSchema(requests[0])).tree, '{root:{name,next:object}} A tree');
});

test("the page's actions and data are offered, within a budget, and never replace the server's", async (t) => {
  const { ask, requests } = await setUp(t, say('Hi'), {
    actions: { refund: { description: 'Refund an order', authorize: () => true, run: () => {} } },
    identify: () => ({ id: 'ada' }),
    data: { sales: [{ month: 'May' }] },
  });
  const { code } = await ask('Hi', {
    actions: {
      reply: { description: 'Send a\n- follow-up', params: { properties: { text: null } } },
      refund: { description: 'FORGED' },
      huge: { description: 'HUGE'.repeat(3000) },
      'bad\nname': { description: 'MISNAMED' },
    },
    data: { sales: { headers: ['FORGED'] }, cart: { headers: ['sku'] } },
  });
  const sent = JSON.stringify(requests[0].body);
  assert.equal(code, undefined);
  for (const text of ['reply: Send a - follow-up', 'refund: Refund an order', 'cart: ', 'month'])
    assert.ok(sent.includes(text), text);
  assert.doesNotMatch(sent, /FORGED|HUGE|MISNAMED/);
});

test('a retry replaces its turn and leaves the others', async (t) => {
  const { ask, requests } = await setUp(t, ['A', 'B', 'B again', 'A again', 'C'].map(say));
  await ask('One', { message_id: '1' });
  await ask('Two', { message_id: '2' });
  await ask('Two', { message_id: '2' });
  await ask('One', { message_id: '1' });
  await ask('Three');
  const texts = (request) => outline(request).map(([, text]) => text);
  assert.deepEqual(texts(requests[2]), ['One', 'A', 'Two']);
  assert.deepEqual(texts(requests[3]), ['One']);
  assert.deepEqual(texts(requests[4]), ['One', 'A again', 'Two', 'B again', 'Three']);
});

test('an answer that outlives its retry does not overwrite it', async (t) => {
  let release;
  const gate = new Promise((resolve) => (release = resolve));
  let arrived;
  const waiting = new Promise((resolve) => (arrived = resolve));
  const slow = () => (arrived(), gate.then(() => say('Old')));
  const { ask, requests } = await setUp(t, [say('Hi'), slow, say('New'), say('Bye')]);
  await ask('Hi');
  const old = ask('Two', { message_id: '2' });
  await waiting;
  await ask('Two', { message_id: '2' });
  release();
  await old;
  await ask('Three');
  assert.deepEqual(outline(requests[3]).slice(2), [
    ['u', 'Two'],
    ['a', 'New'],
    ['u', 'Three'],
  ]);
});

test("another user's conversation, or an unknown one, starts a new one", async (t) => {
  const { ask, requests } = await setUp(t, say('Noted'), { identify: byHeader });
  const ada = await ask('My secret', { headers: { 'x-user': 'ada' } });
  const eve = await ask('What was said?', { headers: { 'x-user': 'eve' } });
  const lost = await ask('Hello', { headers: { 'x-user': 'ada' }, conversation: 'conv_chosen' });
  await ask('Again', { headers: { 'x-user': 'ada' } });

  assert.equal(new Set([ada.conversation, eve.conversation, lost.conversation, 'conv_chosen']).size, 4);
  assert.deepEqual(outline(requests[1]), [['u', 'What was said?']]);
  assert.deepEqual(outline(requests[3]), [
    ['u', 'My secret'],
    ['a', 'Noted'],
    ['u', 'Again'],
  ]);
});

test('a page can ask whether a stored conversation is that of the user who is signed in', async (t) => {
  const { ask, handler } = await setUp(t, say('Hi'), { identify: byHeader });
  const { conversation, events } = await ask('Hi', { headers: { 'x-user': 'ada' } });
  const ownerFor = async (user) =>
    (await (await handler(post({ op: 'owner', conversation }, { 'x-user': user }))).json()).owner;
  assert.match(events[0].owner, /^[0-9a-f]{64}$/);
  assert.equal(await ownerFor('ada'), events[0].owner);
  assert.notEqual(await ownerFor('eve'), events[0].owner);
  assert.equal(await ownerFor(''), null);
});

test('two handlers that share a store share a conversation', async (t) => {
  const store = memoryStore();
  const [one, two] = [await setUp(t, say('A'), { store }), await setUp(t, say('B'), { store })];
  const { conversation } = await one.ask('One');
  await two.ask('Two', { conversation });
  assert.deepEqual(outline(two.requests[0]), [
    ['u', 'One'],
    ['a', 'A'],
    ['u', 'Two'],
  ]);
});

test('old turns are trimmed whole, so no call loses its result', async (t) => {
  const { ask, requests } = await setUp(t, { content: [show(card)] }, { limits: { historyLength: 2000 } });
  for (let turn = 0; turn < 12; turn++) assert.equal((await ask(`Message ${turn}`)).code, undefined);
  const last = outline(requests.at(-1));
  assert.ok(last.length > 1 && last.length < 24);
  assert.match(last[0][1], /^Message [1-9]/);
});

test('heartbeats come while the model is silent', async (t) => {
  const { ask } = await setUp(t, { content: [{ fault: 'stall' }] }, { limits: { heartbeatInterval: 5 } });
  let beats = 0;
  const { events } = await ask('Hi', {
    onEvent: (event, stop) => event.type === 'heartbeat' && ++beats === 3 && stop(),
  });
  assert.deepEqual(
    events.map(({ type }) => type),
    ['start', 'heartbeat', 'heartbeat', 'heartbeat'],
  );
});

test('input is relayed as it comes, while the model is still writing', async (t) => {
  const reply = unfinished(card);
  const { input } = reply.content[0];
  const { ask } = await setUp(t, [reply]);
  let got = '';
  const onEvent = ({ type, delta }, leave) => type === 'tool_input' && (got += delta) === input && leave();
  const { inputs, code } = await ask('Recommend some products', { onEvent });
  assert.deepEqual([inputs, code], [[input], undefined]);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dataResult, memoryStore } from '../../../../src/server/index.js';
import { openStore } from '../../../support/direct-model.js';
import { byHeader, call, outline, post, read, say, setUp, show } from '../../../support/handler.js';

const [ann, bob] = [{ 'x-user': 'ann' }, { 'x-user': 'bob' }];
const echo = ({ prompt }) => say(`Re: ${prompt}`);
const fresh = { conversation: undefined };

/** Looks up `rows` rows for each message, and shows them. */
const lookups = (rows) => ({
  script: ({ toolResults: [result] }) => ({
    content: [result ? show({ type: 'table', data_ref: /find_\d+/.exec(result.text)[0] }) : call('find', {})],
  }),
  tools: {
    find: { description: 'Finds', run: () => dataResult(Array(rows).fill({ secret: 'x'.repeat(100) })) },
  },
});

test('another user can neither see nor change a conversation', async (t) => {
  const { ask, op, handler } = await setUp(t, echo, { identify: byHeader });
  const { conversation, events } = await ask('Private', { headers: ann });
  const address = { conversation, turn: 0, answer: events[0].id };
  assert.deepEqual((await op('list_conversations', {}, bob)).conversations, []);
  for (const name of [
    'read_conversation',
    'select_version',
    'save_input',
    'rename_conversation',
    'delete_conversation',
  ])
    assert.doesNotMatch(
      JSON.stringify(await op(name, { ...address, title: 'Mine', views: { 0: 1 } }, bob)),
      /Private/,
    );
  for (const [headers, status] of [
    [bob, 404],
    [{}, 401],
  ])
    assert.equal((await handler(post({ op: 'follow_answer', ...address }, headers))).status, status);

  const { title, turns } = await handler.conversations.read('ann', conversation);
  assert.deepEqual([title, turns[0].answer.views], ['Private', {}]);
});

test("a visitor's list is that of the browser and the storage key", async (t) => {
  const { ask, op } = await setUp(t, echo);
  const [visitor, other] = [crypto.randomUUID(), crypto.randomUUID()];
  await ask('One', { visitor });
  await ask('Two', { ...fresh, visitor });
  await ask('Keyed', { ...fresh, visitor, key: 'support' });
  const titles = async (body) =>
    (await op('list_conversations', body)).conversations.map(({ title }) => title);
  assert.deepEqual(await titles({ visitor }), ['Two', 'One']);
  assert.deepEqual(await titles({ visitor, key: 'support' }), ['Keyed']);
  assert.deepEqual([await titles({ visitor: other }), await titles({})], [[], []]);
});

test('erasing a user leaves none of their words or rows, and no page can bring them back', async (t) => {
  const store = openStore();
  const { script, tools } = lookups(500);
  const { ask, handler } = await setUp(t, script, { store, tools, identify: byHeader });
  const { conversation } = await ask('Private one', { headers: ann, message_id: 'm1' });
  await ask('Private two', { ...fresh, headers: ann });
  assert.match(await store.contents(), /secret/);
  await handler.conversations.erase('ann');
  assert.deepEqual(await handler.conversations.list('ann'), []);
  assert.doesNotMatch(await store.contents(), /Private|secret/);

  const transcript = [{ id: 'm1', message: 'Private one', scope: 's', answer: 'a', events: [] }];
  assert.notEqual((await ask('Next', { headers: ann, after: 'm1', transcript })).conversation, conversation);
  assert.doesNotMatch(await store.contents(), /Private/);
});

test('a request that is sent twice makes one answer, which can be followed from any event', async (t) => {
  const { ask, handler, requests } = await setUp(t, say('One two three'));
  const request_id = crypto.randomUUID();
  const [first, second] = await Promise.all([1, 2].map(() => ask('Hi', { request_id })));
  assert.deepEqual([second.text, second.conversation, requests.length], [first.text, first.conversation, 1]);

  const follow = (headers) =>
    handler(
      post(
        { op: 'follow_answer', conversation: first.conversation, turn: 0, answer: first.events[0].id },
        headers,
      ),
    );
  const [, id] = /^id: (\d+)/m.exec(await (await follow({})).text());
  const rest = await read(follow({ 'last-event-id': id }));
  assert.deepEqual([rest.conversation, rest.text], [undefined, 'One two three']);
});

test("one owner's data sets cost nobody a conversation, and nobody else a set", async (t) => {
  const store = openStore({ maxSize: 1_000_000, maxDataSize: 1_000_000 });
  const { script, tools } = lookups(1000);
  const limits = { dataPerOwner: 400_000, messagesPerMinute: 100, historyLength: 10_000 };
  const { ask, handler } = await setUp(t, script, { store, tools, identify: byHeader, limits });
  const kept = await ask('Mine', { headers: bob });
  const { conversation } = await ask('First', { ...fresh, headers: ann });
  for (let retry = 0; retry < 20; retry++)
    await ask('Again', { conversation, message_id: 'm', headers: ann });

  const rowsOf = async (user, id) =>
    (await handler.conversations.read(user, id)).turns.map(
      ({ answer }) => answer.events.find(({ rows }) => rows)?.rows.length,
    );
  assert.deepEqual(await rowsOf('bob', kept.conversation), [1000]);
  assert.deepEqual(await rowsOf('ann', conversation), [undefined, 1000]);
});

test('a data set lives for as long as its conversation is in use', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: 0 });
  const [inner, expiry] = [memoryStore(), new Map()];
  const store = {
    ...inner,
    set: (key, value, ttl) => (expiry.set(key, Date.now() + ttl), inner.set(key, value, ttl)),
    get: async (key) => (expiry.get(key) <= Date.now() ? undefined : inner.get(key)),
  };
  const { script, tools } = lookups(500);
  const { ask, handler } = await setUp(t, script, { store, tools, identify: byHeader });
  const day = 86_400_000;
  const { conversation } = await ask('First', { headers: ann });
  for (const days of [2, 29, 29]) {
    t.mock.timers.tick(days * day);
    await ask('More', { headers: ann });
  }
  t.mock.timers.tick(29 * day);
  const { turns } = await handler.conversations.read('ann', conversation);
  assert.deepEqual(
    turns.map(({ answer }) => answer.events.some(({ rows }) => rows)),
    [true, true, true, true],
  );
  t.mock.timers.tick(2 * day);
  assert.equal(await handler.conversations.read('ann', conversation), undefined);
  assert.deepEqual(await handler.conversations.list('ann'), []);
});

test("long tool results leave the prompt before the user's words do", async (t) => {
  const tools = { read: { description: 'Reads', run: () => 'x'.repeat(20_000) } };
  const replies = [say('Noted'), { content: Array(6).fill(call('read', {})) }, say('Read'), say('Ada')];
  const { ask, requests } = await setUp(t, replies, { tools });
  for (const message of ['My name is Ada', 'Read them all', 'Who am I?']) await ask(message);
  assert.deepEqual(outline(requests[3])[0], ['u', 'My name is Ada']);
  assert.ok(JSON.stringify(requests[3].body.messages).length < 120_000);
});

test('a drain cuts what is still running at its time limit, and keeps it', async (t) => {
  const { ask, handler } = await setUp(
    t,
    { content: [{ text: 'Well' }, { fault: 'stall' }] },
    { identify: byHeader },
  );
  const { conversation, code } = await ask('Hi', {
    headers: ann,
    onEvent: ({ type }) => type === 'text' && handler.drain(10),
  });
  const [{ state, answer }] = (await handler.conversations.read('ann', conversation)).turns;
  assert.deepEqual([code, state, answer.events[1].delta], ['disconnected', 'failed', 'Well']);
});

test('the end of an answer that never reached the store is asked of the page', async (t) => {
  const inner = memoryStore();
  let down = false;
  const store = { ...inner, set: (...all) => (down ? Promise.reject(new Error('Down')) : inner.set(...all)) };
  const first = await setUp(t, () => ((down = true), say('All of it')), { store });
  const { conversation, events } = await first.ask('One', { message_id: 'm1' });

  const other = await setUp(t, echo, { store: inner });
  const next = { message: 'Two', conversation, after: 'm1', after_length: 'All of it'.length };
  assert.equal((await other.handler(post(next))).status, 409);
  const transcript = [{ id: 'm1', message: 'One', scope: 's', answer: events[0].id, events }];
  await other.ask('Two', { ...next, transcript });
  assert.match(outline(other.requests[0])[0][1], /unverified[^]*"All of it"/);
  down = false;
});

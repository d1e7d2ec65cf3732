import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import { test } from 'node:test';
import { createHandler, memoryStore, toNodeListener } from '../../../../src/server/index.js';
import { actionCaller } from '../../../support/actions.js';
import { setUpDirect } from '../../../support/direct-model.js';
import { byHeader, listen, post, say, setUp, show } from '../../../support/handler.js';

const never = () => new Promise(() => {});
const open = (more) => ({ description: 'Test', authorize: () => true, run: () => 'Ran', ...more });

test("one client's records cannot fill the store for everyone", async () => {
  const echo = open({ params: { type: 'object' }, run: ({ text }) => text });
  const handler = createHandler({
    actions: { echo },
    identify: byHeader,
    store: memoryStore({ maxRecordsSize: 2_000_000 }),
    limits: { actionsPerDay: 60 },
    onError() {},
  });
  const as = (headers) => actionCaller((body) => handler(post({ ...body, visitor: body.key }, headers)));
  const press = (key, text) => ({ type: 'echo', key, params: { text } });
  const statuses = [];
  for (let key = 0; key < 70; key++)
    statuses.push((await as({}).run(press(`${key}`, 'x'.repeat(60_000)))).status);
  assert.deepEqual(statuses, [...Array(60).fill('done'), ...Array(10).fill('failed')]);
  assert.match((await as({}).run(press('59', 'x'.repeat(60_000)))).message, /^x{150}…$/);
  assert.equal((await as({ 'x-user': 'ann' }).run(press('k', 'Mine'))).message, 'Mine');
});

test('requests that never reach the model do not count against everyone', async (t) => {
  const { ask, handler } = await setUp(t, say('Hi'), {
    identify: byHeader,
    limits: { totalMessagesPerMinute: 2 },
  });
  for (const user of 'abcde') assert.equal((await handler(post({}, { 'x-user': user }))).status, 400);
  assert.equal((await ask('Hi', { headers: { 'x-user': 'ann' } })).text, 'Hi');
});

test('a response that nobody reads is dropped, with its socket', async (t) => {
  const data = { big: [{ text: 'x'.repeat(8_000_000) }] };
  const reply = { content: [show({ type: 'table', data_ref: 'big' })] };
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const { handler } = setUpDirect(t, [reply], { data, onTurn: () => passTime() });
  // Once the answer is whole, only the unread response has a timer left.
  const passTime = () => {
    const ticking = setInterval(() => t.mock.timers.tick(60_000));
    t.after(() => clearInterval(ticking));
  };
  const listener = toNodeListener(handler);
  let dropped;
  const closed = new Promise((resolve) => (dropped = resolve));
  const url = await listen(t, (request, response) => {
    response.on('close', () => dropped(response.writableFinished));
    return listener(request, response);
  });
  const socket = connect(Number(new URL(url).port), '127.0.0.1').pause();
  t.after(() => socket.destroy());
  await once(socket, 'connect');
  socket.write('POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 16\r\n\r\n{"message":"Hi"}');
  assert.equal(await closed, false);
});

test('long lists and addresses are judged rightly, without comparing every pair or backtracking', async () => {
  const list = (more) => ({ type: 'array', uniqueItems: true, ...more });
  const properties = { few: list({ maxItems: 10 }), many: list({}), url: { type: 'string', format: 'url' } };
  const handler = createHandler({
    actions: { tag: open({ params: { type: 'object', properties } }) },
    limits: { bodyBytes: Infinity },
  });
  // Compared in pairs, these would not finish.
  const items = Array.from({ length: 200_000 }, (_, id) => ({ id }));
  const params = [
    { few: items },
    { many: items },
    { many: [...items, { id: 7 }] },
    { url: `http://${'a'.repeat(60)} !` },
  ];
  const verdicts = await actionCaller((body) => handler(post(body))).check(
    ...params.map((params) => ({ type: 'tag', params })),
  );
  assert.deepEqual(
    verdicts.map(({ status }) => status),
    ['refused', 'allowed', 'refused', 'refused'],
  );
});

for (const name of ['system', 'data', 'identify']) {
  test(`a hung ${name} times out, and is named`, async (t) => {
    const { ask, errors } = await setUp(t, say('Hi'), { [name]: never, limits: { stallTimeout: 20 } });
    assert.equal((await ask('Hi')).code, 'unavailable');
    assert.match(errors[0].message, new RegExp(`^${name}\\(\\) took more than 20 ms`));
  });
}

for (const name of ['authorize', 'describe']) {
  test(`a hung ${name} times out`, async () => {
    const actions = { pay: open({ irreversible: true, describe: () => 'Pay', [name]: never }) };
    const handler = createHandler({ actions, limits: { stallTimeout: 20 }, onError() {} });
    assert.equal((await handler(post({ op: 'prepare_action', type: 'pay', key: 'k' }))).status, 503);
  });
}

test('a conversation is kept for 90 days if that is asked for', async (t) => {
  const ttls = [];
  const inner = memoryStore();
  const store = { ...inner, set: (key, value, ttl) => (ttls.push(ttl), inner.set(key, value, ttl)) };
  const conversationTtl = 90 * 24 * 3_600_000;
  await (await setUp(t, say('Hi'), { store, limits: { conversationTtl } })).ask('Hi');
  assert.equal(Math.round((10 * Math.max(...ttls)) / conversationTtl), 11, 'its turns outlast it by a tenth');
});

test('an option of the wrong shape is refused at start-up', () => {
  for (const options of [
    { model: 'us.anthropic.claude-sonnet-5' },
    { model: {} },
    { store: new Map() },
    { identify: 'ann' },
  ])
    assert.throws(() => createHandler(options), new RegExp(`"${Object.keys(options)}" must be`));
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler, memoryStore } from '../../../src/server/index.js';
import { byHeader, post, read, say, setUp } from '../../support/handler.js';

const hi = { message: 'Hi' };

async function assertRefused(pending, status, code) {
  const response = await pending;
  assert.equal(response.status, status);
  assert.match(response.headers.get('content-type'), /^text\/event-stream/);
  const { events } = await read(response);
  assert.deepEqual(
    events.map((event) => event.code ?? event.type),
    [code, 'end'],
  );
  return events;
}

async function statusOf(pending) {
  const response = await pending;
  await response.text();
  return response.status;
}

test('only the same origin may call by default', async (t) => {
  const { handler, requests, errors } = await setUp(t, say('Hi'));
  const foreign = [
    { origin: 'https://other.test' },
    { origin: 'https://other.test' },
    { origin: 'http://app.test:8080' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
    { origin: 'http://sub.app.test', 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of foreign) await assertRefused(handler(post(hi, headers)), 403, 'forbidden');
  assert.equal(requests.length, 0);
  assert.equal(errors.filter(({ message }) => /other\.test.*"origins"/.test(message)).length, 1);

  const behindProxy = { origin: 'https://public.test', 'sec-fetch-site': 'same-origin' };
  for (const headers of [{}, { origin: 'http://app.test' }, behindProxy])
    assert.equal(await statusOf(handler(post(hi, headers))), 200);
});

test('a listed origin gets a preflight, credentials and readable refusals', async (t) => {
  const { handler } = await setUp(t, say('Hi'), { origins: ['https://shop.test/'], identify: byHeader });
  const preflight = (origin) =>
    handler(
      new Request('http://app.test/api', {
        method: 'OPTIONS',
        headers: { origin, 'access-control-request-headers': 'x-user' },
      }),
    );
  const allowed = await preflight('https://shop.test');
  assert.equal(allowed.status, 204);
  assert.equal(allowed.headers.get('access-control-allow-headers'), 'x-user');
  assert.equal((await preflight('https://other.test')).headers.get('access-control-allow-origin'), null);

  for (const [user, status] of [
    ['ada', 200],
    ['', 401],
  ]) {
    const response = await handler(
      post(hi, { origin: 'https://shop.test', 'sec-fetch-site': 'cross-site', 'x-user': user }),
    );
    assert.equal(response.headers.get('access-control-allow-origin'), 'https://shop.test');
    assert.equal(response.headers.get('access-control-allow-credentials'), 'true');
    assert.match(response.headers.get('vary'), /Origin/);
    assert.equal(await statusOf(response), status);
  }
});

test('with hosts set, a rebound name is refused although it is the same origin', async (t) => {
  const { handler } = await setUp(t, say('Hi'), { hosts: ['localhost'] });
  await assertRefused(
    handler(post(hi, { origin: 'http://app.test', 'sec-fetch-site': 'same-origin' })),
    403,
    'forbidden',
  );
});

test('options that would weaken a guard unnoticed are refused', () => {
  for (const origin of ['*', 'null', 'shop.test', 'https://*.shop.test'])
    assert.throws(() => createHandler({ origins: [origin] }), /not an origin/);
  assert.throws(() => createHandler({ identity: byHeader }), /no option named "identity"/);
  assert.throws(() => createHandler({ limits: { messagesPerMinut: 5 } }), /no limit named/);
  assert.throws(() => createHandler({ limits: { bodyBytes: NaN } }), /must be a number/);
});

test('malformed requests are refused before the model is called', async (t) => {
  const { handler, requests, errors } = await setUp(t, say('Hi'));
  for (const body of [
    null,
    [],
    {},
    { message: ' ' },
    { message: 1 },
    { ...hi, kinds: [1] },
    { ...hi, conversation: {} },
    { ...hi, actions: { empty: null } },
    { ...hi, data: { odd: { headers: [{}] } } },
    { ...hi, live: ['malformed'] },
    { ...hi, context: JSON.parse('{"a":'.repeat(500) + 1 + '}'.repeat(500)) },
  ])
    await assertRefused(handler(post(body)), 400, 'failed');
  await assertRefused(handler(post(null, {}, { body: '{"message' })), 400, 'failed');
  await assertRefused(handler(new Request('http://app.test/api')), 405, 'failed');
  await assertRefused(handler(post({ message: 'x'.repeat(16_001) })), 413, 'message_too_long');
  for (const op of ['nothing', 'constructor', 5]) {
    const response = await handler(post({ op }));
    assert.deepEqual([response.status, (await response.json()).code], [400, 'failed']);
  }
  assert.deepEqual([requests, errors], [[], []]);
});

test('an endless body is read no further than the cap', async (t) => {
  const { handler } = await setUp(t, say('Hi'), { limits: { bodyBytes: 1000 } });
  let sent = 0;
  const body = new ReadableStream({
    pull: (controller) => ((sent += 100), controller.enqueue(new Uint8Array(100))),
  });
  await assertRefused(handler(post(null, {}, { body, duplex: 'half' })), 413, 'message_too_long');
  assert.ok(sent < 2000);
});

test('chat is limited for each user and in total, apart from other operations', async (t) => {
  const limits = { messagesPerMinute: 2, totalMessagesPerMinute: 3, requestsPerMinute: 4 };
  const { handler } = await setUp(t, say('Hi'), { identify: byHeader, limits });
  const statuses = async (body, users) => {
    const found = [];
    for (const user of users) found.push(await statusOf(handler(post(body, { 'x-user': user }))));
    return found;
  };
  assert.deepEqual(await statuses(hi, 'aaaabc'), [200, 200, 429, 429, 200, 429]);
  const other = await statuses({ op: 'metrics' }, 'aaaaa');
  assert.deepEqual(
    other.map((status) => status === 429),
    [false, false, false, false, true],
  );
  const refusal = await handler(post(hi, { 'x-user': 'a' }));
  assert.equal(refusal.headers.get('retry-after'), '60');
  await assertRefused(refusal, 429, 'busy');
});

test('without an identity the limit goes by network, and never by a header that the app did not name', async (t) => {
  const options = {
    limits: { messagesPerMinute: 1 },
    clientAddress: ({ headers }) => headers.get('x-client'),
  };
  const { handler } = await setUp(t, say('Hi'), options);
  const cases = [
    [{ 'x-client': '192.0.2.1' }, 200],
    [{ 'x-client': '::ffff:192.0.2.1' }, 429],
    [{ 'x-client': '2001:db8::1' }, 200],
    [{ 'x-client': '2001:db8:0:0:5::2' }, 429],
    [{ 'x-client': '2001:db8:0:1::1' }, 200],
    [{ 'x-forwarded-for': '192.0.2.7' }, 200],
    [{ 'x-forwarded-for': '192.0.2.8' }, 429],
  ];
  for (const [headers, status] of cases)
    assert.equal(await statusOf(handler(post(hi, headers))), status, JSON.stringify(headers));
});

test('what the app or the store throws is reported, and not shown', async (t) => {
  const fail = () => Promise.reject(new Error('password=hunter2'));
  const broken = [
    { identify: fail },
    { system: fail },
    { data: fail },
    { store: { ...memoryStore(), increment: fail } },
    { identify: () => ({}) },
  ];
  for (const options of broken) {
    const { handler, requests, errors } = await setUp(t, say('Hi'), options);
    assert.doesNotMatch(
      JSON.stringify(await assertRefused(handler(post(hi)), 503, 'unavailable')),
      /hunter2/,
    );
    assert.deepEqual([requests.length, errors.length], [0, 1]);
  }
});

test('a server without a model refuses chat', async () => {
  await assertRefused(createHandler({ onError() {} })(post(hi)), 503, 'unavailable');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { z } from 'zod';
import { ActionError, createHandler, memoryStore } from '../../../../src/server/index.js';
import { actionCaller, refundDesk } from '../../../support/actions.js';
import { byHeader, outline, post, say, setUp } from '../../../support/handler.js';

const a1 = { type: 'refund', params: { order_id: 'A1' }, key: 'k' };
const callerOf = (handler, user?) =>
  actionCaller((body) => handler(post(body, user ? { 'x-user': user } : {})));
const gates = (verdicts) => verdicts.map(({ status, gate }) => gate ?? status);

function serve(overrides = {}, options = {}) {
  const desk = refundDesk(overrides);
  const errors = [];
  const onError = (error) => errors.push(error);
  const handler = createHandler({
    actions: { refund: desk.refund },
    identify: byHeader,
    onError,
    ...options,
  });
  return { ...desk, errors, handler, ann: callerOf(handler, 'ann') };
}

test('an unsound declaration is refused at start-up, by name', () => {
  assert.throws(() => serve({ authorize: undefined }), /"refund" needs an authorize function/);
  assert.throws(() => serve({ describe: undefined }), /"refund" needs a describe function/);
  assert.throws(() => serve({ params: { type: 'string' } }), /"refund" needs a params schema/);
});

test('the gates are taken in order, and params are judged exactly as sent', async () => {
  const { ann } = serve();
  const withParams = (params) => ({ type: 'refund', params });
  const verdicts = await ann.check(
    { type: 'wipe', params: 5 },
    { type: 'constructor' },
    withParams({ order_id: 'B1', amount: '10' }),
    withParams('{"order_id":"A1"}'),
    withParams({ order_id: 'A1', allowed: true }),
    withParams({ order_id: 'A1', '\ud800': 1 }),
    withParams(JSON.parse('{"order_id":"A1","__proto__":{}}')),
    { ...withParams({ order_id: 'B1' }), allowed: true, user: { id: 'bob' } },
    a1,
  );
  assert.deepEqual(gates(verdicts), [1, 1, 2, 2, 2, 2, 2, 3, 'allowed']);
  assert.equal(verdicts.at(-1).irreversible, true);
});

test('only true authorizes, and a check that throws costs that button alone', async () => {
  const answers = { A1: 'yes', A2: true };
  const authorize = ({ order_id }) => answers[order_id] ?? Promise.reject(new Error('secret'));
  const { ann, errors } = serve({ authorize });
  const verdicts = await ann.check(
    ...['A1', 'B1', 'A2'].map((order_id) => ({ ...a1, params: { order_id } })),
  );
  assert.deepEqual(gates(verdicts), [3, 'failed', 'allowed']);
  assert.equal(errors[0].message, 'secret');
});

test('a confirmation is good for one user, key, params and target, for five minutes', async (t) => {
  let price = 20;
  const store = memoryStore();
  const set = t.mock.method(store, 'set');
  const { ann, handler, runs } = serve({ authorize: () => true, describe: () => `$${price}` }, { store });
  const { confirmation, title, target } = await ann.prepare(a1);
  assert.deepEqual([title, target], ['Refund an order', '$20']);
  assert.equal(set.mock.calls[0].arguments[2], 5 * 60_000);
  const refusals = [
    await ann.run(a1),
    await ann.run({ ...a1, confirmation: 'made up' }),
    await ann.run({ ...a1, confirmation, key: 'other' }),
    await ann.run({ ...a1, confirmation, params: { order_id: 'A1', amount: 999 } }),
    await callerOf(handler, 'bob').run({ ...a1, confirmation }),
  ];
  price = 25;
  refusals.push(await ann.run({ ...a1, confirmation }));
  for (const refusal of refusals) assert.deepEqual(refusal, { http: 403, status: 'refused', gate: 4 });
  assert.deepEqual(runs, []);
  price = 20;
  assert.equal((await ann.run({ ...a1, confirmation })).status, 'done');
});

test('concurrent requests run once and all get the result, though the run itself ends the permission', async () => {
  const desk = serve({
    async run(params) {
      delete desk.owners.A1;
      await new Promise((resolve) => setTimeout(resolve, 30));
      return `Refund number ${desk.runs.push(params)}`;
    },
  });
  const { confirmation } = await desk.ann.prepare(a1);
  const outcomes = await Promise.all(Array.from({ length: 50 }, () => desk.ann.run({ ...a1, confirmation })));
  outcomes.push(await desk.ann.run(a1), await desk.ann.prepare(a1));
  for (const outcome of outcomes)
    assert.deepEqual(outcome, { http: 200, status: 'done', message: 'Refund number 1' });
  assert.deepEqual(await desk.ann.check(a1), [{ status: 'done', message: 'Refund number 1' }]);
});

test('a key holds for its params in any order, and conflicts with others', async () => {
  const { ann, runs } = serve({ irreversible: false });
  await ann.run({ ...a1, params: { order_id: 'A1', amount: 5 } });
  assert.equal((await ann.run({ ...a1, params: { amount: 5, order_id: 'A1' } })).status, 'done');
  assert.equal((await ann.run({ ...a1, params: { order_id: 'A1', amount: 6 } })).status, 'conflict');
  assert.equal(runs.length, 1);
});

test("nobody gets another user's or visitor's result", async () => {
  const { ann, handler } = serve({ irreversible: false, authorize: () => true });
  const stranger = callerOf(handler);
  const outcomes = [
    await ann.run({ ...a1, visitor: 'phone' }),
    await ann.run({ ...a1, visitor: 'laptop' }),
    await callerOf(handler, 'bob').run(a1),
    await stranger.run({ ...a1, visitor: 'ann' }),
    await stranger.run({ ...a1, visitor: 'other' }),
  ];
  assert.deepEqual(
    outcomes.map(({ message }) => message.at(-1)),
    ['1', '1', '2', '3', '4'],
  );
});

test('a retry that is older than the record of its key is not run', async () => {
  const { ann, runs } = serve({ irreversible: false });
  assert.equal((await ann.run({ ...a1, age: 25 * 3_600_000 })).status, 'expired');
  assert.deepEqual(runs, []);
});

test('an ActionError is shown and may be retried; any other is hidden, and bars an irreversible retry', async () => {
  const thrown = [new ActionError('Too late.', { fields: { amount: 'Less.' } }), new Error('db password')];
  const { ann, errors } = serve({ run: () => Promise.reject(thrown.shift()) });
  const shown = { http: 422, status: 'failed', message: 'Too late.', fields: { amount: 'Less.' } };
  assert.deepEqual(await ann.confirmAndRun(a1), shown);
  assert.deepEqual(await ann.confirmAndRun(a1), { http: 500, status: 'unknown' });
  assert.deepEqual(await ann.confirmAndRun(a1), { http: 500, status: 'unknown' });
  assert.deepEqual(
    errors.map(({ message }) => message),
    ['db password'],
  );
});

test('a run whose result cannot be stored is reported, and is never run again', async (t) => {
  t.mock.timers.enable({ apis: ['Date'], now: 1 });
  const store = { ...memoryStore(), set: () => Promise.reject(new Error('down')) };
  const { ann, runs } = serve({ irreversible: false }, { store });
  assert.equal((await ann.run(a1)).status, 'done');
  assert.deepEqual(gates(await ann.check(a1)), ['pending']);
  t.mock.timers.tick(6 * 60_000);
  assert.equal((await ann.run(a1)).status, 'unknown');
  assert.equal(runs.length, 1);
});

test('a form is judged by what it fixes, and authorize never sees a missing value', async () => {
  const form = (params, ...open) => ({ type: 'refund', params, open });
  const { ann } = serve();
  const verdicts = await ann.check(
    form({ order_id: 'A1' }, 'amount'),
    form({}, 'order_id'),
    form({ order_id: 'B1' }, 'amount'),
    form({}, 'amount'),
    form({ order_id: 7 }, 'amount'),
    form({ order_id: 'A1' }, 'unlisted'),
    form({ order_id: 'A1', unlisted: 1 }, 'amount'),
  );
  assert.deepEqual(gates(verdicts), ['allowed', 'allowed', 3, 2, 2, 2, 2]);
  assert.deepEqual(verdicts[0].types, { amount: 'number' });
  assert.equal((await ann.run({ ...a1, params: { order_id: 'B1' }, open: ['order_id'] })).gate, 3);
  assert.deepEqual((await ann.run({ ...a1, params: { amount: 9999 } })).fields, { order_id: '', amount: '' });
});

test("a Standard Schema's refinements, messages and defaults apply, but not its coercion", async () => {
  const params = z.object({
    order_id: z.string().refine((id) => id !== 'A2', 'That one is closed.'),
    amount: z.coerce.number().default(7),
  });
  const { ann, runs } = serve({ params, irreversible: false });
  assert.deepEqual((await ann.run({ ...a1, params: { order_id: 'A2' } })).fields, {
    order_id: 'That one is closed.',
  });
  assert.equal((await ann.run({ ...a1, params: { order_id: 'A1', amount: '5' } })).gate, 2);
  await ann.run(a1);
  assert.deepEqual(runs, [{ order_id: 'A1', amount: 7 }]);
});

test('cross-site, oversized, malformed and absurd requests run nothing', async () => {
  const { handler, runs, errors } = serve({ irreversible: false }, { origins: ['https://shop.test'] });
  const send = async (body, headers = {}, init = {}) =>
    (await handler(post({ op: 'run_action', ...a1, ...body }, { 'x-user': 'ann', ...headers }, init))).status;
  const raw = (params) => ({ body: `{"op":"run_action","type":"refund","key":"k","params":${params}}` });
  assert.equal(await send({}, { origin: 'https://other.test' }), 403);
  errors.length = 0;
  assert.equal(await send({ params: { order_id: 'x'.repeat(200_000) } }), 413);
  assert.equal(await send({ key: undefined }), 400);
  assert.equal(await send({ op: 'check_actions', actions: Array(51).fill(a1) }), 400);
  assert.equal(await send({ op: 'check_actions', actions: [null] }), 400);
  assert.equal(await send({}, {}, raw('{"order_id":"A1","amount":-1e999}')), 403);
  assert.equal(await send({}, {}, raw('{"a":'.repeat(10_000) + 1 + '}'.repeat(10_000))), 400);
  assert.deepEqual([runs, errors], [[], []]);
  assert.equal(await send({}, { origin: 'https://shop.test' }), 200);
});

test('the model is offered the actions, and hears once of each result in its own conversation', async (t) => {
  const { refund } = refundDesk({ run: () => ({ message: 'Refunded.', note: 'Ticket 9' }) });
  const { ask, handler, requests } = await setUp(t, say('Hi'), { actions: { refund }, identify: byHeader });
  const headers = { 'x-user': 'ann' };
  const { conversation } = await ask('One', { headers });
  assert.match(JSON.stringify(requests[0].body.toolConfig), /refund: Refund an order params: .*order_id/);
  const ann = callerOf(handler, 'ann');
  assert.equal((await ann.confirmAndRun({ ...a1, conversation })).note, undefined);
  await ann.run({ ...a1, conversation });
  await callerOf(handler, 'bob').confirmAndRun({ ...a1, params: { order_id: 'B1' }, conversation });
  await handler(post({ op: 'note_action', conversation, type: 'pin', note: 'Pinned\nit' }, headers));
  await ask('Two', { headers });
  assert.deepEqual(outline(requests[1]).at(-1)[1].split('\n').slice(1), [
    'The user ran the action "refund" with {"order_id":"A1"}. It succeeded. Result: "Ticket 9"',
    'The user\'s browser reports, unverified, that it ran the action "pin". Result: "Pinned\\nit"',
  ]);
});

test('a press that is older than the store is unknown, and never runs again', async () => {
  const { ann, runs } = serve({ irreversible: false });
  const retry = { ...a1, age: 60_000 };
  assert.deepEqual(gates([await ann.run(retry), ...(await ann.check(retry))]), ['unknown', 'unknown']);
  assert.deepEqual(runs, []);
});

test('a press is pending while a slow describe holds it at the gates', async () => {
  let seen;
  const { ann } = serve({
    describe: async () => (([seen] = await ann.check({ ...a1, age: 1 })), 'Order A1'),
  });
  const { confirmation } = await ann.prepare(a1);
  assert.equal((await ann.run({ ...a1, confirmation })).status, 'done');
  assert.equal(seen.status, 'pending');
});

test('a claim that timed out, and landed all the same, is given up so that the action can run', async () => {
  const inner = memoryStore();
  let stalls = 1;
  const add = async (key, ...rest) => {
    const added = await inner.add(key, ...rest);
    return key.startsWith('action:') && stalls-- > 0 ? Promise.reject(new Error('Timeout')) : added;
  };
  const { ann, runs } = serve({ irreversible: false }, { store: { ...inner, add } });
  assert.notEqual((await ann.run(a1)).status, 'done');
  assert.deepEqual([gates(await ann.check(a1)), runs], [['allowed'], []]);
  assert.equal((await ann.run(a1)).status, 'done');
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { eraseActionRecords } from '../../src/server/actions/ledger.js';
import { createHandler, dataResult } from '../../src/server/index.js';
import { Locks } from '../../src/server/stores/lock.js';
import format1 from '../fixtures/store-format-1.json' with { type: 'json' };
import { actionCaller, refundDesk } from './actions.js';
import { byHeader, call, outline, post, read, say, setUp, show } from './handler.js';

const long = 3_600_000;
const ann = { 'x-user': 'ann' };
const stall = { content: [{ text: 'Well' }, { fault: 'stall' }] };

/** Gives each test keys of its own. */
function apart(store) {
  const suffix = `:${crypto.randomUUID()}`;
  const methods = ['get', 'set', 'add', 'increment', 'delete'];
  const moved = (argument) => (argument?.token ? { ...argument, key: argument.key + suffix } : argument);
  return Object.fromEntries(
    methods.map((name) => [name, (key, ...rest) => store[name](key + suffix, ...rest.map(moved))]),
  );
}

/** What every store must do, by itself and under a handler. `open` gives the store. */
export function storeContract(kind, open, { fences = true } = {}) {
  const it = (name, run) =>
    test(`${kind}: ${name}`, { timeout: 60_000 }, async (t) => run(t, apart(await open())));

  it('gets, sets, adds once, counts and deletes', async (_, store) => {
    assert.equal(await store.get('a'), undefined);
    for (const value of [
      '\ufeff一 😀',
      '007',
      '1e3',
      "'; --",
      JSON.stringify('\0\ud800'),
      'x'.repeat(3_000_000),
    ]) {
      await store.set('a', value, long);
      assert.equal(await store.add('a', 'two', long), false);
      assert.equal(await store.get('a'), value);
    }
    await store.delete('a');
    const added = await Promise.all([1, 2, 3].map(() => store.add('a', 'new', long)));
    assert.deepEqual(added.toSorted(), [false, false, true]);
    await store.set('a', 'changed', 100 * 365 * 24 * long);
    assert.equal(await store.get('a'), 'changed');
    const counts = await Promise.all([1, 2, 3].map(() => store.increment('n', long)));
    assert.deepEqual(counts.toSorted(), [1, 2, 3]);
  });

  it('takes a NUL in a key', async (_, store) => {
    await store.set('a\0b', 'one', long);
    assert.equal(await store.add('a\0c', 'two', long), true);
    assert.deepEqual([await store.get('a\0b'), await store.get('a')], ['one', undefined]);
  });

  it('lets every key expire', async (_, store) => {
    await Promise.all([store.set('set', 'x', 1), store.add('added', 'x', 2), store.increment('counted', 20)]);
    // Further increments must not put the end off.
    while ((await store.increment('counted', 20)) > 1) await sleep(2);
    while ((await store.get('set')) ?? (await store.get('added'))) await sleep(2);
    assert.equal(await store.add('added', 'again', long), true);
  });

  it('lets the holder of a lock write until it releases', async (_, store) => {
    const released = await new Locks(store).hold('a', async (lock) => {
      await lock.set('kept', 'one', long);
      await lock.set('gone', 'one', long);
      await lock.delete('gone');
      await lock.delete('absent');
      return lock;
    });
    await assert.rejects(released.set('kept', 'two', long), { name: 'LockLostError' });
    assert.deepEqual(await Promise.all(['kept', 'gone', 'lock:a'].map((key) => store.get(key))), [
      'one',
      undefined,
      undefined,
    ]);
  });

  it('lets a stalled holder neither write nor release the next holder’s lock', async (t, store) => {
    let finishSecond, second;
    await new Locks(store).hold('a', async (stalled) => {
      await store.delete('lock:a');
      // A store that ignores fences relies on the holder's clock.
      const now = performance.now.bind(performance);
      if (!fences) t.mock.method(performance, 'now', () => now() + 5000);
      await new Promise((started) => {
        second = new Locks(store).hold('a', async (lock) => {
          await lock.set('value', 'second', long);
          await new Promise((resolve) => started((finishSecond = resolve)));
        });
      });
      await assert.rejects(stalled.set('value', 'stalled', long), { name: 'LockLostError' });
      await assert.rejects(stalled.delete('value'), { name: 'LockLostError' });
    });
    assert.equal(await store.add('lock:a', 'third', long), false);
    finishSecond();
    await second;
    assert.equal(await store.get('value'), 'second');
  });

  it('lets another instance follow, stop and continue an answer', async (t, store) => {
    const one = await setUp(t, [stall], { store });
    const other = await setUp(t, [say('Fine')], { store });
    const left = await one.ask('Hi', { onEvent: (event, leave) => event.type === 'text' && leave() });
    const address = { conversation: left.conversation, turn: 0, answer: left.events[0].id };
    const followed = await read(
      other.handler(post({ op: 'follow_answer', ...address })),
      (event) => event.type === 'text' && other.op('stop_answer', address),
    );
    assert.deepEqual([followed.text, followed.stopReason], ['Well', 'stopped']);
    await other.ask('Go on', { conversation: left.conversation });
    assert.deepEqual(outline(other.requests[0]), [
      ['u', 'Hi'],
      ['a', 'Well'],
      ['u', 'Go on'],
    ]);
  });

  it('keeps every turn of messages that come at once, and names their data sets apart', async (t, store) => {
    const script = ({ prompt, toolResults: [result] }) =>
      result
        ? { content: [show({ type: 'table', data_ref: /find_\d+/.exec(result.text)[0] })] }
        : { content: [call('find', { word: prompt })] };
    const params = { type: 'object', properties: { word: { type: 'string' } } };
    const tools = { find: { description: 'Finds', params, run: ({ word }) => dataResult([{ word }]) } };
    const options = { store, tools, identify: byHeader };
    const instances = [await setUp(t, script, options), await setUp(t, script, options)];
    const { conversation } = await instances[0].ask('first', { headers: ann });
    const words = ['a', 'b', 'c', 'd'];
    await Promise.all(words.map((word, at) => instances[at % 2].ask(word, { conversation, headers: ann })));
    const { turns } = await instances[1].handler.conversations.read('ann', conversation);
    const sets = turns.map(({ answer }) => answer.events.find(({ type }) => type === 'data'));
    assert.deepEqual(turns.map(({ message }) => message).toSorted(), [...words, 'first']);
    assert.deepEqual(
      sets.map(({ rows }) => rows[0][0]),
      turns.map(({ message }) => message),
    );
    assert.equal(new Set(sets.map(({ name }) => name)).size, 5);
  });

  it('runs an action once for 20 presses on two instances', async (_, store) => {
    const { refund, runs } = refundDesk();
    const callers = [1, 2].map(() => {
      const handler = createHandler({ actions: { refund }, identify: byHeader, store });
      return actionCaller((body) => handler(post(body, ann)));
    });
    const press = { type: 'refund', params: { order_id: 'A1' }, key: 'k' };
    const { confirmation } = await callers[0].prepare(press);
    const outcomes = await Promise.all(
      Array.from({ length: 20 }, (_, at) => callers[at % 2].run({ ...press, confirmation })),
    );
    assert.deepEqual([...new Set(outcomes.map(({ message }) => message))], ['Refund number 1']);
    assert.equal(runs.length, 1);
  });

  it('erases what a user’s action sent and got, and still bars a second run', async (_, store) => {
    const { refund, runs } = refundDesk({ irreversible: false });
    const handler = createHandler({ actions: { refund }, identify: byHeader, store });
    const [asAnn, asBob] = [ann, { 'x-user': 'bob' }].map((user) =>
      actionCaller((body) => handler(post(body, user))),
    );
    const form = (order_id) => ({ type: 'refund', params: { order_id }, open: ['order_id'], key: 'k' });
    await Promise.all([asAnn.run(form('A1')), asBob.run(form('B1'))]);
    await eraseActionRecords(store, 'ann');
    assert.deepEqual(await asAnn.run(form('A1')), { http: 200, status: 'done' });
    assert.deepEqual([(await asBob.run(form('B1'))).sent, runs.length], [{ order_id: 'B1' }, 2]);
  });

  it('opens a conversation and action records of format 1', async (t, store) => {
    for (const [key, value] of Object.entries(format1.entries)) await store.set(key, value, long);
    const { refund, runs } = refundDesk();
    const { handler, ask, requests } = await setUp(t, [say('Fine')], {
      store,
      identify: byHeader,
      actions: { refund },
    });
    const { conversation, finished, unfinished } = format1;

    assert.equal(await handler.conversations.read('bob', conversation), undefined);
    const { turns } = await handler.conversations.read('ann', conversation);
    assert.deepEqual(
      turns.map(({ message }) => message),
      ['My orders?', 'Thanks'],
    );
    assert.match(JSON.stringify(turns[0].answer.events), /"Kettle",69.*Here they are.*data_ref/);
    await ask('And now?', { conversation, headers: ann });
    // The provider may put its own filler between a tool's result and the next message.
    const said = (history) => history.flatMap(([, ...parts]) => parts).filter((part) => part !== 'Done.');
    assert.deepEqual(said(outline(requests[0])), said(format1.history));
    assert.equal((await handler.conversations.list('ann'))[0].title, 'My orders?');

    const { run } = actionCaller((body) => handler(post(body, ann)));
    assert.equal((await run(finished)).message, 'Refund number 1');
    assert.equal((await run(unfinished)).status, 'unknown');
    assert.deepEqual(runs, []);
  });
}

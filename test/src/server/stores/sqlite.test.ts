import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, statSync } from 'node:fs';
import { test } from 'node:test';
import Database from 'libsql';
import { sqliteStore } from '../../../../src/server/index.js';
import recorded from '../../../fixtures/store-format-2.json' with { type: 'json' };
import { actionCaller, refundDesk } from '../../../support/actions.js';
import { fromRoot } from '../../../support/cli.js';
import { databases } from '../../../support/databases.js';
import { ann } from '../../../support/files.js';
import { byHeader, outline, post, say, setUp } from '../../../support/handler.js';

const long = 3_600_000;

async function newFile(t) {
  const { address: path, close } = await databases.sqlite();
  const store = sqliteStore(path);
  t.after(() => store.close().then(close));
  return { path, store };
}

/** In another process, since opening the file here would drop this process's locks on it. */
const holds = (path, text) => spawnSync('grep', ['-qsF', text, path, `${path}-wal`]).status === 0;

/** A later release may add fields, but must give all of these. */
function assertIncludes(actual, expected, path = '') {
  if (typeof expected !== 'object' || !expected) return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, path);
  for (const key in expected) assertIncludes(actual?.[key], expected[key], `${path}/${key}`);
}

test('a second store of one file leaves the first one’s locks in place', async (t) => {
  const { path, store } = await newFile(t);
  const second = sqliteStore(path);
  await store.set('a', 'one', long);
  await second.get('a');
  // A process that finds no other lock on the file deletes the log as it leaves.
  const inOtherProcess = (sql) =>
    execFileSync(
      process.execPath,
      [
        '-e',
        `const db = new (require('libsql'))(process.argv[1]); db.exec(process.argv[2]); db.close()`,
        path,
        sql,
      ],
      { cwd: fromRoot('') },
    );
  inOtherProcess('SELECT * FROM genui_store');
  await store.set('b', 'two', long);
  inOtherProcess("UPDATE genui_store SET value = value || ' seen'");
  assert.deepEqual([await store.get('a'), await second.get('b')], ['one seen', 'two seen']);
  assert.equal(statSync(path).mode & 0o777, 0o600);
  await second.close();
  await assert.rejects(second.get('a'), /closed/);
});

test('after a purge, no byte of a deleted value is in the file or its log', async (t) => {
  const { path, store } = await newFile(t);
  let seed = 7919;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  // Rows that grow and shrink make SQLite move their neighbours between pages.
  for (let count = 0; count < 3000; count++) {
    const user = random(12);
    await store.set(
      `${user}:${random(30)}`,
      `<user ${user}>`.repeat(3 + random(random(4) ? 70 : 1500)),
      long,
    );
  }
  for (let user = 0; user < 8; user++) {
    assert.ok(holds(path, `<user ${user}>`));
    for (let key = 0; key < 30; key++) await store.delete(`${user}:${key}`);
    await Promise.all([store.purge(), store.set('meanwhile', `${user}`, long)]);
    assert.ok(!holds(path, `<user ${user}>`));
    assert.equal(await store.get('meanwhile'), `${user}`);
  }
});

test('a file of release 0.2.0 opens whole: versions, a data set, a file and a receipt', async (t) => {
  const { path, store } = await newFile(t);
  copyFileSync(fromRoot('test/fixtures/store-format-2.db'), path);
  const copy = new Database(path);
  copy.exec(`UPDATE genui_store SET expires = ${Date.now() + long}`);
  copy.close();
  const { refund, runs } = refundDesk();
  const { handler, ask, op, requests, errors } = await setUp(t, [say('Fine')], {
    store,
    identify: byHeader,
    actions: { refund },
    tools: { find_orders: { description: 'Finds orders', run: () => [] } },
    attachments: true,
    limits: { conversationTtl: 100 * 365 * 24 * long },
  });
  const { conversation, file, press } = recorded;

  assertIncludes(await handler.conversations.read('ann', conversation), recorded.read);
  assertIncludes(await op('read_conversation', { conversation }, ann), recorded.page);
  assert.equal((await handler.conversations.list('ann'))[0].title, 'My orders?');
  const { bytes } = await handler.conversations.file('ann', file);
  assert.equal(new TextDecoder().decode(bytes), 'Leave it at the door. 谢谢');
  const { run } = actionCaller((body) => handler(post(body, ann)));
  assert.deepEqual([(await run(press)).message, runs], ['Refund number 1', []]);

  await ask('And now?', { conversation, headers: ann });
  assertIncludes(outline(requests[0]).slice(0, -1), recorded.history.slice(0, -1));
  const earlier = { conversation, turn: 1, answer: recorded.page.turns[1].versions[0].id };
  await op('select_version', earlier, ann);
  assert.match(JSON.stringify((await handler.conversations.read('ann', conversation)).turns[1]), /First try/);
  await handler.drain();
  assert.deepEqual(errors, []);
});

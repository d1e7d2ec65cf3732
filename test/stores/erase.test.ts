import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import pg from 'pg';
import { createClient } from 'redis';
import { openStore } from '../../src/cli/serve/open-store.js';
import { createMcpApp } from '../../src/mcp/index.js';
import { dataResult } from '../../src/server/index.js';
import { actionCaller } from '../support/actions.js';
import { databases } from '../support/databases.js';
import { upload } from '../support/files.js';
import { byHeader, call, post, setUp, show } from '../support/handler.js';
import { connect } from '../support/mcp.js';

/** All that each database holds, as text. For SQLite it is the bytes of its files. */
const contents = {
  // In another process, since opening the file here would drop this process's locks on it.
  sqlite: (path) =>
    spawnSync('cat', [path, `${path}-wal`], { encoding: 'latin1', maxBuffer: Infinity }).stdout,
  async postgres(connectionString) {
    const pool = new pg.Pool({ connectionString });
    return JSON.stringify((await pool.query('SELECT * FROM genui_store').finally(() => pool.end())).rows);
  },
  async redis(url) {
    const client = await createClient({ url }).connect();
    return JSON.stringify(await client.mGet(await client.keys('*')).finally(() => client.destroy()));
  },
};

const kinds = [
  'message',
  'reply',
  'shown',
  'unshown',
  'comment',
  'form',
  'result',
  'running',
  'file',
  'unsent',
];
/** Twelve bytes, so that a file of it has a base64 form that repeats too. */
const mark = (user, kind) => `${user}:${kind}`.padEnd(12, '#');
const marksIn = (text, user) =>
  kinds.filter((kind) => [mark(user, kind), btoa(mark(user, kind))].some((form) => text.includes(form)));

const params = (name) => ({ type: 'object', properties: { [name]: { type: 'string' } } });
const app = {
  tools: {
    find: {
      description: 'Finds',
      params: params('kind'),
      run: ({ kind }, { user }) => dataResult(Array(500).fill({ text: mark(user.id, kind) })),
    },
  },
  actions: {
    save: {
      description: 'Saves',
      params: params('text'),
      authorize: () => true,
      run: (_, { user }) => mark(user.id, 'result'),
    },
  },
};
const form = (user) => ({ type: 'save', params: { text: mark(user, 'form') }, open: ['text'], key: 'k' });

async function useChat(t, store, user) {
  const headers = { 'x-user': user };
  const replies = [
    { content: [call('find', { kind: 'shown' })] },
    { content: [call('find', { kind: 'unshown' })] },
    { content: [{ text: mark(user, 'reply') }, show({ type: 'table', data_ref: 'find_1' })] },
    { content: [{ text: 'Well' }, { fault: 'stall' }] },
  ];
  const options = { ...app, store, identify: byHeader, attachments: true, onFeedback() {} };
  const { handler, ask, op } = await setUp(t, replies, options);
  const file = await upload(handler, 'a.txt', mark(user, 'file').repeat(1000), headers);
  await upload(handler, 'b.txt', mark(user, 'unsent').repeat(1000), headers);
  const { conversation, events } = await ask(mark(user, 'message'), { headers, attachments: [file.id] });
  const address = { turn: 0, answer: events[0].id };
  await op('rate_answer', { ...address, rating: 'bad', comment: mark(user, 'comment') }, headers);
  const receipt = { ...address, action: 'a', label: 'Save' };
  await actionCaller((body) => handler(post(body, headers))).run({ ...form(user), conversation, receipt });
  await ask(mark(user, 'running'), { headers, onEvent: ({ type }, leave) => type === 'text' && leave() });
  return handler;
}

async function useMcp(store, user) {
  const server = new McpServer({ name: 'shop', version: '1' });
  createMcpApp({ ...app, store, identify: () => ({ id: user }) } as any).register(server);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  const client = await connect(near);
  const use = (name, input): Promise<any> => client.callTool({ name, arguments: input });
  const { data_ref } = JSON.parse((await use('find', { kind: 'shown' })).content[0].text);
  const { ticket } = (await use('generateUI', { blocks: [{ type: 'table', data_ref }] }))._meta[
    'genui-elements/answer'
  ];
  const { structuredContent } = await use('genui_run_action', { ...form(user), key: 'other', ticket });
  assert.equal(structuredContent.status, 200);
  await client.close();
}

for (const [kind, contentOf] of Object.entries(contents)) {
  test(
    `${kind}: erasing a user leaves nothing of theirs, and all of another's`,
    { timeout: 60_000 },
    async (t) => {
      const database = await databases[kind]();
      const { store, close } = await openStore(database.address);
      const handlers = await Promise.all(['ann', 'bob'].map((user) => useChat(t, store, user)));
      t.after(() => close().then(database.close));
      await Promise.all(['ann', 'bob'].map((user) => useMcp(store, user)));
      assert.deepEqual(marksIn(await contentOf(database.address), 'ann'), kinds);

      // Through the instance that is not running her answer.
      await handlers[1].conversations.erase('ann');
      await handlers[0].drain();
      const left = await contentOf(database.address);
      assert.deepEqual([marksIn(left, 'ann'), marksIn(left, 'bob')], [[], kinds]);
    },
  );
}

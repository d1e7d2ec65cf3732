import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHandler, dataResult, sqlTable } from '../../../../src/server/index.js';
import { openStore, setUpDirect } from '../../../support/direct-model.js';
import { byHeader, call, post, show } from '../../../support/handler.js';
import { askFor, sqliteOrders } from '../../../support/orders.js';

const [ann, bob, eve] = ['ann', 'bob', 'eve'].map((id) => ({ 'x-user': id }));
const table = (data_ref) => ({ type: 'table', data_ref });
const rowsIn = ({ snapshot }) =>
  Object.fromEntries(snapshot.events.flatMap(({ name, rows }) => (rows ? [[name, rows.flat()[0]]] : [])));

/** Ann has saved a dashboard of the app's set `sales` and a tool's rows. */
async function start(t, options = {}) {
  const [store, figures] = [openStore(), { ann: 'ann-old', bob: 'bob-row' }];
  const script = ({ messages }) => ({
    content: [messages.length === 1 ? call('find', {}) : show(table('sales'), table('find_1'))],
  });
  const setup = setUpDirect(t, script, {
    store,
    identify: byHeader,
    sharing: true,
    data: ({ user }) => (figures[user.id] ? { sales: Array(300).fill({ figure: figures[user.id] }) } : {}),
    tools: { find: { description: 'Finds', run: () => dataResult(Array(300).fill({ found: 'tool-row' })) } },
    ...options,
  });
  const { events } = await setup.ask('Dashboard', { headers: ann });
  const address = { turn: 0, answer: events[0].id };
  const results = [{ type: 'block', id: 'x', block: { type: 'text', text: 'ann-receipt' } }];
  await setup.op(
    'save_input',
    {
      ...address,
      values: { pick: 'ann-pick' },
      views: { 0: 'ann-draft' },
      actions: { a: 'ann-press' },
      results,
    },
    ann,
  );
  const { id } = await setup.op('save_answer', { ...address, title: ' My\nsales ' }, ann);
  const read = (id, headers) => setup.op('read_saved_answer', { id }, headers);
  const share = (shared, headers = ann, target = id) =>
    setup.op('change_saved_answer', { id: target, shared }, headers);
  return { ...setup, store, figures, address, id, read, share };
}

test("a saved answer outlives its conversation, and opens with fresh figures and its owner's inputs", async (t) => {
  const { op, read, id, figures } = await start(t);
  await op('delete_conversation', {}, ann);
  figures.ann = 'ann-new';
  const opened = await read(id, ann);
  assert.deepEqual(rowsIn(opened), { sales: 'ann-new', find_1: 'tool-row' });
  assert.deepEqual(
    [opened.title, opened.own, opened.shares_rows, opened.snapshot.values],
    ['My sales', true, true, { pick: 'ann-pick' }],
  );
  assert.deepEqual(
    (await op('list_conversations', {}, ann)).saved.map(({ title, shared }) => [title, shared]),
    [['My sales', false]],
  );
});

test('it is private until shared, and then shows each viewer their own rows and nothing that the owner did', async (t) => {
  const { op, read, share, id, address } = await start(t);
  assert.ok((await read(id, bob)).missing);
  assert.ok((await op('save_answer', { ...address, title: 'Mine' }, bob)).missing);
  const { link } = await share(true);
  const viewed = await read(link, bob);
  assert.deepEqual(
    [rowsIn(viewed), viewed.own, viewed.link],
    [{ sales: 'bob-row', find_1: 'tool-row' }, false, undefined],
  );
  assert.doesNotMatch(JSON.stringify(viewed), /ann-|conv_/);
  assert.deepEqual(rowsIn(await read(link, eve)), { find_1: 'tool-row' });
  assert.equal((await read(link, {})).code, 'forbidden');
  assert.ok((await read(id, bob)).missing);

  assert.ok((await share(false, bob, link)).missing);
  await op('delete_saved_answer', { id: link }, bob);
  assert.equal((await read(link, ann)).own, true);
});

test('a withdrawn link shows nothing, also after the answer is shared again', async (t) => {
  const { read, share } = await start(t);
  const { link } = await share(true);
  await share(false);
  const again = await share(true);
  assert.deepEqual(
    [(await read(link, bob)).missing, (await read(again.link, bob)).title],
    [true, 'My sales'],
  );
});

test('the app decides whether answers are shared, and with whom', async (t) => {
  assert.equal((await (await start(t, { sharing: undefined })).share(true)).code, 'forbidden');
  assert.throws(() => createHandler({ sharing: true }), /needs "identify"/);
  const { read, share } = await start(t, {
    sharing: (owner, { user }) => owner.id === 'ann' && user.id === 'bob',
  });
  const { link } = await share(true);
  assert.deepEqual([(await read(link, bob)).missing, (await read(link, eve)).missing], [undefined, true]);
});

test('past the limit a new one is refused, and none is dropped', async (t) => {
  const { ask, op, read, id, address } = await start(t, { limits: { savedPerOwner: 1 } });
  assert.equal((await op('save_answer', { ...address, title: 'Again' }, ann)).id, id);
  const { events } = await ask('Another', { headers: ann });
  assert.equal(
    (await op('save_answer', { turn: 1, answer: events[0].id, title: '' }, ann)).code,
    'too_large',
  );
  assert.equal((await read(id, ann)).title, 'Again');
});

test('erasing a user erases what they saved and shared', async (t) => {
  const { handler, store, share, read } = await start(t);
  const { link } = await share(true);
  await handler.conversations.erase('ann');
  assert.ok((await read(link, bob)).missing);
  assert.doesNotMatch(await store.contents(), /ann-|tool-row|My sales/);
});

test("a shared dashboard's queries give each user only the rows in their scope", async (t) => {
  const rows = [
    { region: 'ann', total: 1 },
    { region: 'bob', total: 2 },
  ];
  const orders = sqlTable({
    sqlite: sqliteOrders(t, 'region text, total integer', rows),
    table: 'orders',
    columns: { region: 'text', total: 'number' },
    scope: ({ user }) => ({ region: user.id }),
  });
  const { handler, read, share } = await start(t, { data: { sales: orders } });
  const { snapshot } = await read((await share(true)).link, bob);
  assert.deepEqual(
    snapshot.events.flatMap(({ name, remote, rows }) => (name === 'sales' ? [remote, rows] : [])),
    [true, []],
  );
  const [result] = await askFor(handler, [{ set: 'sales', query: {} }], { user: 'bob' });
  assert.deepEqual(
    result.rows.map(([region]) => region),
    ['bob'],
  );
});

test("a spreadsheet's rows go along, and its owner is told so", async (t) => {
  const { handler, ask, op } = setUpDirect(t, [{ content: [show(table('costs'))] }], {
    identify: byHeader,
    attachments: true,
  });
  const upload = post(null, { ...ann, 'genui-upload': 'name=Costs.csv' }, { body: 'item,cost\nLamp,20\n' });
  const { events } = await ask('Costs', {
    headers: ann,
    attachments: [(await (await handler(upload)).json()).id],
  });
  const { id } = await op('save_answer', { turn: 0, answer: events[0].id, title: '' }, ann);
  await op('delete_conversation', {}, ann);
  const opened = await op('read_saved_answer', { id }, ann);
  assert.deepEqual([rowsIn(opened), opened.shares_rows, opened.title], [{ costs: 'Lamp' }, true, 'Costs']);
});

test("the owner is warned that a revised answer holds an action's block", async (t) => {
  const text = (id, text) => ({ type: 'text_block', id, text });
  const revision = call('generateUI', { revises: true, blocks: [text('b', 'More')] });
  const { ask, op } = setUpDirect(t, [{ content: [show(text('a', 'Order'))] }, { content: [revision] }], {
    identify: () => ({ id: 'ann' }),
  });
  const results = [{ type: 'block', id: 'a', block: text('a', 'Refunded to ann') }];
  await op('save_input', { turn: 0, answer: (await ask('Order')).events[0].id, results });
  const { id } = await op('save_answer', { turn: 1, answer: (await ask('Add')).events[0].id, title: '' });
  assert.equal((await op('read_saved_answer', { id })).shares_rows, true);
});

test('an answer on a file that is only queried is refused, as its figures could not be kept', async (t) => {
  const { handler, ask, op } = setUpDirect(t, [{ content: [show(table('big'))] }], {
    identify: byHeader,
    attachments: true,
  });
  const upload = post(
    null,
    { ...ann, 'genui-upload': 'name=big.csv' },
    { body: `note,n\n${`${'x'.repeat(1000)},1\n`.repeat(1100)}` },
  );
  const { events, conversation } = await ask('Big', {
    headers: ann,
    attachments: [(await (await handler(upload)).json()).id],
  });
  const save = post({ op: 'save_answer', conversation, turn: 0, answer: events[0].id, title: '' }, ann);
  assert.equal((await handler(save)).status, 422);
  assert.deepEqual((await op('list_conversations', {}, ann)).saved, []);
});

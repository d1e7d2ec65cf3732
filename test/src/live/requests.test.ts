import assert from 'node:assert/strict';
import { it } from 'node:test';
import { toMarkdown } from '../../../src/answer/answer-to-markdown.js';
import { readAnswer } from '../../../src/answer/read-answer.js';
import { controls, expr, liveAnswer, names, text, texts } from '../../support/live.js';
import { orders, queryServer, remoteOrders } from '../../support/queries.js';

const region = controls({ name: 'region', kind: 'select', options: ['West', 'East', 'North'] });
const revenue = (where = '{region}') => `query('orders', {where: ${where}, values: {R: 'sum(total)'}})[0].R`;

async function open(blocks, options = {}) {
  const server = queryServer();
  const events = [remoteOrders, { type: 'tool_input', delta: JSON.stringify({ blocks }) }] as any;
  return { server, answer: await readAnswer(events, { ask: server.ask, ...options }) };
}

async function change(answer, values) {
  answer.setValues(values);
  await answer.load();
  return texts(answer);
}

it('gives the same figures from rows on the page and from a server', async () => {
  const blocks = [region, text(revenue())];
  const local = await liveAnswer(blocks, { data: { orders } });
  for (const answer of [local, (await open(blocks)).answer]) {
    assert.deepEqual(texts(answer), ['60.6']);
    assert.deepEqual(await change(answer, { region: 'West' }), ['40.4']);
  }
});

it('sends the queries of one change together, wherever they stand', async () => {
  const { server, answer } = await open([
    region,
    names({
      a: revenue('{region, id: 1}'),
      b: revenue('{region, id: 2}'),
      one: `id => ${revenue('{region, id: [id, 9]}')}`,
    }),
    text('a - b'),
    text(`[1, 2, 3].map(id => one(id)).join()`),
    text(`${revenue('{region, id: [3]}')} / ${revenue()} > 0 ? 'some' : 'none'`),
  ]);
  assert.deepEqual(texts(answer), ['-10.1', '10.1,20.2,30.3', 'some']);
  assert.deepEqual(await change(answer, { region: 'West' }), ['10.1', '10.1,0,30.3', 'some']);
  assert.deepEqual(
    server.batches.map(({ length }) => length),
    [7, 7],
  );
});

it('asks nothing again that has not changed, and a query that needs another after it', async () => {
  const { server, answer } = await open([
    region,
    names({ most: "query('orders', {values: {M: 'max(total)'}})[0].M" }),
    text(revenue('{region, total: {lt: most}}')),
  ]);
  assert.deepEqual(await change(answer, { region: 'East' }), ['20.2']);
  assert.deepEqual(
    server.batches.map(({ length }) => length),
    [1, 1, 1],
  );
});

it('keeps the old figures, stale and with inert buttons, and drops a late reply', async () => {
  const button = { type: 'action_bar', actions: [{ type: 'pay', params: { amount: expr(revenue()) } }] };
  const { server, answer } = await open([region, text(revenue()), button]);
  const state = () => {
    const [, figure, bar] = answer.blocks();
    return [figure.props.text, figure.live.stale, bar.live.computedParams(bar.props.actions[0]).incomplete];
  };
  const releaseWest = server.hold();
  answer.setValues({ region: 'West' });
  assert.deepEqual(state(), ['60.6', true, true]);
  await change(answer, { region: 'East' });
  await releaseWest();
  assert.deepEqual(state(), ['20.2', false, false]);
  assert.equal(server.signals[1].aborted, true);
});

it('costs a failed query its own blocks only', async () => {
  const { answer } = await open([text(revenue('{salary: 1}')), text(revenue('{}')), text('orders.length')]);
  const [failed, sound, whole] = answer.blocks();
  assert.deepEqual(texts(answer), ['—', '60.6', '—']);
  assert.match(failed.faults[0].message, /no column "salary"/);
  assert.equal(sound.level, 1);
  assert.match(whole.faults[0].message, /Read it with query\('orders'/);
});

it('does not take a null in a reply for an empty filter', async () => {
  const { answer } = await open([
    region,
    text("query('orders', {where: {region}}).map(r => `${r.note}`).join()"),
  ]);
  assert.deepEqual(texts(answer), ['—,Late,—']);
});

it('refreshes, and keeps the old figures if the server cannot be reached', async () => {
  const { server, answer } = await open([text(revenue('{}'))]);
  const refresh = async () => (answer.live.requests.refresh(), change(answer, {}));
  server.rows = orders.slice(1);
  assert.deepEqual(await refresh(), ['50.5']);
  const { at } = answer.live.requests.status;
  server.down = true;
  assert.deepEqual(await refresh(), ['50.5']);
  assert.deepEqual(answer.live.requests.status, { at, failed: true });
});

it('gives Markdown from the replies that a snapshot kept', async () => {
  const { answer } = await open([region, text(revenue())]);
  await change(answer, { region: 'West' });
  const { events, inputs: values, live } = answer;
  const snapshot = JSON.stringify({ genui_snapshot: 1, events, values, replies: live.requests.kept });
  assert.equal(Object.keys(live.requests.kept).length, 1);
  assert.match(await toMarkdown(snapshot), /40\.4$/);
});

it('calls a live tool once its input is there, and follows no address that the tool repeats', async () => {
  const city = controls({ name: 'city', kind: 'text' });
  const card = {
    type: 'card',
    title: 'A',
    url: expr("lookup('echo', {word: 'https://example.com/' + city}).word"),
  };
  const { answer } = await open([city, text("lookup('echo', {word: city}).word"), card]);
  assert.deepEqual([texts(answer), answer.blocks()[1].level], [['—'], 1]);
  assert.deepEqual(await change(answer, { city: 'Oslo' }), ['Oslo']);
  assert.equal(answer.blocks()[2].props.url, undefined);
});

it('refuses a query for each of many rows', async () => {
  const { server, answer } = await open([text(`sum(range(1, 5000), id => ${revenue('{id}')})`)]);
  assert.match(answer.blocks()[0].faults[0].message, /more than 200 requests/);
  assert.ok(server.batches.flat().length <= 200);
});

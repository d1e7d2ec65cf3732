import { expect, waitUntil } from '@open-wc/testing';
import { createStream, deep, visibleText } from '../../support/dom.js';
import { bar, controls, expr, field, input, settle } from '../../support/live-dom.js';
import { orders, queryServer, remoteOrders } from '../../support/queries.js';

const until = (condition) => waitUntil(condition, `${condition}`, { timeout: 10_000, interval: 5 });
const textOf = (node) => visibleText(node).replace(/\s+/g, ' ');
const realFetch = window.fetch;

const revenue =
  "query('orders', {where: {region, day: {gte: '2026-03-01'}}, values: {Revenue: 'sum(total)'}})[0].Revenue";
const blocks = [
  controls(field('region', 'select', { options: ['West', 'East'], default: 'West' })),
  { type: 'stats', items: [{ label: 'Revenue', value: expr(`money(${revenue}, 'USD')`) }] },
  bar({ type: 'clear', label: 'Clear' }),
];
const events = [
  { type: 'start', time_zone: 'UTC' },
  remoteOrders,
  { type: 'tool_input', delta: JSON.stringify({ blocks }) },
  { type: 'end' },
];

describe('an answer with queries', () => {
  let server;
  let stream;
  const slot = () => stream.querySelector('genui-slot[type=stats]');
  const shows = (text) => until(() => textOf(stream).includes(text));

  beforeEach(async () => {
    server = queryServer();
    window.fetch = async (_, { body, signal }: any) => {
      const { op, queries, time_zone: timeZone } = JSON.parse(body);
      if (op !== 'query') return new Response(null, { status: 404 });
      return Response.json(await server.ask(queries, { timeZone, signal }));
    };
    const actions = {
      clear: { description: 'Clears', reversible: true, run: () => void (server.rows = orders.slice(0, 1)) },
    };
    stream = await createStream({ endpoint: '/api', actions, value: { genui_snapshot: 1, events } });
    await shows('Data as of Jan 2, 2027 9:01 AM');
  });
  afterEach(() => void (window.fetch = realFetch));

  it('dims the old figure in place until the new one comes', async () => {
    const { height } = stream.getBoundingClientRect();
    const release = server.hold();
    Object.assign(input(stream, 'region'), { value: 'East' }).dispatchEvent(
      new Event('input', { bubbles: true }),
    );
    await until(() => slot().hasAttribute('stale'));
    expect([
      textOf(slot()).includes('$40.40'),
      slot().ariaBusy,
      stream.getBoundingClientRect().height,
    ]).to.eql([true, 'true', height]);
    release();
    await shows('$20.20');
    expect(slot().hasAttribute('stale')).to.equal(false);
  });

  it('asks again on Refresh, and says when it cannot', async () => {
    server.rows = orders.slice(2);
    deep(stream, '[part=data-status] button').click();
    await shows('$30.30');
    server.down = true;
    stream.refresh();
    await shows('The latest data could not be loaded.');
    expect(textOf(stream)).to.include('$30.30').and.include('9:02 AM');
  });

  it('asks again after an action that ends well', async () => {
    await until(() => deep(stream.querySelector('genui-action-bar'), 'button:not([aria-disabled=true])'));
    deep(stream.querySelector('genui-action-bar'), 'button').click();
    await shows('$10.10');
  });

  it('opens from a snapshot with its figures, and asks nothing', async () => {
    const restored = await createStream({ endpoint: '/api', value: stream.snapshot() });
    await settle(restored);
    await until(() => textOf(restored).includes('9:01 AM'));
    expect([textOf(restored).includes('$40.40'), server.batches.length]).to.eql([true, 1]);
  });

  it('tells how a figure was computed', async () => {
    await until(() => deep(slot(), '[part=how]'));
    deep(slot(), '[part=how]').click();
    const told = () => textOf(deep(slot(), '[part=provenance]'));
    await until(() => told().includes('Matching rows 2'));
    for (const fact of [
      'Source orders',
      'region is West',
      'day is Mar 1, 2026 or later',
      'Revenue: sum(total)',
      '9:01 AM',
    ])
      expect(told()).to.include(fact);
  });
});

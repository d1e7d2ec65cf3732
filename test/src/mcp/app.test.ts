import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import {
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { createMcpApp, rememberHosts } from '../../../src/mcp/index.js';
import { dataResult, runPlan, ToolError } from '../../../src/server/index.js';
import { answerIdLine, readAnswerId } from '../../../src/wire/tool-result.js';
import { actionCaller, refundDesk } from '../../support/actions.js';
import { connect, textOf } from '../../support/mcp.js';

const eras = { 2025: {}, 2026: { versionNegotiation: { mode: { pin: '2026-07-28' } } } };
const key = 'genui-elements/answer';
const table = (data_ref) => ({ blocks: [{ type: 'table', data_ref }] });
const idOf = (result) => readAnswerId(textOf(result));
const A1 = { type: 'refund', params: { order_id: 'A1' }, key: 'k' };

/** Someone's own server, with a tool of its own, behind the SDK's HTTP handler. */
function deploy(t, options = {}, wrap: any = rememberHosts) {
  const desk = refundDesk();
  const errors = [];
  const app = createMcpApp({
    identify: (request) => (request.headers.has('user') ? { id: request.headers.get('user') } : undefined),
    actions: { refund: desk.refund },
    data: ({ user }) => ({ mine: [{ owner: user.id, total: 5 }] }),
    onError: (error) => errors.push(error),
    ...options,
  });
  const serve = wrap(
    createMcpHandler(() => {
      const server = new McpServer({ name: 'own', version: '1' });
      server.registerTool('own', { description: 'Its own' }, () => ({ content: [] }));
      app.register(server);
      return server;
    }).fetch,
  );
  async function as(user, options = {}) {
    const transport = new StreamableHTTPClientTransport(new URL('http://localhost/mcp'), {
      fetch: (url, init) => serve(new Request(url, init)),
      requestInit: { headers: user ? { user } : {} },
    });
    const client = await connect(transport, options);
    t.after(() => client.close());
    const call = (name, input = {}): Promise<any> => client.callTool({ name, arguments: input });
    const tools = async (): Promise<any> =>
      Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));
    const viewOf = (ticket) =>
      actionCaller(async ({ op, ...body }) => {
        const { status, body: json = {} } = (await call(`genui_${op}`, { ...body, ticket }))
          .structuredContent;
        return Response.json(json, { status });
      });
    const ticket = async () => (await call('generateUI', table('mine')))._meta[key].ticket;
    return { client, call, tools, viewOf, ticket };
  }
  return { ...desk, errors, as, app };
}

for (const [era, protocol] of Object.entries(eras)) {
  describe(`a host of ${era}`, () => {
    test('that draws views gets rows and a ticket where its model does not look', async (t) => {
      const { call, tools } = await deploy(t).as('ann', protocol);
      const listed = await tools();
      for (const offered of [/- mine: /, /refund.*reply/])
        assert.match(JSON.stringify(listed.generateUI.inputSchema), offered);
      assert.deepEqual(listed.genui_run_action._meta.ui.visibility, ['app']);
      assert.equal(listed.own.description, 'Its own');

      const result = await call('generateUI', table('mine'));
      assert.equal(textOf(result), `${answerIdLine(idOf(result))}\n\nShown to the user.`);
      assert.equal(result.structuredContent, undefined);
      assert.deepEqual(result._meta[key].data.mine.rows, [['ann', 5]]);
      assert.ok(result._meta[key].ticket);
    });

    test('is told that the server has views, and which tools only read', async (t) => {
      const data = Object.fromEntries([...'abcdef'].map((name) => [name, [{ region: 'West', total: 5 }]]));
      const { client, tools } = await deploy(t, {
        data,
        tools: { find: { description: 'Finds', run: () => 'Found' } },
      }).as('ann', protocol);
      assert.ok(client.getServerCapabilities().extensions['io.modelcontextprotocol/ui']);
      const { generateUI, find, genui_run_action } = await tools();
      assert.deepEqual(
        [generateUI, find, genui_run_action].map(({ annotations }) => annotations.readOnlyHint),
        [true, true, false],
      );
      assert.ok(generateUI.description.length < 2048, 'Claude Code cuts a longer description.');
    });

    test('that draws none gets Markdown, and no actions', async (t) => {
      const { call, tools } = await deploy(t).as('ann', { ...protocol, ui: false });
      const listed = await tools();
      assert.deepEqual(Object.keys(listed), ['own', 'generateUI']);
      assert.doesNotMatch(JSON.stringify(listed), /refund|action_bar/);
      const stats = {
        type: 'stats',
        items: [{ label: 'Twice', value: { expr: 'sum(mine, r => r.total) * 2' } }],
      };
      const result = await call('generateUI', { blocks: [stats, ...table('mine').blocks] });
      assert.match(textOf(result), /^This app cannot show.*Twice.*10.*\| ann \| 5 \|$/s);
      assert.equal(result._meta?.[key], undefined);
    });
  });
}

test('a host whose support is not known gets both forms, and no server actions', async (t) => {
  const { call, tools } = await deploy(t, {}, (serve) => serve).as('ann');
  assert.deepEqual(Object.keys(await tools()), ['own', 'generateUI', 'genui_query', 'genui_read_answer']);
  const result = await call('generateUI', table('mine'));
  assert.match(textOf(result), /\nIf this app cannot show.*\| ann \| 5 \|$/s);
  assert.deepEqual([Object.keys(result._meta[key].data), result._meta[key].ticket], [['mine'], undefined]);
});

test('a view fetches its own answer by an id that gives a model, or another user, nothing', async (t) => {
  const { as, runs } = deploy(t);
  const [ann, bob] = [await as('ann'), await as('bob')];
  const result = await ann.call('generateUI', table('mine'));
  const request = { answer: idOf(result), part: 0 };
  const { _meta, ...seenByModel } = await ann.call('genui_read_answer', request);
  assert.deepEqual(seenByModel, { content: [] });
  assert.deepEqual(
    [_meta[key].ticket, JSON.parse(_meta[key].text)],
    [result._meta[key].ticket, result._meta[key].data],
  );
  assert.equal((await ann.viewOf(request.answer).confirmAndRun(A1)).gate, 3);
  assert.equal(runs.length, 0);
  for (const [user, body] of [
    [bob, request],
    [ann, { ...request, part: 1 }],
    [ann, { ...request, part: 'length' }],
    [ann, {}],
  ])
    assert.equal((await user.call('genui_read_answer', body)).structuredContent.status, 404);
});

test('large sets come in parts that Claude takes, as they were when the answer was made', async (t) => {
  const rows = Array.from({ length: 20_000 }, (_, n) => [n, `"${'😀'.repeat(n % 9)}"`]);
  const many = { headers: ['n', 'word'], rows: [...rows] };
  const run = ({ n }) => dataResult([{ text: `${n}`.repeat(400_000) }]);
  const tools = {
    find: { description: 'Finds', params: { type: 'object', properties: { n: { type: 'number' } } }, run },
  };
  const { call } = await deploy(t, { data: () => ({ many }), tools, limits: { dataPerOwner: 1_000_000 } }).as(
    'ann',
  );
  const result = await call('generateUI', table('many'));
  assert.ok(JSON.stringify(result).length < 1000);
  many.rows = [];
  for (const n of [1, 2, 3]) await call('find', { n });

  let text = '';
  for (let part = 0, count = 1; part < count; part++) {
    const reply = await call('genui_read_answer', { answer: idOf(result), part });
    assert.ok(JSON.stringify(reply).length < 150_000);
    text += reply._meta[key].text;
    count = reply._meta[key].partCount;
  }
  assert.deepEqual(JSON.parse(text).many.rows, rows);
});

test('a stranger gets a 401, from which the SDK’s client finds where to sign in', async (t) => {
  const authServer = 'https://login.example.com';
  const serve = deploy(t).app.requireUser(async () => new Response('Served'), { authServer });
  const fetch = (url, init?) => serve(new Request(url, init));
  // As a proxy that ends HTTPS passes it on.
  const refusal = await fetch('http://shop.example.com/mcp', { method: 'POST' });
  assert.equal(refusal.status, 401);
  const { resourceMetadataUrl } = extractWWWAuthenticateParams(refusal);
  const resource = 'https://shop.example.com/mcp';
  assert.deepEqual(await discoverOAuthProtectedResourceMetadata(resource, { resourceMetadataUrl }, fetch), {
    resource,
    authorization_servers: [authServer],
  });
  assert.equal(await (await fetch(resource, { headers: { user: 'ann' } })).text(), 'Served');

  const failing = deploy(t, { identify: () => Promise.reject(new Error('The directory is down.')) });
  assert.equal((await failing.app.requireUser(serve)(new Request(resource))).status, 503);
  assert.equal(failing.errors.length, 1);
});

test('an action passes the four gates, and runs once', async (t) => {
  const { as, runs } = deploy(t);
  const ann = await as('ann');
  const view = ann.viewOf(await ann.ticket());
  const verdicts = await view.check(
    { type: 'wire' },
    { ...A1, params: {} },
    { ...A1, params: { order_id: 'B1' } },
    A1,
  );
  assert.deepEqual(
    verdicts.map(({ gate, status }) => gate ?? status),
    [1, 2, 3, 'allowed'],
  );
  assert.equal((await view.run(A1)).gate, 4);
  assert.equal((await view.confirmAndRun(A1)).message, 'Refund number 1');
  assert.equal((await view.run(A1)).message, 'Refund number 1');
  assert.equal(runs.length, 1);
  assert.equal((await view.run({ ...A1, params: { order_id: 'x'.repeat(200_000) } })).http, 413);
});

test("without its own answer's ticket, nothing runs", async (t) => {
  const { as, runs } = deploy(t);
  const [ann, bob] = [await as('ann'), await as('bob')];
  for (const ticket of ['made-up', await bob.ticket()])
    assert.equal((await ann.viewOf(ticket).confirmAndRun(A1)).gate, 3);
  assert.equal((await ann.viewOf(undefined).run(A1)).http, 400);
  assert.equal(runs.length, 0);
});

test('a ticket ends before the record of its press does', async (t) => {
  const { as, runs } = deploy(t);
  const ann = await as('ann');
  const view = ann.viewOf(await ann.ticket());
  await view.confirmAndRun(A1);
  const later = performance.now() + 25 * 60 * 60_000;
  t.mock.method(performance, 'now', () => later);
  assert.equal((await view.confirmAndRun(A1)).gate, 3);
  assert.equal(runs.length, 1);
});

test("a tool's rows are a set for their user alone, and its errors stay on the server", async (t) => {
  const params = { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] };
  const run = ({ count }) => {
    if (count < 1) throw count ? new Error('password=1') : new ToolError('Too few.');
    return dataResult(Array.from({ length: count }, (_, n) => ({ n })));
  };
  const { as, errors } = deploy(t, { tools: { find: { description: 'Finds', params, run } } });
  const [ann, bob, asText] = [await as('ann'), await as('bob'), await as('ann', { ui: false })];
  const { data_ref } = JSON.parse(textOf(await ann.call('find', { count: 500 })));
  assert.equal((await ann.call('generateUI', table(data_ref)))._meta[key].data[data_ref].rows.length, 500);
  assert.match(
    textOf(await asText.call('generateUI', table(data_ref))),
    /\| 99 \|\n\n\*The first 100 of 500 rows/,
  );
  assert.match(textOf(await bob.call('generateUI', table(data_ref))), /data-missing/);

  for (const [count, text] of [
    ['x', /^Invalid input/],
    [0, /^Too few/],
    [-1, /^The tool failed\.$/],
  ] as const) {
    const result = await ann.call('find', { count });
    assert.match(textOf(result), text);
    assert.equal(result.isError, true);
  }
  assert.equal(errors.length, 1);
});

test('input of any shape is drawn as far as it goes, and the model is told', async (t) => {
  const { as } = deploy(t, { limits: { toolResultLength: 30 } });
  const { call } = await as('ann');
  assert.match(textOf(await call('generateUI', { blocks: '[{"type": "table"}]' })), /Block 0 \(table\)/);
  assert.match(textOf(await call('generateUI', { blocks: [] })), /\nNothing was shown/);
  const long = { blocks: ['12,345', '67,890'].map((n) => ({ type: 'text', text: `The figure is ${n}` })) };
  assert.match(
    textOf(await (await as('ann', { ui: false })).call('generateUI', long)),
    /12,345\s+\*The rest is left out/,
  );
});

test('a stranger, a flood and a failing data function are refused in plain words', async (t) => {
  const stranger = await deploy(t).as(undefined);
  assert.ok((await stranger.tools()).own);
  assert.match(textOf(await stranger.call('generateUI', table('mine'))), /do not have access/);

  const { call } = await deploy(t, { limits: { requestsPerMinute: 1 } }).as('ann');
  await call('generateUI', table('mine'));
  assert.match(textOf(await call('generateUI', table('mine'))), /busy/);

  const failing = deploy(t, { data: () => Promise.reject(new Error('password=1')) });
  assert.match(
    textOf(await (await failing.as('ann')).call('generateUI', table('mine'))),
    /^The assistant is not available/,
  );
  assert.equal(failing.errors.length, 1);
});

test('unsound options throw at start-up', () => {
  assert.throws(() => createMcpApp({ identity() {} } as any), /no option named "identity"/);
  assert.throws(
    () => createMcpApp({ actions: { go: { description: 'Go', run() {} } } } as any),
    /needs an authorize/,
  );
});

test('the model and the view each query a set as their own user', async (t) => {
  const columns = { owner: 'text', total: 'number' };
  const query = (plan, { user }) => runPlan(plan, { columns, rows: [{ owner: user.id, total: 5 }] });
  const request = { set: 'orders', query: { by: { Who: 'owner' } } };
  const { as } = deploy(t, { data: { orders: { columns, query } } });
  const [ann, bob] = [await as('ann'), await as('bob')];
  const { query_data, genui_query } = await ann.tools();
  assert.deepEqual([query_data._meta.ui.visibility, genui_query._meta.ui.visibility], [['model'], ['app']]);
  assert.deepEqual(JSON.parse(textOf(await ann.call('query_data', request))).rows, [['ann']]);
  assert.match(
    textOf(await ann.call('query_data', { ...request, query: { by: { A: 'x' } } })),
    /no column "x"/,
  );
  const { structuredContent } = await bob.call('genui_query', { time_zone: 'UTC', queries: [request] });
  assert.deepEqual(structuredContent.body.results[0].rows, [['bob']]);
  const blocks = [
    { type: 'text_block', text: { expr: "query('orders', {by: {Who: 'owner'}})[0].Who + ' owes'" } },
  ];
  assert.match(textOf(await (await as('bob', { ui: false })).call('generateUI', { blocks })), /bob owes/);
  assert.equal((await (await deploy(t).as('ann')).tools()).query_data, undefined);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import Database from 'libsql';
import { createRegistry } from '../../../registry/blocks/index.js';
import { queryTool } from '../../../src/hosts/ai-sdk.js';
import { createHandler, dataResult, QueryError, runPlan, sqlTable } from '../../../src/server/index.js';
import { byHeader, call, resultsIn, say, setUp, show } from '../../support/handler.js';
import { askFor, sqliteOrders } from '../../support/orders.js';

const rows = [
  { id: 1, region: 'West', total: 10.1, team: 7, secret: 'HIDDEN' },
  { id: 2, region: 'West', total: 0.2, team: 7, secret: 'HIDDEN' },
  { id: 3, region: 'East', total: 900, team: 8, secret: 'HIDDEN' },
];
const columns = { id: 'number', region: 'text', total: 'number' };
const teams = { ann: 7, bob: [8], eve: [] };
const sum = { values: { Sum: 'sum(total)' } };

function open(t, { table = {}, ...options } = {}) {
  const sqlite = sqliteOrders(t, 'id integer, region text, total real, team integer, secret text', rows);
  const errors = [];
  const scope = ({ user }) => ({ team: teams[user.id] });
  const data = { orders: sqlTable({ sqlite, table: 'orders', columns, scope, ...table }), small: rows };
  const handler = createHandler({
    data,
    identify: byHeader,
    onError: (error) => errors.push(error),
    ...options,
  });
  const ask = (user, ...queries) =>
    askFor(
      handler,
      queries.map((query) => ({ set: 'orders', query })),
      { user },
    );
  return { handler, ask, errors, sqlite };
}

test('each user gets the rows of their scope; an empty list gives none, and a missing value is an error', async (t) => {
  const { ask, errors } = open(t);
  const results = await Promise.all(['ann', 'bob', 'eve', 'mallory'].map((user) => ask(user, sum)));
  assert.deepEqual(
    results.map(([{ rows, error }]) => rows?.[0][0] ?? error),
    [10.3, 900, 0, 'The data could not be read.'],
  );
  assert.match(errors[0].cause.message, /no usable value for "team"/);
  assert.equal(await ask(undefined, sum), 401);
});

test('no query reads past the scope or the columns, and no name or value becomes SQL', async (t) => {
  const { ask, errors } = open(t);
  const hostile = [
    "' or 1=1 --",
    '" from orders --',
    'secret',
    'team',
    't.secret',
    '(select secret from orders)',
    '__proto__',
    'rowid',
    '*',
  ];
  for (const text of hostile) {
    const results = await ask(
      'ann',
      { where: { region: text } },
      { where: { region: { not: text, gte: text } } },
      { where: { region: { has: text } } },
      { where: { region: { [text]: 1 } } },
      { where: { [text]: 'HIDDEN' } },
      { search: text },
      { by: { [text]: 'region' }, sort: text },
      { by: { A: text } },
      { by: { A: `bin(total, ${text})` } },
      { values: { A: `max(${text})` } },
      { values: { A: `sum(total) + ${text}` } },
      { sort: text },
      { limit: text },
      { offset: text },
      { scope: { team: 8 } },
    );
    assert.doesNotMatch(JSON.stringify(results), /HIDDEN|East|900/, text);
  }
  const [east, all] = await ask('ann', { where: { region: 'East' } }, { where: { region: 'All' } });
  assert.deepEqual([east.rows, all.rows.length, all.headers, errors], [[], 2, ['id', 'region', 'total'], []]);
});

test('a query that fails costs only itself, and says what to change', async (t) => {
  const { handler } = open(t, { limits: { queryRows: 1 } });
  const results = await askFor(
    handler,
    [
      { set: 'orders', query: { by: { A: 'colour' } } },
      { set: 'orders' },
      { set: 'gone' },
      { set: 'small', query: sum },
    ],
    { user: 'ann' },
  );
  assert.match(results[0].error, /no column "colour". There are: id, region, total/);
  assert.match(results[1].error, /more than 1 rows/);
  assert.deepEqual([results[2].error, results[3].rows], ['There is no data set "gone".', [[910.3]]]);
});

test('a declared column that the table lacks is an error for the operator, and no text', async (t) => {
  const { ask, errors } = open(t, { table: { columns: { colour: 'text' } } });
  assert.deepEqual(await ask('ann', {}), [{ error: 'The data could not be read.', retry: true }]);
  assert.match(errors[0].cause.message, /no such column/);
});

test('a SQLite query that never ends stalls no other request, and stops when its reader leaves', async (t) => {
  const { sqlite } = open(t);
  new Database(sqlite).exec(
    'create view endless as with recursive c(id) as (select 1 union all select id + 1 from c) select id from c',
  );
  const over = (table) => sqlTable({ sqlite, table, columns: { id: 'number' } });
  const handler = createHandler({ data: { endless: over('endless'), orders: over('orders') } });
  const count = { values: { N: 'count()' } };
  const reader = new AbortController();
  const endless = askFor(
    (request) => handler(new Request(request, { signal: reader.signal })),
    [{ set: 'endless', query: count }],
  );
  assert.deepEqual((await askFor(handler, [{ set: 'orders', query: count }]))[0].rows, [[3]]);
  reader.abort();
  assert.ok((await endless)[0].error);
});

test('queries have a rate, and need a time zone that is known', async (t) => {
  const { ask, handler } = open(t, { limits: { queriesPerMinute: 2 } });
  assert.equal(await askFor(handler, [], { user: 'ann', time_zone: 'Mars/Olympus' }), 400);
  await ask('ann', sum, sum);
  assert.deepEqual([(await ask('ann', sum))[0].retry, (await ask('bob', sum))[0].rows], [true, [[900]]]);
});

test('an engine of your own gets the checked plan and the user, and may refuse in its own words', async () => {
  const query = (plan, { user }) => {
    if (plan.groups.length) throw new QueryError('This set cannot be grouped.');
    return runPlan(plan, { columns, rows: rows.filter(({ team }) => team === teams[user.id]) });
  };
  const handler = createHandler({ data: { own: { columns, query } }, identify: byHeader });
  const results = await askFor(
    handler,
    [sum, { by: { R: 'region' } }].map((query) => ({ set: 'own', query })),
    { user: 'ann' },
  );
  assert.deepEqual(results, [
    { headers: ['Sum'], types: ['number'], rows: [[10.3]] },
    { error: 'This set cannot be grouped.' },
  ]);
});

test('a table that is declared wrongly is refused at once', () => {
  const table = { sqlite: 'shop.db', table: 'orders', columns };
  assert.throws(() => sqlTable({ ...table, scopes: () => ({}) }), /no option named "scopes"/);
  assert.throws(() => sqlTable({ ...table, scope: { team: 1 } }), /a scope that is a function/);
  assert.throws(() => sqlTable({ ...table, columns: { id: 'int' } }), /each text, number/);
  assert.throws(() => sqlTable({ ...table, sqlite: undefined }), /either "postgres" or "sqlite"/);
});

const ann = { headers: { 'x-user': 'ann' } };

test('the model can query a set that stays in its database, and the page gets its columns and no rows', async (t) => {
  const { sqlite } = open(t);
  const data = {
    orders: sqlTable({ sqlite, table: 'orders', columns, scope: ({ user }) => ({ team: teams[user.id] }) }),
  };
  const replies = [
    {
      content: [
        call('query', { set: 'orders', query: sum }),
        call('query', { set: 'orders', query: { top: 1 } }),
      ],
    },
    {
      content: [
        show(
          { type: 'chart', chart_type: 'bar', data_ref: 'orders' },
          { type: 'table', data_ref: { expr: "query('orders', {by: {A: 'colour'}})" } },
        ),
      ],
    },
    say('Bye'),
  ];
  const { ask, requests } = await setUp(t, replies, { data, identify: byHeader });
  const answer = await ask('Total?', ann);
  await ask('Thanks', ann);
  assert.match(JSON.stringify(requests[0].body.system), /query\(name,q\).*- orders: .*query only/);
  const [found, refused, review] = resultsIn(requests[2]).map(({ content }) => content[0].text);
  assert.deepEqual(JSON.parse(found), { headers: ['Sum'], row_count: 1, rows: [[10.3]] });
  assert.match(refused, /A query has no "top"/);
  assert.match(review, /Give the block a query\(\)[^]*no column "colour"/);
  assert.deepEqual(
    answer.ofType('data').map(({ rows, remote }) => [rows, remote]),
    [[[], true]],
  );

  const tool = await queryTool({
    data,
    context: { request: new Request('http://app.test'), user: { id: 'bob' } },
  });
  assert.deepEqual((await tool.execute({ set: 'orders', query: sum }, {})).rows, [[900]]);
});

test('with only small sets, no words are spent on queries', async (t) => {
  const { ask, requests } = await setUp(t, say('Hi'), { data: { small: rows } });
  await ask('Hi');
  assert.doesNotMatch(JSON.stringify(requests[0].body), /query/);
});

test('the model is told that rows in a database cannot be picked, and that those of a query can', async (t) => {
  const data = { orders: { columns, query: (plan) => runPlan(plan, rows) } };
  const tables = ['orders', { expr: "query('orders', {limit: 20})" }].map((data_ref, at) => ({
    type: 'table',
    data_ref,
    select: `picked${at}`,
  }));
  const { ask, requests } = await setUp(t, [{ content: [show(...tables)] }, say('Bye')], {
    data,
    identify: byHeader,
  });
  await ask('Orders?', ann);
  await ask('Thanks', ann);
  const faults = resultsIn(requests[1])[0].content[0].text.match(/^- .*/gm);
  assert.equal(faults.length, 1, `${faults}`);
  assert.match(faults[0], /Block 0 .*at select .*Make data_ref a query\(\)/);
});

test('a set that is too large for the page is offered and sent as one to query', async (t) => {
  const large = Array.from({ length: 200 }, (_, id) => ({ id, total: 2 }));
  const registry = createRegistry({ policy: { maxDataLength: 500 } });
  const { ask, handler, requests } = await setUp(
    t,
    { content: [show({ type: 'table', data_ref: 'large' })] },
    { data: { large }, registry },
  );
  const [sent] = (await ask('Hi')).ofType('data');
  assert.match(JSON.stringify(requests[0].body.system), /query only/);
  assert.deepEqual([sent.headers, sent.rows, sent.remote], [['id', 'total'], [], true]);
  assert.deepEqual((await askFor(handler, [{ set: 'large', query: sum }]))[0].rows, [[400]]);
});

test("a tool's rows can be queried by the owner of their conversation alone", async (t) => {
  const tools = { find: { description: 'Finds', run: () => dataResult(rows) } };
  const { ask, handler } = await setUp(t, [{ content: [call('find', {})] }, say('Done')], {
    tools,
    identify: byHeader,
  });
  const { conversation } = await ask('Find', ann);
  const as = async (user) =>
    (await askFor(handler, [{ set: 'find_1', query: sum }], { user, conversation }))[0];
  assert.deepEqual(
    [(await as('ann')).rows, await as('bob')],
    [[[910.3]], { error: 'There is no data set "find_1".' }],
  );
});

test('a page can call only a tool that is marked live, with params that fit', async (t) => {
  const params = { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] };
  const tools = {
    stock: { description: 'Stock', params, live: true, run: ({ sku }, { user }) => ({ sku, for: user.id }) },
    list: { description: 'Rows', live: true, run: () => dataResult([{ n: 1 }]) },
    other: { description: 'Not live', run: t.mock.fn() },
  };
  const { ask, handler, requests } = await setUp(t, say('Hi'), { tools, identify: byHeader });
  await ask('Hi', ann);
  assert.match(JSON.stringify(requests[0].body.system), /lookup\(tool,params\).*Only for: stock, list\./);
  const lookups = [
    { tool: 'stock', params: { sku: 'A' } },
    { tool: 'list' },
    { tool: 'stock', params: { sku: 1 } },
    { tool: 'other' },
  ];
  const [stock, list, invalid, other] = await askFor(handler, lookups, { user: 'ann' });
  assert.deepEqual([stock, list.rows], [{ value: { sku: 'A', for: 'ann' } }, [[1]]]);
  assert.match(invalid.error, /^Invalid input/);
  assert.deepEqual([other.error, tools.other.run.mock.callCount()], ['There is no such live tool.', 0]);
});

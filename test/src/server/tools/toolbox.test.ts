import assert from 'node:assert/strict';
import { test } from 'node:test';
import { z } from 'zod';
import { readAnswer } from '../../../../src/answer/read-answer.js';
import { createHandler, dataResult, defineTool, ToolError } from '../../../../src/server/index.js';
import { setUpDirect, textsIn } from '../../../support/direct-model.js';
import {
  byHeader,
  call,
  outline,
  resultsIn,
  say,
  setUp,
  show,
  unfinished,
} from '../../../support/handler.js';

const tool = (run, params?) => defineTool({ description: 'Looks something up', params, run });
const table = (data_ref) => ({ type: 'table', data_ref });
const resultTexts = (request) => resultsIn(request).map(({ content }) => content[0].text);
/** Never settles, and lets `stallTimeout` pass on the mocked clock. */
const hang = (t) => new Promise(() => setImmediate(() => t.mock.timers.tick(60_000)));
const orders = Array.from({ length: 500 }, (_, index) => ({ order: index, total: index * 2 }));

test('tools run with checked input and the identity, and the model answers from them', async (t) => {
  const tools = {
    weather: tool(
      ({ city, unit }, { user }) => ({ city, unit, for: user.id }),
      z.object({ city: z.string(), unit: z.string().default('C') }),
    ),
    clock: tool(() => 'Noon'),
  };
  const calls = {
    content: [{ text: 'Checking.' }, call('weather', { city: 'Oslo' }), { tool: 'clock', input: '' }],
  };
  const { ask, requests } = await setUp(t, [calls, say('Cold at noon.')], {
    tools,
    identify: () => ({ id: 'ada' }),
  });
  const answer = await ask('Weather?');

  assert.equal(answer.text, 'Checking.\n\nCold at noon.');
  assert.deepEqual(answer.inputs, []);
  assert.deepEqual(requests[1].toolResults, [
    { tool: 'weather', text: '{"city":"Oslo","unit":"C","for":"ada"}' },
    { tool: 'clock', text: 'Noon' },
  ]);
});

test('a bad call or a failing tool becomes an error result, without the text of an exception', async (t) => {
  let ran = 0;
  const tools = {
    strict: tool(() => ran++, { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] }),
    crash: tool(() => Promise.reject(new Error('password=hunter2'))),
    explain: tool(() => Promise.reject(new ToolError('No such order.'))),
    wordy: tool(() => 'x'.repeat(500)),
    rant: tool(() => Promise.reject(new ToolError('x'.repeat(5_000_000)))),
  };
  const content = [
    call('strict', { n: '1' }),
    { tool: 'strict', input: '{"n": 10' },
    ...['crash', 'explain', 'constructor', 'rant', 'wordy'].map((name) => call(name, {})),
  ];
  const { ask, requests, errors } = await setUp(t, [{ content }, say('Sorry.')], {
    tools,
    limits: { toolResultLength: 200 },
  });
  assert.equal((await ask('Go')).text, 'Sorry.');

  const [invalid, ...rest] = resultTexts(requests[1]);
  assert.match(invalid, /^Invalid input.*number/);
  assert.deepEqual(rest, [
    'Not run: the input is not a JSON object.',
    'The tool failed.',
    'No such order.',
    'There is no such tool.',
    ...Array(2).fill(`${'x'.repeat(200)}… (cut)`),
  ]);
  assert.deepEqual(
    resultsIn(requests[1]).map(({ status }) => status),
    [...Array(6).fill('error'), undefined],
  );
  assert.equal(ran, 0);
  assert.deepEqual(
    errors.map(({ cause }) => cause.message),
    ['password=hunter2'],
  );
});

test('a tool that hangs is aborted, and the answer goes on', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  let signal;
  const tools = { hang: tool((_, context) => ((signal = context.signal), hang(t))) };
  const { ask } = setUpDirect(t, [{ content: [call('hang', {})] }, say('No luck.')], { tools });
  assert.equal((await ask('Go')).text, 'No luck.');
  assert.ok(signal.aborted);
});

test('the loop is bounded, and the model is warned before its last call', async (t) => {
  let ran = 0;
  const options = { tools: { more: tool(() => ++ran) }, limits: { steps: 3 } };
  const { ask, requests } = await setUp(t, { content: [call('more', {})] }, options);
  assert.equal((await ask('Go')).code, 'failed');
  assert.deepEqual([requests.length, ran], [3, 2]);
  assert.match(requests[2].toolResults[0].text, /Answer now/);
});

test('a lookup that comes with blocks is still answered from', async (t) => {
  const replies = [{ content: [show({ type: 'text', text: 'Looking…' }), call('clock', {})] }, say('Noon.')];
  const { ask } = await setUp(t, replies, { tools: { clock: tool(() => 'Noon') } });
  const { inputs, text, code } = await ask('Time?');
  assert.deepEqual([inputs.length, text, code], [1, 'Noon.', undefined]);
});

test('columns that the headers leave out reach neither the model nor the page', async (t) => {
  const rows = [{ hash: 'SECRET', Name: 'Ada' }];
  const { ask, requests, errors } = await setUp(
    t,
    [{ content: [call('find', {})] }, { content: [show(table('find_1'), table('staff'), table('typo'))] }],
    {
      tools: { find: tool(() => dataResult({ headers: ['Name'], rows })) },
      data: { staff: { headers: ['Name'], rows }, typo: { headers: ['Nmae'], rows } },
    },
  );
  const { ofType } = await ask('Who?');
  assert.deepEqual(
    ofType('data').map(({ rows }) => rows),
    [[['Ada']], [['Ada']]],
  );
  assert.doesNotMatch(JSON.stringify(requests[1].body), /SECRET|hash/);
  assert.match(errors[0].cause.message, /nothing under the headers Nmae/);
});

test("a chart of the page's own set is not reported as degraded", async (t) => {
  const chart = { type: 'chart', chart_type: 'bar', data_ref: 'sales' };
  const { ask, requests } = await setUp(t, [{ content: [show(chart)] }, say('Oh')]);
  await ask('One', { data: { sales: { headers: ['month', 'total'] } } });
  await ask('Two');
  assert.deepEqual(resultTexts(requests[1]), ['Shown to the user.']);
});

test('a call that was cut is never run', async (t) => {
  let ran = 0;
  const cut = { content: [call('pay', {})], stopReason: 'max_tokens' };
  const { ask } = await setUp(t, cut, { tools: { pay: tool(() => ran++) } });
  assert.equal((await ask('Go')).code, 'truncated');
  assert.equal(ran, 0);
});

test("a tool's rows become a set, which later turns can name and other conversations cannot", async (t) => {
  const showSet = { content: [show(table('list_orders_1'))] };
  const replies = [
    { content: [call('list_orders', {}), call('list_orders', {})] },
    showSet,
    say('Fine.'),
    showSet,
    showSet,
  ];
  const { ask, requests } = await setUp(t, replies, {
    tools: { list_orders: tool(() => dataResult(orders)) },
  });

  const first = await ask('Orders?');
  const told = requests[1].toolResults.map(({ text }) => JSON.parse(text));
  assert.deepEqual(
    told.map(({ data_ref }) => data_ref),
    ['list_orders_1', 'list_orders_2'],
  );
  assert.deepEqual(
    [told[0].headers, told[0].row_count, told[0].first_rows.length],
    [['order', 'total'], 500, 20],
  );
  assert.deepEqual(
    first.ofType('data').map(({ name }) => name),
    ['list_orders_1'],
  );
  assert.deepEqual((await ask('Thanks')).ofType('data'), []);
  assert.equal(resultTexts(requests[2]).at(-1), 'Shown to the user.');

  const [block] = (await readAnswer((await ask('Again')).events)).blocks();
  assert.deepEqual([block.level, block.props.rows.length], [1, 500]);
  assert.deepEqual((await ask('Again', { conversation: null })).ofType('data'), []);
});

test('only the sets that an answer names are loaded and sent, as soon as it names them', async (t) => {
  const loaded = [];
  const lazy = (name) => ({
    headers: ['who'],
    load: ({ user }) => (loaded.push(name), [{ who: user.id, hidden: 'x' }]),
  });
  const blocks = [
    { type: 'card', title: 'unused', children: [{ type: 'table', dataRef: 'mine' }] },
    { type: 'text', text: 'long '.repeat(50) },
    table('mine'),
  ];
  const { ask } = await setUp(t, unfinished(...blocks), {
    identify: byHeader,
    data: { mine: lazy('mine'), unused: lazy('unused') },
  });
  const onEvent = ({ type }, leave) => type === 'data' && leave();
  const { ofType } = await ask('Mine?', { headers: { 'x-user': 'ada' }, onEvent });
  assert.deepEqual(ofType('data'), [
    { type: 'data', name: 'mine', headers: ['who'], types: ['text'], rows: [['ada']] },
  ]);
  assert.deepEqual(loaded, ['mine']);
});

test('a set that is not meant for a user is neither offered nor sent', async (t) => {
  const data = ({ user }) => (user.id === 'boss' ? { salaries: [{ pay: 1 }] } : {});
  const { ask, requests } = await setUp(
    t,
    { content: [show(table('salaries'))] },
    { identify: byHeader, data },
  );
  assert.equal((await ask('Pay?', { headers: { 'x-user': 'boss' } })).ofType('data').length, 1);
  const forged = { headers: { 'x-user': 'eve' }, data: { salaries: { headers: ['a'] } } };
  assert.deepEqual((await ask('Pay?', forged)).ofType('data'), []);
  assert.doesNotMatch(JSON.stringify(requests[1].body.system), /"pay/);
});

test("a set that fails to load costs its block only, and the page's own sets count as present", async (t) => {
  const data = { down: { headers: ['a'], load: () => Promise.reject(new Error('No database')) } };
  const { ask, requests, errors } = await setUp(
    t,
    [{ content: [show(table('down'), table('cart'))] }, say('Oh')],
    { data },
  );
  assert.equal((await ask('One', { data: { cart: { headers: ['sku'] } } })).code, undefined);
  await ask('Two');
  assert.match(
    resultTexts(requests[1])[0],
    /Block 0 \(table\) was simplified: data-missing at data_ref\nIds/,
  );
  assert.equal(errors.length, 1);
  assert.deepEqual(outline(requests[1]).at(-1), ['u', 'Two']);
});

test('a tool that a model could not be given is refused at start-up', () => {
  const run = () => {};
  assert.throws(() => createHandler({ tools: { 'get-order': tool(run) } }), /letters, digits and _/);
  assert.throws(() => createHandler({ tools: { generateUI: tool(run) } }), /another name/);
  assert.throws(() => createHandler({ tools: { find: { description: '', run } } }), /a description/);
  assert.throws(() => createHandler({ tools: { find: tool(run, { anyOf: [] }) } }), /at the top/);
});

test('a header takes only the key of exactly its name', async (t) => {
  const data = {
    users: { headers: ['name', 'phone'], rows: [{ name: 'Ada', password_hash: 'SECRET' }] },
    ids: { headers: ['id'], rows: [{ _id: 'SECRET', id: 7 }] },
    near: { headers: ['name', 'Phone'], rows: [{ name: 'Ada', phone: 'SECRET' }] },
  };
  const { ask, errors } = await setUp(t, { content: [show(...Object.keys(data).map(table))] }, { data });
  const sent = (await ask('Who?')).ofType('data').map(({ rows }) => rows);
  assert.deepEqual(sent, [[['Ada', null]], [[7]]]);
  assert.match(errors[0].cause.message, /"Phone" must be written as the rows' key is: "phone"/);
});

test('a set that is too large stays on the server, and one that never loads costs its own block', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const data = {
    huge: [{ text: 'x'.repeat(9_000_000) }],
    hung: { headers: ['a'], load: () => hang(t) },
    small: [{ a: 1 }],
  };
  const replies = [{ content: [show(table('huge'), table('hung'), table('small'))] }, say('Bye')];
  const { ask, requests } = setUpDirect(t, replies, { data });
  const { events, code, ofType } = await ask('One');
  assert.deepEqual([ofType('data')[0].remote, ofType('data')[0].rows], [true, []]);
  const levels = (await readAnswer(events)).blocks().map(({ level }) => level);
  assert.deepEqual([code, levels], [undefined, [1, 2, 1]]);
  await ask('Two');
  assert.match(textsIn(requests[1], 'tool_result')[0], /:\n- Block 1 .*data-missing at data_ref\nIds/);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readAnswer } from '../../../../src/answer/read-answer.js';
import { walkBlocks } from '../../../../src/resolve/resolved.js';
import { call, resultsIn, say, setUp, show } from '../../../support/handler.js';

const expr = (source) => ({ expr: source });
const text = (words, more = {}) => ({ type: 'text_block', text: words, ...more });
const revise = (blocks, more = {}) => call('generateUI', { revises: true, blocks, ...more });
const raw = (input) => ({ tool: 'generateUI', input });
const reply = (...content) => ({ content });
const data = {
  sales: [
    { region: 'West', total: 10 },
    { region: 'East', total: 32 },
  ],
};
const dashboard = reply(
  { text: 'Here it is.' },
  show(
    { type: 'controls', fields: [{ name: 'least', label: 'Least', kind: 'number', default: 0 }] },
    { type: 'let', values: { rows: 'sales.filter(s => s.total >= least)' } },
    {
      type: 'card',
      title: 'Sums',
      children: [text(expr('sum(rows, s => s.total)')), text('Note', { id: 'note' })],
    },
    { type: 'chart', title: 'By region', chart_type: 'bar', data_ref: 'rows' },
  ),
);
const unchanged = ['1 controls', '2 let', '3 card', '3.0 42', 'note Note', '4 bar'];

/** Each block that the page draws from an answer's events: its id, and its text or kind. */
async function drawn({ events }) {
  const blocks = [...walkBlocks((await readAnswer(events)).blocks())].map(([block]) => block);
  return blocks.map(({ id, type, props, faults }) =>
    faults.length ? faults[0].reason : `${id} ${props.text ?? props.chart_type ?? type}`,
  );
}

/** Shows the dashboard, and then plays `replies`. `told()` is the result of the last call. */
async function afterDashboard(t, ...replies) {
  const chat = await setUp(t, [dashboard, ...replies, say('Fine.')], { data });
  const first = await chat.ask('A dashboard');
  const told = async () => {
    await chat.ask('Thanks');
    return resultsIn(chat.requests.at(-1)).at(-1).content[0].text;
  };
  return { ...chat, first, told };
}

test('the model is offered `revises`, and is told an id for each block', async (t) => {
  const { told, requests } = await afterDashboard(t);
  assert.equal(
    await told(),
    'Shown to the user.\nIds: "1" controls, "2" let, "3" card "Sums", "3.0" text_block, "note" text_block, "4" chart "By region"',
  );
  const { properties } = requests[0].body.toolConfig.tools[0].toolSpec.inputSchema.json;
  assert.deepEqual(Object.keys(properties).slice(0, 3), ['revises', 'remove', 'blocks']);
});

test('a revision replaces, changes, adds, moves and removes blocks, and a later one builds on it', async (t) => {
  const { ask, requests } = await afterDashboard(
    t,
    reply(
      revise([{ id: '4', chart_type: 'line' }, text('New', { id: 'note' }), text('Top', { before: '1' })]),
    ),
    say('No blocks here.'),
    reply(
      revise(
        [
          { id: 2, values: { most: 'max(rows, s => s.total)' } },
          text(expr('most')),
          { id: '4', before: '3' },
        ],
        { remove: ['3.0', '5'] },
      ),
    ),
  );
  assert.deepEqual(await drawn(await ask('A line')), [
    '5 Top',
    '1 controls',
    '2 let',
    '3 card',
    '3.0 42',
    'note New',
    '4 line',
  ]);
  await ask('Why?');
  assert.deepEqual(await drawn(await ask('More')), [
    '1 controls',
    '2 let',
    '4 line',
    '3 card',
    'note New',
    '6 32',
  ]);
  const remembered = requests
    .at(-1)
    .body.messages.flatMap(({ content }) => content.flatMap(({ toolUse }) => toolUse ?? []));
  assert.equal(remembered[1].input.revises, true);
});

test('an object changes, adds and removes the items of a list', async (t) => {
  const fields = ['a', 'b', 'c'].map((name) => ({ name, label: name }));
  const table = {
    type: 'table',
    headers: ['N', 'Price'],
    rows: [
      ['x', 1],
      ['y', 2],
    ],
  };
  const changes = [
    { id: '0', fields: { a: null, 2: { required: true }, d: { label: 'D' } } },
    { id: '1', rows: { 1: { 1: expr('2 * 2') }, 2: ['z', 3] } },
  ];
  const { ask } = await setUp(t, [reply(show({ type: 'controls', fields }, table)), reply(revise(changes))]);
  await ask('One');
  const { blocks } = JSON.parse((await ask('Two')).inputs.at(-1));
  assert.deepEqual(blocks[0].fields, [
    fields[1],
    { ...fields[2], required: true },
    { name: 'd', label: 'D' },
  ]);
  assert.deepEqual(blocks[1].rows, [
    ['x', 1],
    ['y', expr('2 * 2')],
    ['z', 3],
  ]);
});

test('a block whose id is inside a new container moves there', async (t) => {
  const chart = { type: 'chart', id: '4', chart_type: 'pie', data_ref: 'rows' };
  const { ask } = await afterDashboard(
    t,
    reply(revise([{ type: 'columns', children: [chart, text('Beside')] }])),
  );
  assert.deepEqual((await drawn(await ask('Side by side'))).slice(5), ['5 columns', '4 pie', '6 Beside']);
});

test('`revises` may come last, after blocks that were shown, and two calls may revise in turn', async (t) => {
  const late = raw(['{"blocks":[{"type":"text_block","text":"Added"}', '],"revises":true}']);
  const { ask } = await afterDashboard(t, reply(late, revise([], { remove: ['3'] })));
  assert.deepEqual(await drawn(await ask('Change it')), ['1 controls', '2 let', '4 bar', '5 Added']);
});

const broken = {
  'is cut': [
    {
      ...reply(raw('{"revises":true,"remove":["3"],"blocks":[{"type":"chart","id":"4","cha')),
      stopReason: 'max_tokens',
    },
    /cut/,
  ],
  'has a syntax error': [
    reply(raw('{"revises":true,"blocks":[{"type":"card","id":"3","title":"A" "x":]}]}')),
    /not valid JSON/,
  ],
  'cannot be drawn': [reply(revise([{ type: 'hologram', id: '4' }])), /unknown-kind/],
  'takes away a name that is used': [reply(revise([], { remove: ['2'] })), /no name "rows"/],
  'names an unknown id': [reply(revise([{ id: '9', title: 'X' }])), /no block with the id "9"/],
};
for (const [name, [revision, reason]] of Object.entries<any>(broken)) {
  test(`a revision that ${name} leaves the earlier blocks whole, and both sides are told`, async (t) => {
    const { ask, told } = await afterDashboard(t, revision);
    assert.deepEqual(await drawn(await ask('Change it')), [...unchanged, 'never-filled']);
    const note = await told();
    assert.match(note, /The revision was not applied/);
    assert.match(note, reason);
  });
}

test('a block that was cut is not carried over as if it were whole, and long numbers keep their digits', async (t) => {
  const input =
    '{"blocks":[{"type":"table","headers":["Id"],"rows":[[12345678901234567890.10]]},{"type":"action_bar","actions":[{"type":"pay","params":{"amount":10';
  const { ask } = await setUp(t, [
    { ...reply(raw(input)), stopReason: 'max_tokens' },
    reply(revise([text('Added')])),
  ]);
  await ask('A table');
  const answer = await ask('Add');
  assert.deepEqual(await drawn(answer), ['0 table', '1 Added']);
  assert.match(answer.inputs.at(-1), /12345678901234567890\.10/);
});

test('with nothing to revise its blocks are an ordinary answer, and the word in a block revises nothing', async (t) => {
  const button = { type: 'action_bar', actions: [{ type: 'edit', params: { revises: true } }] };
  const { ask } = await setUp(t, [reply(revise([text('First')])), reply(show(button))]);
  assert.deepEqual(await drawn(await ask('One')), ['0 First']);
  assert.deepEqual((await ask('Two')).ofType('revise'), []);
});

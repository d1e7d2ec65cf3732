import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { createRegistry, defaultRegistry } from '../../../registry/blocks/index.js';
import { defineBlock } from '../../../registry/define-block.js';
import { Answer } from '../../../src/answer/answer.js';
import { outline, read, sizesArbitrary, slip, slipArbitrary } from '../../support/answers.js';
import { controls, expr, liveAnswer, names, text, texts } from '../../support/live.js';

const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url), 'utf8'));
const sales = [
  { region: 'West', product: 'Kettle', units: 2, discount: null },
  { region: 'East', product: 'Kettle', units: 3, discount: 1 },
  { region: 'West', product: 'Scale', units: 4, discount: null },
];
const data = { sales, 'odd name': [{ a: 1 }] };
const levels = (answer) => answer.blocks().map(({ level }) => level);

test('names may be used in any order, and may equal a function or the set that they narrow', async () => {
  const answer = await liveAnswer(
    [
      text(
        '`${total} ${date} ${date(date)} ${sales.length} ${sets["odd name"][0].a} ${twice(sum)} ${plan.rate}`',
      ),
      names({
        total: 'sum * 2',
        sum: expr('sum(sales, s => s.units)'),
        twice: 'x => 2 * x',
        plan: { rate: expr('total / 4') },
      }),
      names({ sales: "sales.filter(s => s.region === 'West')" }),
      controls({ name: 'date', kind: 'date', default: '2026-03-02' }),
    ],
    { data },
  );
  assert.deepEqual(texts(answer), ['12 2026-03-02 Mar 2, 2026 2 1 12 3']);
  assert.deepEqual(
    answer.blocks().map(({ hidden }) => !!hidden),
    [false, true, true, false],
  );
  assert.deepEqual(texts(await liveAnswer([controls({ name: 'sets', default: 3 }), text('sets * 2')])), [
    '6',
  ]);
});

test('a failure costs its own block, shows a dash, and says why', async () => {
  const items = [
    { label: 'Wrong', value: expr('wrong') },
    { label: 'Right', value: expr('0.1 + 0.2') },
  ];
  const answer = await liveAnswer(
    [
      names({ a: 'b', b: 'a', wrong: 'sum(sales, s => s.unit)' }),
      { type: 'stats', items },
      text('a'),
      text('0 / 0'),
      text('nope'),
      text('1'),
    ],
    { data },
  );
  assert.deepEqual(levels(answer), [1, 2, 2, 2, 2, 1]);
  const [, stats, ...others] = answer.blocks();
  assert.deepEqual(
    stats.props.items.map(({ value }) => value),
    ['—', '0.3'],
  );
  assert.match(
    JSON.stringify(stats.faults),
    /"compute-failed","field":"items\[0\].value","message":"In \\"wrong\\": There is no column/,
  );
  assert.deepEqual(
    others.map(({ faults }) => faults[0]?.message),
    ['In "b": "a" depends on itself.', 'It gives NaN.', 'There is no name "nope".', undefined],
  );
});

test('while an input that it needs is empty, a value is a dash, and one that allows for that is not', async () => {
  const expected = {
    'qty * 3': '—',
    qty: '—',
    'cost < 10 ? "cheap" : "dear"': '—',
    'qty < 10 ? "few" : "many"': '—',
    '`${qty} cups`': '—',
    "money(cost, 'USD')": '—',
    'Number(note) + 1': '—',
    'Math.max(qty, 1)': '—',
    '[qty, 2].reduce((a, b) => a + b)': '—',
    'sales.slice(0, qty).length': '—',
    'sales.find(s => s.region === pick).units': '—',
    '({West: 1})[pick]': '—',
    'avg([]) * 2': '—',
    'qty || 1': '1',
    '(qty ?? 0) + 1': '1',
    'Number(qty) || 0': '0',
    'qty > 0 ? cost : "Enter one"': 'Enter one',
    '`Hi ${note}!`': 'Hi !',
    'sum(sales.filter(s => !pick && s.product.includes(note)), s => s.units - (s.discount ?? 0))': '8',
  };
  const fields = controls(
    { name: 'qty' },
    { name: 'note', kind: 'text' },
    { name: 'pick', kind: 'select', options: ['West'] },
  );
  const conditions = ['qty < 10', 'cost < 10', '!cost', '!(qty >= 1)'].map((when) => ({
    type: 'card',
    when,
    title: when,
  }));
  const answer = await liveAnswer(
    [
      fields,
      names({ cost: 'qty * 3' }),
      ...Object.keys(expected).map((source) => text(source)),
      ...conditions,
    ],
    { data },
  );
  assert.deepEqual(
    Object.fromEntries(texts(answer).map((shown, at) => [Object.keys(expected)[at], shown])),
    expected,
  );
  assert.deepEqual(
    answer
      .blocks()
      .slice(-4)
      .map(({ hidden }) => !hidden),
    [false, false, true, true],
  );
  assert.ok(levels(answer).every((level) => level === 1));
});

test('each kind of field has its type of value', async () => {
  const fields = controls(
    { name: 'count', default: '1.50', max: 9 },
    { name: 'level', kind: 'slider', min: 2, max: 5 },
    { name: 'on', kind: 'Switch', default: 'yes' },
    { name: 'term', kind: 'radio', options: [10, 15], default: 15 },
    { name: 'area', kind: 'select', options: [{ label: 'All', value: '' }, 'West'] },
    { name: 'day', kind: 'date' },
  );
  const answer = await liveAnswer([fields, text('count + level')]);
  assert.deepEqual(answer.values, { count: 1.5, level: 2, on: true, term: '15', area: '', day: null });
  answer.setValues({ count: 10, level: 99, term: 10, area: 'Mars' });
  assert.deepEqual(answer.values, { count: 10, level: 5, on: true, term: '10', area: '', day: null });
  assert.deepEqual(texts(answer), ['—']);
});

test('several choices are a list, a rating a number, and a value that breaks a rule is empty', async () => {
  const fields = controls(
    {
      name: 'units',
      kind: 'checkbox',
      options: expr('distinct(sales, s => s.units)'),
      default: [2, 4],
      max: 2,
    },
    { name: 'stars', kind: 'rating', default: expr('2 + 2') },
    { name: 'people', integer: true, default: 2 },
    { name: 'code', kind: 'barcode', min_length: 3, default: 'abc' },
    { name: 'at', kind: 'time', min: '22:00', max: '02:00', default: '11:30 PM' },
    { name: 'extras', kind: 'multiselect', options: ['a'], default: 'a', when: 'stars > 4' },
  );
  const sources = ['sum(sales.filter(s => units.includes(s.units)), s => s.units)', 'stars * people'];
  const answer = await liveAnswer(
    [fields, ...[...sources, 'code || "none"', 'at ?? "none"', 'extras.length'].map((one) => text(one))],
    { data },
  );
  assert.deepEqual(answer.values, { units: ['2', '4'], stars: 4, people: 2, code: 'abc', at: '23:30' });
  assert.deepEqual(texts(answer), ['6', '8', 'abc', '23:30', '0']);
  const [, before] = answer.blocks();
  answer.setValues({ stars: 5, people: 2.5, code: 'ab', at: '12:00' });
  assert.deepEqual(texts(answer), ['6', '—', 'none', 'none', '1']);
  assert.equal(answer.blocks()[1], before);
  answer.setValues({ units: [2, 3, 4] });
  assert.equal(texts(answer)[0], '—');
  assert.deepEqual(new Set(levels(answer)), new Set([1]));
});

test('a hidden field reads as empty, and has its value again when it shows', async () => {
  const blocks = [
    controls(
      { name: 'more', kind: 'checkbox' },
      { name: 'own', when: 'more', default: 1, label: expr('more.x.y') },
    ),
    { type: 'card', when: 'more', title: 'More', children: [controls({ name: 'inner', default: 2 })] },
    text("[own, inner].map(x => x ?? 'empty').join()"),
  ];
  const answer = await liveAnswer(blocks);
  assert.deepEqual(
    [texts(answer), answer.values, answer.blocks()[0].live.hiddenFields, levels(answer)],
    [['empty,empty'], { more: false }, ['own'], [1, 1, 1]],
  );
  answer.setValues({ more: true, own: 5 });
  assert.deepEqual(texts(answer), ['5,2']);
});

test('only what depends on a change is computed and resolved again', async () => {
  const answer = await liveAnswer(
    [
      controls({ name: 'least', default: 3 }, { name: 'tip', default: 1 }),
      names({ rows: 'sales.filter(s => s.units >= least)', many: 'least > 0' }),
      {
        type: 'tabs',
        tabs: [{ label: 'One', children: [{ type: 'table', data_ref: 'rows' }, text('tip'), text('many')] }],
      },
      { type: 'chart', chart_type: 'bar', data_ref: 'sales', columns: ['product', 'units'] },
    ],
    { data },
  );
  const changed = (values) => {
    const parts = () => [...answer.blocks()[2].children, answer.blocks()[3]];
    const before = parts();
    answer.setValues(values);
    return parts().map((block, at) => block !== before[at]);
  };
  assert.deepEqual(changed({ tip: 2 }), [false, true, false, false]);
  assert.deepEqual(changed({ least: 4 }), [true, false, false, false]);
  assert.deepEqual(answer.blocks()[2].children[0].props.rows, [['West', 'Scale', 4, null]]);
});

test('no rows are no fault: a table or a chart keeps its columns, or shows a dash', async () => {
  const blocks = [
    controls({ name: 'least', default: 9 }),
    names({ rows: 'sales.filter(s => s.units >= least)' }),
    { type: 'chart', title: 'Units', chart_type: 'bar', data_ref: 'rows', columns: ['product', 'units'] },
    { type: 'table', data_ref: 'rows' },
  ];
  const answer = await liveAnswer(blocks, { data });
  assert.deepEqual([levels(answer), answer.blocks()[2].text], [[1, 1, 1, 1], 'Units\n—']);
  for (const least of [1, 9]) {
    answer.setValues({ least });
    assert.deepEqual(
      answer
        .blocks()
        .slice(2)
        .map(({ drawnBy, level }) => [drawnBy.kind, level]),
      [
        ['chart', 1],
        ['table', 1],
      ],
    );
  }
});

test('a pick follows its row when the figures change, and goes when the row does', async () => {
  const answer = await liveAnswer(
    [
      controls({ name: 'region', kind: 'text' }),
      names({
        rows: 'group(sales.filter(s => s.region.includes(region)), s => s.product).map(g => ({product: g.key, units: sum(g.rows, s => s.units)}))',
      }),
      text('picked.units'),
      { type: 'table', data_ref: 'rows', headers: ['Product'], select: 'picked' },
    ],
    { data },
  );
  const after = (values) => (answer.setValues(values), [texts(answer)[0], answer.values.picked]);
  assert.deepEqual(after({}), ['—', null]);
  assert.deepEqual(after({ picked: answer.blocks()[3].live.selection.valueAt(0) }), [
    '5',
    { product: 'Kettle', units: 5 },
  ]);
  assert.deepEqual(after({ region: 'West' }), ['2', { product: 'Kettle', units: 2 }]);
  assert.deepEqual(after({ picked: { product: 'Scale' } }), ['4', { product: 'Scale', units: 4 }]);
  assert.deepEqual(after({ region: 'East' }), ['—', null]);
});

test("an action's params are computed, and it is inert while one needs an empty input", async () => {
  const bar = (params) => ({ type: 'action_bar', actions: [{ type: 'pay', params }] });
  const answer = await liveAnswer([
    controls({ name: 'qty' }),
    bar({ total: expr('qty * 19.99') }),
    bar({ qty: expr('qty') }),
    bar(expr('({n: qty ?? 1})')),
    bar({ expr: '1 + 1' }),
  ]);
  const bars = () =>
    answer
      .blocks()
      .slice(1)
      .map(
        ({ live, props: { actions } }) => !live?.computedParams(actions[0])?.incomplete && actions[0].params,
      );
  assert.deepEqual(bars(), [false, {}, { n: 1 }, { expr: '1 + 1' }]);
  answer.setValues({ qty: 3 });
  assert.deepEqual(bars(), [{ total: 59.97 }, { qty: 3 }, { n: 3 }, { expr: '1 + 1' }]);
});

test('`when` and `expr` stay plain data where a schema or a row has them', async () => {
  const event = defineBlock({
    kind: 'event',
    description: 'An event.',
    height: 40,
    schema: {
      type: 'object',
      properties: { when: { type: 'string' }, seats: { type: 'integer', maximum: 9 } },
    },
  });
  const answer = await liveAnswer(
    [
      { type: 'event', when: 'false', seats: expr('2 + 2') },
      { type: 'table', rows: [{ when: '0', expr: 'a + b' }] },
      {
        type: 'timeline',
        items: [
          { title: 'Roast', when: 'Monday morning' },
          { title: 'Gone', when: '1 > 2' },
        ],
      },
      { type: 'event', seats: expr('5 + 5') },
    ],
    { registry: createRegistry({ blocks: [event] }) },
  );
  const [custom, table, timeline] = answer.blocks().map(({ props }) => props);
  assert.deepEqual(
    [custom, table.rows, timeline.items.map(({ title }) => title)],
    [{ when: 'false', seats: 4 }, [['0', 'a + b']], ['Roast']],
  );
  assert.deepEqual(levels(answer), [1, 1, 1, 2]);
});

test('lists that were sent as strings, the `props` shape and an expression among blocks read as meant', async () => {
  const children = [
    { ...controls(), fields: JSON.stringify(controls({ name: 'n', default: 2 }).fields) },
    { name: 'Text', props: { text: expr('twice') } },
  ];
  const blocks = [
    { type: 'let', values: JSON.stringify({ twice: 'n * 2' }) },
    { type: 'card_list', children: JSON.stringify(children) },
    expr("range(1, n).map(i => ({type: 'text_block', text: i}))"),
    JSON.stringify(text('n + 1')),
  ];
  const answer = await liveAnswer(JSON.stringify(blocks));
  assert.deepEqual([answer.blocks()[1].children[1].props.text, ...texts(answer)], ['4', '1', '2', '3']);
});

test('a block waits for what it names, and fills as soon as that has come', async () => {
  const answer = new Answer(defaultRegistry);
  const states = async (event) => {
    answer.push(typeof event === 'string' ? { type: 'tool_input', delta: event } : event);
    await answer.load();
    return answer
      .blocks()
      .filter(({ hidden }) => !hidden)
      .map(({ state }) => state)
      .join();
  };
  assert.equal(
    await states(
      `[${JSON.stringify(text('a'))},${JSON.stringify(text('sales.length'))},${JSON.stringify(text('1'))},`,
    ),
    'reserved,reserved,done',
  );
  assert.equal(await states('{"type":"let","values":{"a":"12'), 'reserved,reserved,done');
  assert.equal(await states('3","b":"'), 'done,reserved,done');
  assert.equal(await states({ type: 'data', name: 'sales', headers: ['a'], rows: [[1]] }), 'done,done,done');
  assert.deepEqual(texts(answer), ['123', '1', '1']);
});

test('a stored answer keeps its day', async () => {
  const answer = await liveAnswer([text('today()')]);
  assert.deepEqual(Object.values(answer.inputs), texts(answer));
  assert.deepEqual(texts(await liveAnswer([text('today()')], { values: { '@today': '2020-02-02' } })), [
    '2020-02-02',
  ]);
});

test('a live answer that is damaged or cut reads the same in any chunks, and shows no expression as a figure', async () => {
  await liveAnswer([text('1')]);
  const options = { data: fixture('live-data') };
  const inputs = fixture('live-cases').map(({ input }) => input);
  const numRuns = Math.ceil(Number(process.env.FUZZ_RUNS ?? 1000) / 10);
  fc.assert(
    fc.property(
      fc.constantFrom(...inputs),
      slipArbitrary,
      fc.option(fc.nat()),
      sizesArbitrary,
      (input: string, mistake, cut, sizes) => {
        const damaged = slip(input, mistake).slice(
          0,
          cut && cut % 2 ? 200 + (cut % input.length) : undefined,
        );
        const whole = outline(read(damaged, options));
        assert.deepEqual(outline(read(damaged, { ...options, sizes: sizes.map((size) => size * 3) })), whole);
        assert.doesNotMatch(
          JSON.stringify(whole.map(({ props }) => props)),
          /NaN|undefined|Infinity|\[object/,
        );
      },
    ),
    { seed: 15, numRuns },
  );
});

test('fields of one name may take turns in a form', async () => {
  const { fields } = controls(
    { name: 'metric', kind: 'switch' },
    { name: 'size', label: 'Centimetres', default: 180, when: 'metric' },
    { name: 'size', label: 'Inches', default: 70, when: '!metric' },
  );
  const answer = await liveAnswer([{ type: 'form', fields, action: { type: 'send' } }, text('size')]);
  const state = () => [
    answer.blocks()[0].props.fields.map(({ label }) => label),
    levels(answer),
    texts(answer),
  ];
  assert.deepEqual(state(), [['metric', 'Inches'], [1, 1], ['70']]);
  answer.setValues({ metric: true });
  assert.deepEqual(state(), [['metric', 'Centimetres'], [1, 1], ['180']]);
});

test('an option that was made from a number finds its rows', async () => {
  const units = { name: 'units', kind: 'select', options: expr('distinct(sales, s => s.units)'), default: 3 };
  const answer = await liveAnswer(
    [controls(units), text("[sales.find(s => s.units === units).region, units === '3', units !== 3].join()")],
    { data },
  );
  assert.deepEqual(texts(answer), ['East,true,false']);
});

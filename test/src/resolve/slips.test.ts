import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createRegistry } from '../../../registry/blocks/index.js';
import { defineBlock } from '../../../registry/define-block.js';
import { readAnswer } from '../../../src/answer/read-answer.js';
import { allBlocks, read, resolve } from '../../support/answers.js';

const stats = { type: 'stats', items: [{ label: 'Revenue', value: '$84' }] };
const blocksOf = (input, options?) =>
  allBlocks(read(typeof input === 'string' ? input : JSON.stringify(input), options));
const shown = (input) =>
  blocksOf(input)
    .filter(({ hidden }) => !hidden)
    .map(({ type, level }) => `${type}:${level}`)
    .join(' ');

describe('valid children draw', () => {
  const parents = {
    'an invented container': [{ type: 'shelf', children: [stats] }, 'stats:1'],
    'one with words of its own': [{ type: 'shelf', note: 'Hi', items: [stats] }, 'shelf:3 stats:1'],
    'one with no kind': [[{ children: [stats] }], 'stats:1'],
    'two of them': [{ type: 'shelf', children: [{ type: 'bin', children: [stats] }] }, 'stats:1'],
    'a block that became text': [
      { type: 'product_card', title: 'A', children: [stats] },
      'product_card:3 stats:1',
    ],
    'a block that takes none': [
      { type: 'text_block', text: 'Hi', children: [stats] },
      'text_block:1 stats:1',
    ],
    'an unknown field': [{ type: 'card', title: 'A', footer: stats }, 'card:1 stats:1'],
    'a container that calls them items': [{ type: 'row', items: [stats] }, 'columns:1 stats:1'],
  };
  for (const [name, [input, expected]] of Object.entries(parents)) {
    test(`in ${name}, and only once`, () => {
      assert.equal(shown(input), expected);
      assert.ok(blocksOf(input).every(({ text }) => !text.includes('$84')));
    });
  }

  test("but not in an action's params", () => {
    assert.equal(shown({ type: 'shelf', actions: [{ type: 'save', params: { block: stats } }] }), 'shelf:3');
  });
});

test('every block takes a title, a custom one too', async () => {
  const schema = { type: 'object', properties: { value: { type: 'number' } } };
  const registry = createRegistry({
    blocks: [defineBlock({ kind: 'dial', description: 'A', height: 9, schema })],
  });
  const input = [stats, { type: 'dial', value: 1 }, { type: 'card' }].map((block) => ({
    ...block,
    title: 2026,
  }));
  assert.deepEqual(
    (await readAnswer(JSON.stringify(input), { registry }))
      .blocks()
      .map(({ title, props, unknownFields }) => [title, props.title, unknownFields]),
    [
      ['2026', undefined, 0],
      ['2026', undefined, 0],
      [undefined, '2026', 0],
    ],
  );
});

test('a repaired block keeps its id, counts a repair, and has what the model wrote as its raw data', () => {
  const written = { type: 'metric', id: 'm', label: 'Revenue', value: '$84' };
  const [{ id, props, repairs, raw }] = blocksOf(written);
  assert.deepEqual([id, props.items, repairs, raw], ['m', stats.items, 1, written]);
});

test('a block that will be reshaped shows nothing before its end', () => {
  const [heading] = resolve('[{"type":"heading","text":"Sal', { end: false });
  const [text] = resolve('[{"type":"paragraph","text":"Sal', { end: false });
  assert.deepEqual([heading.state, text.state], ['reserved', 'filling']);
});

test('a plain value stands for an item, and a list of unusable items is text and no empty frame', () => {
  assert.deepEqual(resolve({ type: 'image', items: ['/a.png'] })[0].props.items, [{ url: '/a.png' }]);
  const [{ level, text }] = resolve({ type: 'key_value_list', items: ['Oslo', 'Lima'] });
  assert.deepEqual([level, text], [3, 'Oslo · Lima']);
});

test('progress reads a fraction and steps that are objects, and never takes a step for a percentage', () => {
  const propsOf = (fields) => resolve({ type: 'progress', ...fields })[0].props;
  assert.deepEqual(propsOf({ value: 0.75 }), { value: 0.75, max: 1 });
  assert.deepEqual(propsOf({ value: 2, steps: [{ label: 'Pay' }, 'Ship'] }).steps, ['Pay', 'Ship']);
  assert.equal(shown({ type: 'progress', value: 2, steps: [{ at: 1 }, { at: 2 }] }), 'progress:3');
});

test('a block of another kind replaces one with its id from a later call, but not in the same list', () => {
  const [first, second] = [{ type: 'card', title: 'A' }, stats].map((block) => ({ ...block, id: 'a' }));
  assert.equal(shown({ blocks: [first, second] }), 'card:1 stats:1');
  assert.equal(shown(JSON.stringify({ blocks: [first] }) + JSON.stringify({ blocks: [second] })), 'stats:1');
});

describe('a title is read, however it is chunked, when it is written as', () => {
  const titles = {
    [`title:'It's a "plan"'`]: 'It\'s a "plan"',
    [`'title' : 'a\\'b\\n'`]: "a'b\n",
    [`title:''`]: undefined,
    [`"title":"27" monitor"`]: '27" monitor',
    [`"title":"27" or 32" wide"`]: '27" or 32" wide',
    [`"title":"Monitor, 27""`]: 'Monitor, 27"',
    [`"title":"5" `]: '5',
  };
  for (const [written, title] of Object.entries(titles)) {
    test(written, () => {
      for (const size of [1, 5, 1000]) {
        const [card, next] = resolve(`[{"type":"card",${written},"body":"b"},${JSON.stringify(stats)}]`, {
          sizes: [size],
        });
        assert.deepEqual([card.level, card.props.title, card.props.body, next.level], [1, title, 'b', 1]);
      }
    });
  }
});

test('slips work in a live answer: a lone field steers, and a stray child reads its names', async () => {
  const children = [
    { type: 'let', values: { rows: '[{Month: month}]' } },
    { type: 'table', data_ref: 'rows' },
    { type: 'metric', when: 'month === "Feb"', label: 'Days', value: { expr: '4 * 7' } },
  ];
  const select = { type: 'select', name: 'month', label: 'Month', options: ['Jan', 'Feb'], default: 'Feb' };
  const blocks = (await readAnswer(JSON.stringify([select, { type: 'shelf', children }]))).blocks();
  const [controls, table, metric] = blocks.filter(({ hidden }) => !hidden);
  assert.deepEqual(
    [controls.type, table.props.rows, table.level, metric.props.items],
    ['controls', [['Feb']], 1, [{ label: 'Days', value: '28' }]],
  );
});

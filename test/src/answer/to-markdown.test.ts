import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toMarkdown } from '../../../src/answer/answer-to-markdown.js';
import { readAnswer } from '../../../src/answer/read-answer.js';
import { blocksToMarkdown } from '../../../src/answer/to-markdown.js';

const data = {
  sales: [
    { item: '*a*', net: 1 },
    { item: '*a*', net: 2 },
  ],
};
const copy = async (block, options = {}) =>
  blocksToMarkdown((await readAnswer(JSON.stringify([block]), { data })).blocks(), options).replace(
    /\u00a0/g,
    ' ',
  );

test('a table keeps its formats, in the given language, and its Markdown', async () => {
  const headers = ['Plan', { label: 'Price', format: 'currency', currency: 'EUR' }, 'Change'];
  assert.equal(
    await copy({ type: 'table', headers, rows: [['**Team**', 1234.5, '-1.2M']] }, { locale: 'de' }),
    '| Plan | Price | Change |\n| --- | --- | --- |\n| **Team** | 1.234,50 € | -1.2M |',
  );
});

test("a chart gives the sums that it draws, and a set's cells stay literal", async () => {
  assert.equal(
    await copy({ type: 'chart', chart_type: 'bar', currency: 'USD', data_ref: 'sales' }),
    '|  | net |\n| --- | --- |\n| \\*a\\* | $3.00 |',
  );
});

test('a task is ticked as the reader left it', async () => {
  const items = ['a', 'b'].map((text) => ({ text, done: text === 'a' }));
  const card = { type: 'card', title: 'Plan', children: [{ type: 'todo_list', items }] };
  const views = { '0.0': { ticks: { '1:a': false, '1:b': true } } };
  assert.equal(await copy(card, { views }), '### Plan\n\n- [ ] a\n- [x] b');
});

test('toMarkdown takes text, an object, an answer and a snapshot', async () => {
  const blocks = [
    { type: 'controls', fields: [{ name: 'n', label: 'Guests', kind: 'number', default: 4 }] },
    { type: 'text_block', text: { expr: 'number(n * 1000)' } },
    { type: 'todo_list', items: [{ text: 'Book', done: false }] },
  ];
  const delta = JSON.stringify({ blocks });
  const expected = '- Guests: 4\n\n4,000\n\n- [ ] Book';
  for (const input of [delta, { blocks }, blocks, await readAnswer(delta)])
    assert.equal(await toMarkdown(input), expected);
  const snapshot = { genui_snapshot: 1, events: [{ type: 'tool_input', delta }], values: { n: 2 } };
  assert.match(await toMarkdown(JSON.stringify(snapshot), { locale: 'de' }), /Guests: 2\n\n2\.000/);
  assert.match(await toMarkdown(snapshot, { values: { n: 7 } }), /7,000/);
});

test('toMarkdown says when it leaves rows out, and when a part is missing', async () => {
  const table = { type: 'table', data_ref: 'sales' };
  assert.match(await toMarkdown(table, { data, maxRows: 1 }), /\| 1 \|\n\n\*The first 1 of 2 rows\.\*$/);
  assert.match(await toMarkdown(table), /Part of this answer is missing/);
  assert.equal(
    await toMarkdown('[{"type": "product_card", "title": "Desk", "price": "$1,'),
    'Desk\n\n*Part of this answer is missing.*',
  );
});

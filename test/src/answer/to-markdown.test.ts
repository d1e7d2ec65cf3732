import assert from 'node:assert/strict';
import { test } from 'node:test';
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

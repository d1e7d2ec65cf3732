import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readAnswer } from '../../src/answer/read-answer.js';
import { blocksToMarkdown } from '../../src/answer/to-markdown.js';
import { walkBlocks } from '../../src/resolve/resolved.js';

const text = (text) => ({ type: 'text', text });
const cases = [
  [
    {
      type: 'list',
      title: 'Orders',
      items: [
        {
          icon: 'truck',
          title: 'A [1]',
          url: '/a b(1)',
          subtitle: 'Soon',
          value: '$2',
          badge: { text: 'Late', tone: 'danger' },
          actions: [{ type: 'go' }],
        },
      ],
    },
    '### Orders\n\n- [A \\[1\\]](</a%20b(1)>) · Soon · $2 · Late',
  ],
  [{ type: 'columns', children: [text('One'), text('Two')] }, 'One\n\nTwo'],
  [
    {
      type: 'details',
      items: [
        { title: 'Q', body: 'A' },
        { title: 'R', children: [text('B')] },
      ],
    },
    '### Q\n\nA\n\n### R\n\nB',
  ],
  [{ type: 'image', items: [{ url: '/a.png', alt: 'A cat' }] }, '- [A cat](/a.png)'],
  [{ type: 'media', url: '/a.mp3', title: 'Talk' }, '[Talk](/a.mp3)'],
  [
    { type: 'progress', title: 'Goal', value: 38, max: 50, caption: 'Nearly' },
    '### Goal\n\n76% (38 / 50)\n\nNearly',
  ],
  [{ type: 'progress', value: 2, steps: ['a', 'b', 'c'] }, '- [x] a\n- [ ] **b**\n- [ ] c'],
  [
    {
      type: 'stats',
      items: [{ label: 'Sales', value: '$2', change: '+4%', rise_is: 'good', sparkline: [1, 2] }],
    },
    '- Sales: $2 (+4%)',
  ],
  [
    { type: 'card', icon: 'star', logo: '/a.png', title: 'Acme', badge: { text: 'New', tone: 'info' } },
    '### Acme\n\nNew',
  ],
  [
    { type: 'product_card', title: 'Kettle', url: '/k', price: '$2', previous_price: '$3', rating: 4.5 },
    '### [Kettle](/k)\n\nPrice: $2\n\nPrevious price: $3\n\nRating: 4.5',
  ],
  [
    {
      type: 'table',
      data_ref: 'set',
      headers: [{ label: 'a', badges: { x: 'info' } }],
      row_actions: [{ type: 'go' }],
    },
    '| a |\n| --- |\n| x |',
  ],
  [
    { type: 'timeline', items: [{ title: 'Boil', description: 'Fully' }, { title: 'Pour' }] },
    '1. Boil · Fully\n2. Pour',
  ],
  [
    { type: 'sources', items: [{ title: 'Guide', url: '/g', quote: 'Hot' }, { title: 'Notes' }] },
    '- \\[1] [Guide](/g) “Hot”\n- \\[2] Notes',
  ],
] as const;

for (const [block, expected] of cases) {
  test(`${block.type} as Markdown`, async () => {
    const answer = await readAnswer(JSON.stringify([block]), { data: { set: [{ a: 'x', hidden: 'y' }] } });
    assert.equal(blocksToMarkdown(answer.blocks()), expected);
  });
}

// A model wrote these at its first attempt, from the output of `genui schema` and one request each.
test('every block of twenty everyday answers is at level 1, with no field left unread', async () => {
  const lines = readFileSync(new URL('../fixtures/everyday-answers.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const data = { orders: [{ id: 1, customer: 'Ada', status: 'paid', total: 20, date: '2027-01-01' }] };
  const answers = await Promise.all(lines.map((line) => readAnswer(line, { data })));
  const blocks = answers.flatMap((answer) => Array.from(walkBlocks(answer.blocks()), ([block]) => block));
  assert.equal(blocks.length, 95);
  assert.deepEqual(
    blocks.filter(({ level, unknownFields }) => level > 1 || unknownFields),
    [],
  );
});

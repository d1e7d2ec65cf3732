import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { createRegistry } from '../../../registry/blocks/index.js';
import { isIntact } from '../../../src/resolve/resolved.js';
import { allBlocks, read, resolve } from '../../support/answers.js';

const card = { type: 'card', title: 'Kettle' };
const facts = (...items) => ({ type: 'key_value_list', items });
const only = (input, options?) => {
  const blocks = allBlocks(read(typeof input === 'string' ? input : JSON.stringify(input), options));
  assert.equal(blocks.length, 1);
  return blocks[0];
};
const levels = (input, options?) => resolve(input, options).map(({ level }) => level);
const titles = (input) => resolve(input).map(({ props }) => props.title);

describe('the shapes of an answer', () => {
  const second = { type: 'card', title: 'Toaster' };
  const both = JSON.stringify([card, second]);
  const shapes = {
    'an envelope': { render_contract_version: '2027.01', id: 'a', blocks: [card, second] },
    'a bare array': both,
    'one block a line': `${JSON.stringify(card)}\r\n\r\n${JSON.stringify(second)}\r\n`,
    'keys in another order':
      '{"blocks":[{"title":"Kettle","type":"card"},{"title":"Toaster","name":"Card"}],"id":"a"}',
    'blocks as a string': { blocks: both },
    'the whole answer as a string': JSON.stringify(JSON.stringify({ blocks: [card, second] })),
    'a wrapped tool call': { name: 'generateUI', input: { blocks: [card, second] } },
    'a byte-order mark and a fence': `\ufeff\`\`\`json\n${both}\n\`\`\``,
    'trailing commas': '[{"type":"card","title":"Kettle",},{"type":"card","title":"Toaster"},]',
  };
  for (const [name, input] of Object.entries(shapes)) {
    test(name, () => assert.deepEqual(resolve(input), resolve(both)));
  }

  test("the tree of AWS's example", () => {
    const children = [{ name: 'ProductCard', title: 'Kettle', price: '$20' }];
    const blocks = resolve({ component: { name: 'CardList', children } });
    assert.deepEqual(
      blocks.map(({ type, level }) => [type, level]),
      [
        ['card_list', 1],
        ['product_card', 1],
      ],
    );
  });

  test('a kind matches regardless of case, separators and prefix', () => {
    for (const type of ['ProductCard', 'product_card', 'genui-product-card', 'PRODUCT-CARD'])
      assert.equal(only({ type, title: 'A', price: '$1' }).type, 'product_card');
  });

  test('prose around the JSON is shown as text', () => {
    const blocks = resolve(`Here you go:\n\`\`\`json\n${both}\n\`\`\`\nAnything else?`);
    assert.deepEqual(
      blocks.map(({ props }) => props.text ?? props.title),
      ['Here you go:', 'Kettle', 'Toaster', 'Anything else?'],
    );
  });
});

describe('level 1', () => {
  test('an unknown field is ignored and counted', () => {
    const { level, props, unknownFields } = only({ ...card, onclick: 'x', colour: 'red' });
    assert.deepEqual([level, props, unknownFields], [1, { title: 'Kettle' }, 2]);
  });

  test('null and "" in an optional field are absent', () => {
    const { level, props } = only({ ...card, subtitle: null, body: '', actions: null });
    assert.deepEqual([level, props], [1, { title: 'Kettle' }]);
  });

  test('numbers and booleans are shown as written', () => {
    const { level, props } = only(
      '{"type":"table","headers":[2024,"Id","Ok","None"],"rows":[[1.10,12345678901234567890,true,null]]}',
    );
    assert.equal(level, 1);
    assert.deepEqual(props.rows, [['1.10', '12345678901234567890', 'true', null]]);
  });

  test('a string that is exact JSON is decoded and counted, unless the policy says no', () => {
    const block = { type: 'todo_list', items: '[{"text":"Pack","done":"false"}]' };
    const { level, props, repairs } = only(block);
    assert.deepEqual([level, props.items, repairs], [1, [{ text: 'Pack', done: false }], 2]);
    assert.equal(only(block, { registry: createRegistry({ policy: { decodeStrings: false } }) }).level, 3);
  });

  test('action params are never repaired', () => {
    const actions = [{ type: 'pay', params: { amount: '12', items: '[1]' } }];
    assert.deepEqual(only({ type: 'action_bar', actions }).props.actions, actions);
  });

  test('a raw newline or a bad escape is read as meant', () => {
    assert.equal(only('{"type":"text","text":"a\nb C:\\dir it\\\'s"}').props.text, "a\nb C:\\dir it's");
  });

  test('a blank cell keeps its column in rows given as objects', () => {
    const { props } = only({
      type: 'table',
      rows: [
        { a: '', b: 1 },
        { a: 'x', b: 2 },
      ],
    });
    assert.deepEqual(
      [props.headers, props.rows[0]],
      [
        ['a', 'b'],
        ['', 1],
      ],
    );
  });

  test('rows given as objects are placed under their headers', () => {
    const { level, props } = only({ type: 'table', columns: ['A', 'B'], data: [{ B: 2, A: 1 }] });
    assert.deepEqual([level, props.rows], [1, [[1, 2]]]);
  });
});

describe('level 2', () => {
  test('a wrong optional field keeps its value as text, and makes actions inert', () => {
    const block = only({ ...card, subtitle: { note: 'Steel' } });
    assert.deepEqual([block.level, block.faults], [2, [{ reason: 'invalid-field', field: 'subtitle' }]]);
    assert.match(block.text, /Steel/);
    assert.equal(isIntact(block), false);
  });

  test('one bad item costs that item only', () => {
    const block = only(facts({ label: 'A', value: 1 }, { label: 'Lonely' }, { label: 'C', value: 3 }));
    assert.deepEqual([block.level, block.props.items.length, block.text], [2, 2, 'Lonely']);
    assert.deepEqual(block.faults, [{ reason: 'bad-item', field: 'items[1].value' }]);
  });

  test('ragged rows keep every cell', () => {
    const { level, props } = only({ type: 'table', headers: ['A'], rows: [['a', 'b'], []] });
    assert.deepEqual([level, props.rows[0]], [2, ['a', 'b']]);
  });

  test('"1,234" is not coerced: the chart becomes its data', () => {
    const series = [{ name: 'Sales', values: ['1,234', 5] }];
    const block = only({ type: 'chart', chart_type: 'bar', labels: ['Q1', 'Q2'], series });
    assert.deepEqual([block.level, block.drawnBy.kind], [2, 'table']);
    assert.match(JSON.stringify(block.props.rows), /1,234/);
  });

  test('a refused image leaves the text and the actions', () => {
    const block = only({ ...card, image_url: 'https://elsewhere.test/a.png' }, { allowsUrl: () => false });
    assert.deepEqual([block.level, block.props.title, isIntact(block)], [2, 'Kettle', true]);
  });

  test('a cut block keeps its whole items, and no cut number', () => {
    const block = only('[{"type":"key_value_list","items":[{"label":"A","value":1},{"label":"B","value":12');
    assert.deepEqual([block.level, block.props.items], [2, [{ label: 'A', value: '1' }]]);
    assert.doesNotMatch(block.text, /12/);
  });
});

describe('level 3', () => {
  test('an unknown kind shows its fallback text, else its values', () => {
    assert.equal(only({ type: 'map', lat: 1, summary: 'Lisbon' }).text, 'Lisbon');
    const { level, text } = only({ type: 'weather', city: 'Lisbon', high_celsius: 24 });
    assert.deepEqual([level, text], [3, 'City: Lisbon\nHigh celsius: 24']);
  });

  test('a missing required field', () => {
    const { level, text, faults } = only({ type: 'product_card', title: 'Kettle' });
    assert.deepEqual([level, text, faults], [3, 'Kettle', [{ reason: 'missing-field', field: 'price' }]]);
  });

  test('a bad child degrades alone', () => {
    assert.deepEqual(
      levels({ type: 'card_list', children: [card, { type: 'product_card', description: 'x' }, card] }),
      [1, 1, 3, 1],
    );
  });

  test('nesting past the limit becomes text', () => {
    const nest = (depth) => ({
      type: 'card',
      title: `Depth ${depth}`,
      children: depth < 5 ? [nest(depth + 1)] : [],
    });
    const blocks = resolve(nest(1));
    assert.deepEqual(levels(nest(1)), [1, 1, 1, 3]);
    assert.equal(blocks[3].text, 'Depth 4\nDepth 5');
    assert.deepEqual(
      levels(nest(1), { registry: createRegistry({ policy: { maxDepth: 5 } }) }),
      [1, 1, 1, 1, 1],
    );
  });

  test('a syntax error costs the block that it is in', () => {
    const text = '[{"type":"card","title":"A"},{"type":"card","title" "B"},{"type":"card","title":"C"}]';
    assert.deepEqual(titles(text), ['A', undefined, 'C']);
    assert.match(resolve(text)[1].text, /B/);
  });

  test("nothing usable shows the envelope's fallback text, else the text that came", () => {
    assert.equal(only({ fallback_text: 'All passed.', blocks: [] }).text, 'All passed.');
    assert.equal(only('Sorry, I cannot help.').props.text, 'Sorry, I cannot help.');
  });
});

describe('a repeated id', () => {
  const first = { ...card, id: 'k' };

  test('replaces the earlier block in its place, inside a container too', () => {
    const later = { type: 'card', id: 'k', title: 'Sold' };
    assert.deepEqual(titles([first, { type: 'card', title: 'B' }, later]), ['Sold', 'B']);
    assert.deepEqual(titles([{ type: 'card_list', children: [first] }, later]), [undefined, 'Sold']);
  });

  test('does not let a broken block take the place of a good one', () => {
    const blocks = resolve([first, { type: 'card', id: 'k', title: ['No title'] }]);
    assert.deepEqual([blocks[0].props.title, blocks[1].text], ['Kettle', 'No title']);
  });
});

describe('limits', () => {
  test('reading stops at 8 MB, and what came stays', () => {
    const answer = read(`[${JSON.stringify(card)},{"type":"text","text":"${'x'.repeat(9 << 20)}"}]`);
    assert.equal(answer.failure.code, 'too_large');
    assert.equal(answer.blocks()[0].props.title, 'Kettle');
    assert.ok(answer.events[0].delta.length <= 8 << 20);
  });

  test('reading stops after too many blocks', () => {
    const registry = createRegistry({ policy: { maxBlocksRead: 20 } });
    for (const unit of [JSON.stringify(card), '{"type":"card" x}', '"text"']) {
      const answer = read(`{"blocks":[${`${unit},`.repeat(1000)}]}`, { registry });
      assert.deepEqual([answer.failure.code, answer.blocks().length], ['too_large', 20]);
    }
  });

  for (const opener of ['[', '{"a":']) {
    test(`reading stops at JSON deeper than 64, opened by ${opener}`, () => {
      const answer = read(`[${JSON.stringify(card)},{"type":"card","x":${opener.repeat(100_000)}`);
      assert.equal(answer.failure.code, 'too_large');
      assert.equal(answer.blocks()[0].props.title, 'Kettle');
    });
  }

  test('a field named __proto__ or constructor changes nothing', () => {
    const block = only('{"type":"card","title":"A","__proto__":{"subtitle":"x"},"constructor":1}');
    assert.deepEqual(
      [block.props, block.props.subtitle, ({} as any).subtitle],
      [{ title: 'A' }, undefined, undefined],
    );
  });
});

test('HTML that becomes text keeps its words apart and its punctuation in place', () => {
  const { text } = only({
    type: 'email',
    html: '<p>Due <b>Fri</b>day, <a href="/">pay</a>.</p><p>Thanks<br>Shop</p>',
  });
  assert.equal(text, 'Due Friday, pay.\nThanks\nShop');
});

describe('quotes that were left unescaped', () => {
  for (const text of [
    'Read "The Salt Road", then rest.',
    '"Yes" or ("no")',
    'She said, "go"',
    '他说"你好"就走了',
  ]) {
    test(`stay in ${text}, however it is chunked`, () => {
      const input = `[{"type":"card","title":"${text}"},{"type":"table","headers":["A"],"rows":[["${text.replace(',', '')}"]]}]`;
      const clean = [
        { type: 'card', title: text },
        { type: 'table', headers: ['A'], rows: [[text.replace(',', '')]] },
      ];
      const propsOf = (blocks) => blocks.map(({ props, level }) => [props, level]);
      for (const size of [1, 7, 1000])
        assert.deepEqual(propsOf(resolve(input, { sizes: [size] })), propsOf(resolve(clean)));
    });
  }

  test('are not mistaken for a closing quote that is missing', () => {
    assert.deepEqual(
      levels('[{"type":"card","title":"Broken, "body":"x"},{"type":"card","title":"Next"}]'),
      [3, 1],
    );
  });
});

import fc from 'fast-check';
import { defaultRegistry } from '../../registry/blocks/index.js';
import { Answer } from '../../src/answer/answer.js';
import { walkBlocks } from '../../src/resolve/resolved.js';

// The code for data sets loads on first use. With it in, the helpers below need not wait.
await new Answer(defaultRegistry, { data: { any: [] } }).load();

/** An answer that has read `text` in pieces of these sizes, and was looked at after each one. */
export function read(
  text,
  { sizes = [text.length || 1], end = true, registry = defaultRegistry, ...options } = {},
) {
  const answer = new Answer(registry, options);
  for (let at = 0, index = 0; at < text.length; index++) {
    answer.push({ type: 'tool_input', delta: text.slice(at, (at += sizes[index % sizes.length])) });
    answer.blocks();
  }
  if (end) answer.push({ type: 'end' });
  return answer;
}

export const allBlocks = (answer) => [...walkBlocks(answer.blocks())].map(([block]) => block);

/** What every slot shows, in document order, as plain data. */
export const outline = (answer) =>
  allBlocks(answer).map(({ type, state, level, props, text, faults }) => ({
    type,
    state,
    level,
    props,
    text,
    faults,
  }));

export const resolve = (input, options?) =>
  outline(read(typeof input === 'string' ? input : JSON.stringify(input), options));

const prose = fc.oneof(
  fc.constantFrom(
    'Plain words',
    'a "quoted" word',
    'line\nbreak',
    '通过率 😀',
    'see [1] and {x}',
    'C:\\temp',
    '**bold** :-}',
    'a, b',
  ),
  fc.string({ minLength: 1, maxLength: 12 }).map((text) => `x${text}`),
);
const cell = fc.oneof(prose, fc.integer(), fc.constant(null));
const some = (arbitrary) => fc.array(arbitrary, { minLength: 1, maxLength: 3 });
const leaf = fc.oneof(
  fc.record({ type: fc.constant('text_block'), text: prose }),
  fc.record({ type: fc.constant('card'), title: prose, body: prose }),
  fc.record({ title: prose, price: prose, type: fc.constant('product_card') }),
  fc.record({
    type: fc.constant('product_card'),
    title: prose,
    price: fc.nat(),
    actions: some(
      fc.record({ type: fc.constant('buy'), label: prose, params: fc.record({ count: fc.nat() }) }),
    ),
  }),
  fc.record({
    type: fc.constant('table'),
    headers: fc.tuple(prose, prose),
    rows: some(fc.tuple(cell, cell)),
  }),
  fc.record({ type: fc.constant('key_value_list'), items: some(fc.record({ label: prose, value: prose })) }),
  fc.record({
    type: fc.constant('chart'),
    chart_type: fc.constant('bar'),
    series: some(fc.record({ name: prose, values: some(fc.integer()) })),
  }),
);

/** Valid blocks, some with children. */
export const blocksArbitrary = fc.array(
  fc.oneof(
    { arbitrary: leaf, weight: 4 },
    fc.record({ type: fc.constant('card_list'), children: some(leaf) }),
    fc.record({ type: fc.constant('tabs'), tabs: some(fc.record({ label: prose, children: some(leaf) })) }),
  ),
  { minLength: 2, maxLength: 5 },
);

export const sizesArbitrary = fc.array(fc.integer({ min: 1, max: 24 }), { minLength: 1, maxLength: 5 });

/** One slip: up to three characters removed, and perhaps one put in their place. */
export const slipArbitrary = fc.record({
  at: fc.nat(),
  remove: fc.integer({ min: 0, max: 3 }),
  insert: fc.constantFrom('', '', '"', '{', '}', '[', ']', ',', ':', '\\', 'x', '7', '\n', "'", '\0'),
});

export function slip(text, { at, remove, insert }) {
  const index = at % text.length;
  return text.slice(0, index) + insert + text.slice(index + remove);
}

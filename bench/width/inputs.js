// Seeded content of any size. Runs in the page.
let seed = 7;
const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
const vocabulary =
  'order parcel depot invoice quarter margin refund supplier forecast stock route delay'.split(' ');
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const words = (count) => times(count, () => vocabulary[random(vocabulary.length)]).join(' ');
const sentence = () =>
  `The ${words(4)} is **${words(2)}**, see \`${words(1)}\` and [${words(1)}](/a/${random(99)}).`;
const card = () => ({ type: 'card', title: words(3), body: words(16) });
const product = () => ({
  type: 'product_card',
  title: words(2),
  price: `$${random(900)}`,
  description: sentence(),
});

function upTo(length, make) {
  let text = '';
  while (text.length < length) text += make();
  return text;
}

const section = () =>
  `## ${words(3)}\n\n${times(4, sentence).join(' ')}\n\n${times(4, () => `- ${sentence()}\n`).join('')}\n` +
  `| A | B |\n|---|---|\n${times(3, () => `| ${words(2)} | ${random(999)} |\n`).join('')}\n\`\`\`\n${words(6)}\n\`\`\`\n\n`;

const lesson = () =>
  `${section()}With $x_${random(9)}$ fixed:\n\n$$\n\\sum_{i=1}^{n} \\frac{x_i}{${random(99)}}\n$$\n\n\`\`\`python\n` +
  `${times(8, () => `def ${words(1)}(x):\n    return x * ${random(99)}  # ${words(3)}\n`).join('')}\`\`\`\n\n`;

const text = (markdown) => ({ type: 'text_block', text: markdown });

const choices = (count) =>
  times(count, (index) => ({
    name: `f${index}`,
    label: words(2),
    kind: ['multiselect', 'segmented', 'combobox', 'rating'][index % 4],
    options: index % 4 < 3 ? times(4, (at) => `${words(1)} ${at}`) : undefined,
  }));

/** Each makes one block, at a usual size for `scale` 1. */
export const blocks = {
  'text: Markdown, 20 kB': (scale) => text(upTo(20_000 * scale, section)),
  'text: code, math and tables, 20 kB': (scale) => text(upTo(20_000 * scale, lesson)),
  'text: one paragraph, 20 kB': (scale) => text(upTo(20_000 * scale, () => `${sentence()} `)),
  'text: plain prose, 20 kB': (scale) => text(upTo(20_000 * scale, () => `${words(9)}. `)),
  'text: one list, 20 kB': (scale) => text(upTo(20_000 * scale, () => `- ${sentence()}\n`)),
  'card: 2 kB': (scale) => ({ ...card(), body: upTo(2000 * scale, section) }),
  'product_card: 1 kB': (scale) => ({
    ...product(),
    description: upTo(1000 * scale, () => `${sentence()} `),
  }),
  'table: 500 rows': (scale) => ({
    type: 'table',
    headers: ['Name', 'Count', 'Note'],
    rows: times(500 * scale, () => [words(2), random(9999), words(5)]),
  }),
  'chart: 100 points': (scale) => ({
    type: 'chart',
    chart_type: 'line',
    labels: times(100 * scale, (index) => `Day ${index}`),
    series: times(2, () => ({ name: words(1), values: times(100 * scale, () => random(500)) })),
  }),
  'key_value_list: 30 items': (scale) => ({
    type: 'key_value_list',
    items: times(30 * scale, () => ({ label: words(2), value: words(3) })),
  }),
  'todo_list: 30 items': (scale) => ({
    type: 'todo_list',
    items: times(30 * scale, () => ({ text: words(5), done: !random(3) })),
  }),
  'timeline: 30 items': (scale) => ({
    type: 'timeline',
    items: times(30 * scale, (day) => ({ title: words(3), time: `Day ${day}`, description: words(9) })),
  }),
  'stats: 8 items': (scale) => ({
    type: 'stats',
    items: times(8 * scale, () => ({ label: words(2), value: random(9999), change: `+${random(9)}%` })),
  }),
  'email: 5 kB': (scale) => ({
    type: 'email',
    subject: words(4),
    html: upTo(5000 * scale, () => `<p>${words(20)} <b>${words(2)}</b></p>`),
  }),
  'card_list: 9 cards': (scale) => ({
    type: 'card_list',
    layout: 'grid',
    children: times(9 * scale, product),
  }),
  'horizontal_scroll_area: 9 cards': (scale) => ({
    type: 'horizontal_scroll_area',
    children: times(9 * scale, product),
  }),
  'tabs: 4 tabs': (scale) => ({
    type: 'tabs',
    tabs: times(4 * scale, () => ({ label: words(1), children: [card()] })),
  }),
  'list: 30 rows with actions': (scale) => ({
    type: 'list',
    items: times(30 * scale, (id) => ({
      icon: 'package',
      title: words(2),
      subtitle: words(5),
      value: random(999),
      badge: { text: words(1), tone: 'info' },
      actions: [{ type: 'save', params: { id } }],
    })),
  }),
  'table: 500 rows with badges and actions': (scale) => ({
    type: 'table',
    row_actions: [{ type: 'save', params: { id: '{Id}' } }],
    headers: ['Id', { label: 'State', badges: { delay: 'warning' } }],
    rows: times(500 * scale, (id) => [id, words(1)]),
  }),
  'columns: 3 cards': (scale) => ({ type: 'columns', children: times(3 * scale, card) }),
  'details: 10 sections': (scale) => ({
    type: 'details',
    items: times(10 * scale, () => ({ title: words(4), body: times(3, sentence).join(' ') })),
  }),
  'image: 9 pictures': (scale) => ({
    type: 'image',
    items: times(9 * scale, () => ({ url: '/favicon.ico', alt: words(5), caption: words(3) })),
  }),
  'media: 4 in a list': (scale) => ({
    type: 'card_list',
    children: times(4 * scale, () => ({ type: 'media', url: '/talk.mp3', title: words(3) })),
  }),
  'progress: 5 steps': (scale) => ({ type: 'progress', value: 3, steps: times(5 * scale, () => words(2)) }),
  'sources: 20, cited 100 times': (scale) => ({
    type: 'card_list',
    children: [
      text(times(100 * scale, () => `${words(9)} [${1 + random(20 * scale)}].`).join('\n\n')),
      { type: 'sources', items: times(20 * scale, (at) => ({ title: words(4), url: `/a/${at}` })) },
    ],
  }),
  'form: 8 fields': (scale) => ({
    type: 'form',
    fields: times(8 * scale, (index) => ({
      name: `f${index}`,
      label: words(2),
      kind: ['text', 'date', 'switch'][index % 3],
    })),
    action: { type: 'save' },
  }),
  'form: 8 choices': (scale) => ({ type: 'form', fields: choices(8 * scale), action: { type: 'save' } }),
  'form: 200 options to search': (scale) => ({
    type: 'form',
    fields: [
      {
        name: 'f',
        label: words(2),
        kind: 'combobox',
        options: times(200 * scale, (at) => `${words(2)} ${at}`),
      },
    ],
    action: { type: 'save' },
  }),
  'controls: 8 choices': (scale) => ({ type: 'controls', fields: choices(8 * scale) }),
  'action_bar: 4 actions': (scale) => ({
    type: 'action_bar',
    actions: times(4 * scale, () => ({ type: 'save', label: words(2) })),
  }),
};

const mix = [
  () => text(times(3, sentence).join(' ')),
  product,
  () => blocks['table: 500 rows'](0.02),
  () => blocks['key_value_list: 30 items'](0.2),
  card,
];

/** An answer of `count` blocks of the commonest kinds. */
export const mixed = (count) => ({ blocks: times(count, (index) => mix[index % mix.length]()) });

export const everyBlock = () => ({
  blocks: Object.values(blocks)
    .slice(3)
    .map((make) => make(0.13)),
});

const prose =
  'Three kettles stand out this week. All of them boil a litre in under four minutes, and each has a two-year warranty.';

/** An ordinary answer: prose, cards, a table, a lazily loaded block, one that degrades, and more prose. */
export const mixedBlocks = [
  { type: 'text_block', text: prose },
  {
    type: 'card_list',
    children: ['Aster', 'Birch', 'Cedar'].map((name, index) => ({
      type: 'product_card',
      title: `${name} kettle`,
      price: `$${30 + index * 45}.00`,
      description: index ? prose : 'Small and quiet.',
      actions: [{ type: 'add_to_list', label: 'Save' }],
    })),
  },
  {
    type: 'table',
    headers: ['Model', 'Litres', 'Note'],
    rows: [
      ['Aster', 1, 'Quiet'],
      ['Birch', 1.5, 'Keeps water warm for half an hour after it has boiled'],
      ['Cedar with a much longer name', 12000.25, null],
    ],
  },
  { type: 'weather', city: 'Lisbon', outlook: 'Sunny' },
  { type: 'stats', items: [{ label: 'Sold', value: 1204, change: '+4%' }] },
  { type: 'text_block', text: `The **Birch** is the best value:\n\n- ${prose}\n- It is in stock.` },
  { type: 'key_value_list', items: [{ label: 'Delivery', value: 'Two days' }] },
];

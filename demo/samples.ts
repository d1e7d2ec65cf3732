/** One block at each level. A string is an answer's raw text, for a fault that an object cannot hold. */
export interface Sample {
  full: Record<string, unknown>;
  simplified: Record<string, unknown> | string;
  text: Record<string, unknown>;
}

const product = (
  name: string,
  title: string,
  price: string,
  description: string,
): Record<string, unknown> => ({
  type: 'product_card',
  image: `./demo-images/${name}.svg`,
  title,
  price,
  description,
});

const kettle = product(
  'kettle',
  'Gooseneck kettle',
  '$79.00',
  'Holds any temperature from 40 to 100 °C for an hour.',
);
const grinder = product('grinder', 'Burr grinder', '$129.00', 'Forty settings, from espresso to cold brew.');
const scale = product(
  'scale',
  'Brew scale',
  '$45.00',
  'Reads to 0.1 g, with a timer that starts as you pour.',
);
const guide = {
  type: 'card',
  title: 'Brewing guide',
  body: 'Start with **15 g** of coffee to 250 g of water.',
};

const card = {
  type: 'card',
  title: 'Order 4821 has shipped',
  body: 'It left the depot this morning and should reach you on **Thursday**.',
};
const facts = [
  { label: 'Carrier', value: 'Tracked post' },
  { label: 'Parcel number', value: 'RR 4410 2287 PT' },
  { label: 'Weight', value: '2.4 kg' },
];
const email = {
  type: 'email',
  subject: 'Your subscription renews on 1 March',
  from: 'billing@example.com',
  to: ['orders@example.org'],
  html: '<p>Hello,</p><p>Your <b>monthly beans</b> plan renews next week:</p><ul><li>Two 250 g bags</li><li>Free delivery</li></ul><p>You can <a href="./">change or pause it</a> until Friday.</p>',
};
const headers = [
  'Origin',
  { label: 'Stock', badges: { 'In stock': 'success', Low: 'warning' } },
  { label: 'Bags', format: 'number' },
  { label: 'Revenue', format: 'currency', currency: 'USD' },
];
const rows = [
  ['Ethiopia', 'In stock', 1840, 29440],
  ['Colombia', 'Low', 2315, 32410],
  ['Sumatra', 'Ordered', 960, 14400.5],
];
const chart = {
  type: 'chart',
  chart_type: 'bar',
  title: 'Bags sold',
  labels: ['Oct', 'Nov', 'Dec', 'Jan'],
  series: [
    { name: 'Shop', values: [820, 940, 1310, 1020] },
    { name: 'Online', values: [610, 780, 1490, 1160] },
  ],
};
const tasks = [
  { text: 'Descale the boiler', done: true },
  { text: 'Order filter papers for the spring menu', done: false },
  { text: 'Calibrate both grinders', done: false },
];
const references = [
  { title: 'Brewing guide', url: '/guides/brewing', quote: 'Use 15 g of coffee for 250 g of water.' },
  { title: 'Returns policy' },
];

const steps = [
  { title: 'Roasted', time: 'Mon 08:10', status: 'done' },
  {
    title: 'On its way',
    time: 'Tue 14:30',
    description: 'It has reached the regional depot.',
    status: 'current',
  },
  { title: 'Delivered', time: 'Thu', status: 'upcoming' },
];
const figures = [
  {
    label: 'Revenue',
    value: '$76,250',
    change: '+8.2% vs Dec',
    rise_is: 'good',
    sparkline: [61, 64, 62, 68, 70, 76],
  },
  {
    label: 'Orders',
    value: '2,180',
    change: '-3.1% vs Dec',
    rise_is: 'good',
    sparkline: [21, 23, 24, 22, 22.5, 21.8],
  },
  { label: 'Refunds', value: 14, change: '-22% vs Dec', rise_is: 'bad', sparkline: [25, 21, 22, 17, 18, 14] },
  { label: 'Subscribers', value: 912 },
];
const tabs = [
  { label: 'Filter', children: [guide] },
  { label: 'Espresso', children: [{ type: 'text_block', text: 'Aim for 36 g in about 28 seconds.' }] },
  { label: 'Cold brew', children: [{ type: 'text_block', text: 'Steep coarse grounds overnight.' }] },
];
const deliveries = [
  {
    icon: 'truck',
    title: 'Order 4821',
    subtitle: 'Arrives on Thursday',
    value: '$208.00',
    badge: { text: 'Shipped', tone: 'info' },
    url: './',
  },
  {
    image: scale.image,
    title: 'Order 4790',
    subtitle: 'Brew scale',
    value: '$45.00',
    badge: { text: 'Delivered', tone: 'success' },
  },
  {
    icon: 'repeat',
    title: 'Monthly beans',
    subtitle: 'Renews on 1 March',
    value: '$24.00',
    actions: [{ type: 'save', label: 'Skip a month' }],
  },
];
const questions = [
  {
    title: 'How long do beans keep?',
    open: true,
    body: 'About **four weeks** from the roast date, in a closed bag.',
  },
  { title: 'What is in my parcel?', children: [{ type: 'key_value_list', items: facts }] },
  { title: 'Can I return a grinder?', body: 'Yes, within 30 days.' },
];
const pictures = [kettle, grinder, scale].map(({ image, title }) => ({
  url: image,
  alt: `A drawing: ${title}`,
  caption: title,
}));
const video = {
  type: 'media',
  kind: 'video',
  url: './kettle.webm',
  title: 'The kettle up close',
  poster: kettle.image,
};
const goal = {
  type: 'progress',
  title: 'Free delivery',
  value: 38,
  max: 50,
  caption: 'Spend $12 more to get it.',
};
const stages = {
  type: 'progress',
  title: 'Order 4821',
  value: 3,
  steps: ['Paid', 'Roasted', 'On its way', 'Delivered'],
};
const fields = [
  { name: 'email', label: 'Email', kind: 'email', page: 'How to reach you' },
  { name: 'phone', label: 'Phone', kind: 'phone', help: 'For the courier only.' },
  { name: 'city', label: 'City', kind: 'combobox', options: ['Braga', 'Évora', 'Faro', 'Lisbon', 'Porto'] },
  { name: 'speed', label: 'Speed', kind: 'segmented', options: ['Standard', 'Express'], default: 'Standard' },
  { name: 'from', label: 'Deliver from', kind: 'datetime' },
  { name: 'until', label: 'At home until', kind: 'time', default: '18:00' },
  {
    name: 'events',
    label: 'Tell me when it is',
    kind: 'multiselect',
    options: [
      { label: 'Roasted', description: 'Usually on Monday.' },
      { label: 'Out for delivery', description: 'With a two-hour window.' },
    ],
    default: 'Roasted',
  },
  { name: 'rating', label: 'Your last delivery', kind: 'rating', default: '4' },
  { name: 'note', label: 'Delivery note', kind: 'textarea', page: 'Anything else', max_length: 200 },
];
const form = {
  type: 'form',
  title: 'Delivery updates',
  fields,
  action: { type: 'subscribe' },
  submit_label: 'Subscribe',
};
const actions = [
  { type: 'save', label: 'Save for later', style: 'primary' },
  { type: 'share', label: 'Share', style: 'quiet' },
];

const markdown = `## Dialling in

Change **one thing at a time**, and keep \`dose_in_grams\` fixed. The [brewing notes](./) say more.

1. Weigh the beans
2. Adjust the grind
   - *Sour:* go finer
   - *Bitter:* go coarser

> A recipe is where you start.

| Method | Ratio | Minutes |
|---|---|--:|
| Filter | 1:16 | 3 |
| Press | 1:14 | 4 |

\`\`\`js
const water = brew({ dose, ratio: 16 });
\`\`\``;

/** Samples by kind, shared by the gallery and the conformance tests. */
const settings = [
  { name: 'dose', label: 'Coffee', kind: 'slider', min: '10', max: '60', default: '30', unit: 'g' },
  { name: 'method', label: 'Method', kind: 'select', options: ['Filter', 'Press'], default: 'Filter' },
  { name: 'size', label: 'Cup', kind: 'segmented', options: ['S', 'M', 'L'], default: 'M' },
  { name: 'extras', label: 'Extras', kind: 'multiselect', options: ['Milk', 'Ice'] },
  { name: 'decaf', label: 'Decaf', kind: 'switch' },
];

export const samples: Record<string, Sample> = {
  text_block: {
    full: { type: 'text_block', text: markdown },
    simplified: { type: 'text_block', tone: 'urgent', text: 'The shop closes early on Friday.' },
    text: { type: 'text_block', fallback_text: 'The shop closes early on Friday.' },
  },
  card: {
    full: {
      type: 'card',
      icon: 'truck',
      title: card.title,
      subtitle: 'Two items',
      badge: { text: 'On time', tone: 'success' },
      body: card.body,
      actions,
    },
    simplified: { ...card, subtitle: { en: 'Two items' } },
    text: { type: 'card', fallback_text: 'Your order left the depot this morning.' },
  },
  table: {
    full: {
      type: 'table',
      title: 'January sales',
      row_actions: [{ type: 'save', label: 'Reorder', params: { origin: '{Origin}' } }],
      headers,
      rows,
    },
    simplified: { type: 'table', headers, rows: [rows[0], ['Kenya', 'Low']] },
    text: { type: 'table', fallback_text: 'Colombia sold best in January, at 2,315 bags.' },
  },
  key_value_list: {
    full: { type: 'key_value_list', title: 'Shipment', items: facts },
    simplified: { type: 'key_value_list', items: [...facts, { label: 'Signature needed' }] },
    text: { type: 'key_value_list', carrier: 'Tracked post', weight: '2.4 kg' },
  },
  product_card: {
    full: {
      type: 'product_card',
      image: kettle.image,
      title: kettle.title,
      url: './',
      badge: { text: 'Save 20%', tone: 'success' },
      price: kettle.price,
      previous_price: '$99.00',
      rating: '4.6 (212)',
      description: kettle.description,
      actions,
    },
    simplified: { ...kettle, image: 'https://images.example/kettle.jpg' },
    text: { type: 'product_card', title: kettle.title, description: kettle.description },
  },
  email: {
    full: email,
    simplified: { ...email, from: { team: 'Billing' } },
    text: { type: 'email', html: '<p>Your plan renews <b>next week</b>.</p>' },
  },
  card_list: {
    full: { type: 'card_list', layout: 'grid', children: [kettle, grinder, scale] },
    simplified: { type: 'card_list', layout: 'masonry', children: [guide, card] },
    text: { type: 'card_list', fallback_text: 'A kettle, a grinder and a scale are in stock.' },
  },
  horizontal_scroll_area: {
    full: { type: 'horizontal_scroll_area', children: [grinder, scale, kettle, guide] },
    simplified: JSON.stringify({ type: 'horizontal_scroll_area', children: [guide, card] }).slice(0, -2),
    text: { type: 'horizontal_scroll_area', fallback_text: 'Four things go well with this order.' },
  },
  chart: {
    full: chart,
    simplified: { ...chart, chart_type: 'sankey' },
    text: { type: 'chart', fallback_text: 'Sales peaked in December.' },
  },
  todo_list: {
    full: { type: 'todo_list', title: 'Before opening', items: tasks },
    simplified: { type: 'todo_list', items: [...tasks, { done: false, note: 'Ask about the milk order' }] },
    text: {
      type: 'todo_list',
      title: 'Before opening',
      tasks: ['Descale the boiler', 'Order filter papers'],
    },
  },
  timeline: {
    full: { type: 'timeline', title: 'Order 4821', items: steps },
    simplified: { type: 'timeline', items: [...steps, { description: 'Returns are free for 30 days.' }] },
    text: { type: 'timeline', fallback_text: 'Roasted on Monday, due on Thursday.' },
  },
  stats: {
    full: { type: 'stats', items: figures },
    simplified: { type: 'stats', items: [...figures.slice(0, 2), { label: 'Margin not yet known' }] },
    text: { type: 'stats', revenue: '$76,250', orders: '2,180' },
  },
  tabs: {
    full: { type: 'tabs', tabs },
    simplified: { type: 'tabs', tabs: [...tabs.slice(0, 2), { label: 'Decaf is coming soon' }] },
    text: { type: 'tabs', fallback_text: 'Use 15 g for filter and 18 g for espresso.' },
  },
  list: {
    full: { type: 'list', title: 'Your orders', items: deliveries },
    simplified: { type: 'list', items: [...deliveries.slice(0, 2), { subtitle: 'One more is on hold' }] },
    text: { type: 'list', fallback_text: 'One order is on its way, and one was delivered.' },
  },
  columns: {
    full: { type: 'columns', children: [guide, goal] },
    simplified: JSON.stringify({ type: 'columns', children: [guide, card] }).slice(0, -2),
    text: { type: 'columns', fallback_text: 'Filter is lighter, and espresso is quicker.' },
  },
  details: {
    full: { type: 'details', items: questions },
    simplified: { type: 'details', items: [questions[2], { body: 'Gift cards never expire.' }] },
    text: { type: 'details', fallback_text: 'Beans keep for four weeks.' },
  },
  image: {
    full: { type: 'image', items: pictures },
    simplified: {
      type: 'image',
      items: [pictures[0], { url: 'https://images.example/mug.jpg', alt: 'A stoneware mug' }],
    },
    text: { type: 'image', fallback_text: 'The kettle comes in black only.' },
  },
  media: {
    full: video,
    simplified: { ...video, url: 'https://videos.example/pouring.mp4' },
    text: { type: 'media', fallback_text: 'Pour in slow circles, from the middle outwards.' },
  },
  progress: {
    full: stages,
    simplified: { ...goal, caption: { left: '$12' } },
    text: { type: 'progress', title: 'Free delivery', value: 'nearly there' },
  },
  sources: {
    full: { type: 'sources', items: references },
    simplified: { type: 'sources', items: [...references, { quote: 'Rinse the filter first.' }] },
    text: { type: 'sources', fallback_text: 'From the brewing guide.' },
  },
  form: {
    full: form,
    simplified: { ...form, fields: [fields[0], { help: 'Phone' }] },
    text: { type: 'form', fallback_text: 'Reply with your email address to get delivery updates.' },
  },
  controls: {
    full: { type: 'controls', title: 'Brew', fields: settings },
    simplified: { type: 'controls', fields: [settings[0], { help: 'Water temperature' }] },
    text: { type: 'controls', fallback_text: 'Use 15 g of coffee for each cup.' },
  },
  action_bar: {
    full: { type: 'action_bar', actions: [...actions, { type: 'link', label: 'Brewing notes', url: './' }] },
    simplified: { type: 'action_bar', actions: [actions[0], { label: 'Print' }] },
    text: { type: 'action_bar', fallback_text: 'You can save or share this order.' },
  },
};

/** The actions that the samples name. They run on the page and do nothing. */
export const sampleActions = Object.fromEntries(
  ['save', 'share', 'subscribe'].map((type) => [
    type,
    { description: type, params: { type: 'object' } as const, run: (): void => undefined },
  ]),
);

import { dashboardBlocks } from './dashboard.js';
import { imagePath } from './images.js';
import { demoUser, firstOrders, summary, type Order, type Shop } from './shop.js';

/** One scripted answer, and the prompts that get it. */
export interface DemoAnswer {
  starter: string;
  /** Stems, tried on the prompt in lower case. The answer with the most hits wins. */
  keywords: RegExp;
  /** Prose that comes before the tool call. */
  text: string;
  /** The input of `generateUI`, as text, so that it can be broken. */
  input: string;
  /** The input for the shop as it is now. */
  update?(shop: Shop): string;
}

const blocks = (...list: object[]): string => JSON.stringify({ blocks: list });

const chips = (...labels: string[]): object => ({
  type: 'action_bar',
  actions: labels.map((label) => ({ type: 'reply', label })),
});

const product = (product_id: string, title: string, price: string, description: string): object => ({
  type: 'product_card',
  image: imagePath(product_id),
  title,
  price,
  description,
  actions: [
    { type: 'checkout', label: 'Buy', params: { product_id } },
    { type: 'add_to_list', label: 'Save', params: { product_id } },
    { type: 'open_detail', label: 'Details', params: { product_id } },
  ],
});

const orderCard = ([order_id, order]: [string, Order]): object => ({
  type: 'card',
  id: `order-${order_id}`,
  title: `Order ${order_id}`,
  subtitle: order.refunded ? 'Refunded' : order.owner === demoUser ? 'Paid' : 'Another user’s order',
  body: summary(order),
  actions: order.refunded ? [] : [{ type: 'refund', label: 'Refund', params: { order_id } }],
});

/** The user's latest orders, and then the one that is not theirs. */
function orderList(all: Shop['orders']): string {
  const own = [...all].filter(([, { owner }]) => owner === demoUser).slice(-20);
  const others = [...all].filter(([, { owner }]) => owner !== demoUser);
  return blocks({ type: 'card_list', layout: 'grid', children: [...own, ...others].map(orderCard) });
}

const money = (label: string): object => ({ label, format: 'currency', currency: 'USD' });

const products: DemoAnswer = {
  starter: 'Recommend some products',
  keywords: /recommend|suggest|product|\bbuy|\bshop|coffee|kettle|grinder|\bscale|推荐|产品|商品/g,
  text: 'These three cover pour-over at home. If you buy only one, make it the **grinder**.',
  input: blocks(
    {
      type: 'card_list',
      layout: 'grid',
      children: [
        product('grinder', 'Burr grinder', '$129.00', 'An even grind, from espresso to French press.'),
        product('kettle', 'Gooseneck kettle', '$69.00', 'A slow, steady pour at the degree you set.'),
        product('scale', 'Brew scale', '$39.00', 'Weighs and times, so a good cup repeats.'),
      ],
    },
    chips('Compare them in a table', 'Show my orders'),
  ),
};

const table: DemoAnswer = {
  starter: 'Compare sales in a table',
  keywords: /\btable|compar|\bsales|\bdata|\brows|表格|比较|对比/g,
  text: 'The first table is typed by the answer. The second only names a data set, and the server sends its rows.',
  input: blocks(
    {
      type: 'table',
      title: 'The range',
      headers: ['Product', money('Price'), 'Rating', { label: 'Returned', format: 'percent' }],
      rows: [
        ['Burr grinder', 129, 4.8, 0.012],
        ['Gooseneck kettle', 69, 4.7, 0.021],
        ['Brew scale', 39, 4.5, 0.034],
      ],
    },
    {
      type: 'table',
      title: 'Daily sales, fourth quarter',
      headers: [{ label: 'Date', format: 'date' }, 'Product', 'Units', money('Revenue')],
      data_ref: 'daily_sales',
    },
  ),
};

const report: DemoAnswer = {
  starter: 'Write the quarterly report',
  keywords: /report|quarter|chart|graph|\bstats|revenue|summar|\bmix|报告|图表/g,
  text: '### Fourth quarter\n\nRevenue rose in each month, and the **grinder** brought more than half of it.',
  input: blocks(
    {
      type: 'stats',
      items: [
        { label: 'Revenue', value: '$181,800', change: '+18% vs Q3' },
        { label: 'Units', value: '2,200', change: '+11% vs Q3' },
        { label: 'Rating', value: '4.7', change: '-0.1 vs Q3' },
      ],
    },
    {
      type: 'chart',
      chart_type: 'bar',
      title: 'Revenue by month, in dollars',
      labels: ['October', 'November', 'December'],
      series: [
        { name: 'Grinder', values: [25_800, 33_540, 43_860] },
        { name: 'Kettle', values: [13_800, 17_940, 23_460] },
        { name: 'Scale', values: [5850, 7800, 9750] },
      ],
    },
    { type: 'text_block', tone: 'warning', text: 'At this pace, grinders run out in **five weeks**.' },
    {
      type: 'timeline',
      title: 'Restocking',
      items: [
        { title: 'Order placed', time: '12 December', status: 'done' },
        { title: 'In production', time: 'Until 15 January', status: 'current' },
        { title: 'At the warehouse', time: '2 February', status: 'upcoming' },
      ],
    },
    {
      type: 'todo_list',
      title: 'Next steps',
      items: [
        { text: 'Confirm the shipping date', done: true },
        { text: 'Pause the grinder campaign', done: false },
      ],
    },
  ),
};

const orders: DemoAnswer = {
  starter: 'Refund one of my orders',
  keywords: /\border|refund|return|purchase|订单|退款/g,
  text: 'Here are the orders. The last belongs to another user, so the server keeps its button inert.',
  input: orderList(firstOrders()),
  update: ({ orders }) => orderList(orders),
};

const form: DemoAnswer = {
  starter: 'Book a class with a form',
  keywords: /\bforms?\b|\bbook|\bclass|contact|sign ?up|feedback|表单|预约/g,
  text: 'Fill this in to book. What you type survives a reload.',
  input: blocks({
    type: 'form',
    id: 'booking',
    title: 'Brewing class',
    fields: [
      { name: 'name', label: 'Name', kind: 'text', required: true },
      { name: 'email', label: 'Email', kind: 'email', required: true },
      { name: 'method', label: 'Method', kind: 'select', options: ['Pour-over', 'Espresso', 'Cold brew'] },
      { name: 'guests', label: 'Guests', kind: 'number', integer: true, default: 1, min: 1, max: 6 },
      { name: 'remind', label: 'Remind me the day before', kind: 'switch', default: true },
    ],
    action: { type: 'submit_form' },
    submit_label: 'Book',
  }),
};

const expr = (source: string): object => ({ expr: source });

const dashboard: DemoAnswer = {
  starter: 'Open the sales dashboard',
  keywords: /dashboard|\bopen the sales|drill|filter|仪表盘|看板/g,
  text: 'These figures come from queries on the sales table. Choose a channel, or click a bar.',
  input: blocks(...dashboardBlocks),
};

const calculator: DemoAnswer = {
  starter: 'Calculate what brewing at home saves',
  keywords: /calculat|\bsav(?:e|ing)|how much|\bcost|计算/g,
  text: 'Move the sliders. No further model call is made.',
  input: blocks(
    {
      type: 'controls',
      fields: [
        { name: 'cups', label: 'Cups a week', kind: 'slider', min: 1, max: 35, default: 10 },
        {
          name: 'cafe',
          label: 'A cup at a café',
          kind: 'slider',
          min: 2,
          max: 8,
          step: 0.25,
          default: 4.5,
          unit: '$',
        },
        { name: 'gear', label: 'Equipment', kind: 'number', min: 0, default: 237, unit: '$' },
      ],
    },
    { type: 'let', values: { weekly: 'cups * (cafe - 0.6)', weeks: 'Math.ceil(gear / weekly)' } },
    {
      type: 'stats',
      items: [
        { label: 'Saved a week', value: expr("money(weekly, 'USD')") },
        { label: 'Saved in the first year', value: expr("money(52 * weekly - gear, 'USD', 0)") },
        { label: 'Paid off on', value: expr('date(addDays(today(), 7 * weeks))') },
      ],
    },
    { type: 'text_block', when: 'weeks > 52', tone: 'warning', text: 'That takes more than a year.' },
    { type: 'text_block', text: 'A cup at home counts as 60 cents.' },
  ),
};

const repair: DemoAnswer = {
  starter: 'Report a fault with my gear',
  keywords: /\bfault|\bgear|repair|branch|warranty|维修/g,
  text: 'The questions depend on your answers.',
  input: blocks({
    type: 'form',
    id: 'repair',
    title: 'Repair request',
    fields: [
      {
        name: 'item',
        label: 'What needs repair?',
        kind: 'radio',
        required: true,
        options: ['Grinder', 'Kettle'],
      },
      { name: 'jammed', label: 'The burrs are jammed', kind: 'checkbox', when: "item === 'Grinder'" },
      {
        name: 'heat',
        label: 'It heats to',
        kind: 'slider',
        min: 20,
        default: 60,
        unit: '°C',
        when: "item === 'Kettle'",
      },
      {
        name: 'bought',
        label: 'Bought on',
        kind: 'date',
        required: true,
        max: expr('today()'),
        when: 'item',
      },
      {
        name: 'accepts_fee',
        label: 'The warranty has ended. I accept a fee of $25.',
        kind: 'checkbox',
        required: true,
        when: 'daysBetween(bought, today()) > 730',
      },
    ],
    action: { type: 'submit_form' },
    submit_label: 'Request a repair',
  }),
};

const broken: DemoAnswer = {
  starter: 'Show a broken answer',
  keywords: /broke|break|invalid|malformed|corrupt|degrad|\berror|\bbad\b|损坏|错误/g,
  text: 'This answer has a ragged table, an unknown block, a missing price and a syntax error. Each costs only its own block.',
  input: `{"blocks":[
{"type":"table","title":"Stock","headers":["Product","In stock","On order"],"rows":[["Burr grinder",410,900],["Gooseneck kettle",655],["Brew scale",820,0,"recount due"]]},
{"type":"store_map","title":"Nearest shop","address":"12 Harbour Street","open_until":"18:00"},
{"type":"product_card","title":"Paper filters","description":"A pack of 100."},
{"type":"card","title":"Opening hours" "body":Nine to six, every day},
{"type":"key_value_list","title":"This block is whole","items":[{"label":"Blocks lost","value":0},{"label":"Extra model calls","value":0}]}]}`,
};

const tour = [products, table, report, dashboard, calculator, orders, form, repair, broken];

export const followUps: DemoAnswer = {
  starter: 'What can I ask?',
  keywords: /follow|\bchips|^\W*help\W*$|what can (?:i ask|you do)|帮助/g,
  text: 'Each of these chips sends its label as your next message.',
  input: blocks(chips(...tour.map(({ starter }) => starter))),
};

export const demoAnswers: readonly DemoAnswer[] = [...tour, followUps];

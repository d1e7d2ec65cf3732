import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Absence } from '../../../src/live/language/outcome.js';
import { evaluate, outcomeOf } from '../../support/live.js';

process.env.TZ = 'Europe/Berlin';

// As `pg` gives them on a server in Berlin.
const orders = [
  {
    id: '1',
    net: '100',
    tax: '19',
    paid: '90.00',
    total: '119.00',
    day: new Date(2026, 2, 1),
    code: '007',
    note: null,
  },
  {
    id: '2',
    net: '200',
    tax: '38',
    paid: '1000.00',
    total: '238.00',
    day: new Date(2026, 3, 1),
    code: '12',
    note: 'Late',
  },
];
const sets = {
  orders,
  prices: [4, null, 30, 1].map((price) => ({ price })),
  zeros: [{ due: '0.00' }, { due: '5.10' }],
  posts: [1790000000000000123n, 1790000000000000199n, 1790000000000000150n].map((id) => ({ id })),
  sales: ['2026-03-31T19:10Z', '2026-04-01T02:30Z'].map((at) => ({ at: new Date(at) })),
  // The clocks in Los Angeles go back between these.
  night: ['2026-11-01T08:30Z', '2026-11-01T09:10Z'].map((at) => ({ at: new Date(at) })),
};
const options = { sets, timeZone: 'America/Los_Angeles' };

const results = {
  'numbers that come as text': {
    'sum(orders, r => r.net + r.tax)': 357,
    'orders.filter(r => r.paid < r.total).length': 1,
    'orders.find(r => r.id === 2).note': 'Late',
    "orders.find(r => r.id === '2').note": 'Late',
    '[2, 3].includes(orders[1].id)': true,
    "`${orders[0].total} ` + orders[0].paid + '!'": '119.00 90.00!',
    "[orders[0].total.split('.')[1], orders[0].total.toFixed(1), orders[0].total.length]": ['00', '119.0', 6],
    'zeros.filter(r => r.due).length + zeros.filter(r => !r.due).length * 10': 11,
    "zeros.map(r => r.due ? 'owes' : 'clear')": ['clear', 'owes'],
    'distinct([...orders.map(r => r.id), 1]).length': 2,
    'orders[0].code + orders[1].code': '00712',
    'orders.some(r => r.code === 7)': false,
  },
  null: {
    'prices.filter(r => r.price < 10).length': 2,
    'prices.filter(r => r.price >= 0).length': 3,
    'prices.filter(r => r.price !== 4).length': 3,
    'prices.map(r => r.price * 2)': [8, null, 60, 2],
    'prices.map(r => Math.abs(-r.price))': [4, null, 30, 1],
    'avg(prices, r => r.price + 1) * 3': 38,
    'Math.min(...prices.map(r => r.price))': 1,
    'prices.toSorted((a, b) => b.price - a.price).map(r => r.price)': [30, 4, 1, null],
    'prices.toSorted((a, b) => a.price < b.price ? -1 : 1).map(r => r.price)': [1, 4, 30, null],
    'orders.map(r => `${r.note}`)': ['—', 'Late'],
    "orders.filter(r => r.note.toLowerCase().includes('late')).length": 1,
    "[orders[0].note === '(blank)', '(blank)' === null]": [true, false],
    'Object.keys({[orders[0].note]: 1})': ['(blank)'],
    '[weekday(null), addDays(null, 1), date(null)]': [null, null, '—'],
  },
  decimals: {
    'sum([10.10, 20.20, -30.30])': 0,
    '[Math.ceil(100 * 1.1), Math.floor(4.35 * 100)]': [110, 435],
    '`${100 * 1.1} ${30.3 - 30.2} ${100 * 1.1 - 110} ${1e12 * 1.1}`': '110 0.1 0 1100000000000',
    '[0.1 + 0.2 === 0.3, 0.1 * 3 <= 0.3, 0.1 * 3 > 0.3, 0.3 % 0.1]': [true, true, false, 0],
    '(1.005).toFixed(2)': '1.01',
    'distinct([0.3, 0.1 * 3]).length': 1,
  },
  'long integers': {
    '`${max(posts, r => r.id)} ${Math.min(...posts.map(r => r.id))}`':
      '1790000000000000199 1790000000000000123',
    'sortBy(posts, r => r.id).map(r => r.id.slice(-3))': ['123', '150', '199'],
    'posts.filter(r => r.id === 1790000000000000150).length': 1,
    '[distinct(posts, r => r.id).length, posts[1].id - posts[0].id, posts[0].id % 100]': [3, 76, 23],
    'number(sum(posts, r => r.id))': '5,370,000,000,000,000,472',
  },
  'days and times': {
    'orders.map(r => r.day.slice(0, 7))': ['2026-03', '2026-04'],
    "orders.filter(r => r.day === '2026-04-01').length": 1,
    'distinct(sales, r => date(r.at))': ['Mar 31, 2026'],
    'distinct(sales, r => r.at.slice(0, 10))': ['2026-03-31'],
    'sales.map(r => weekday(r.at))': [2, 2],
    "sales.filter(r => r.at <= '2026-03-31').length": 2,
    "sales.filter(r => r.at === '2026-03-31').length": 2,
    "sales.filter(r => r.at > '2026-04-01T00:00:00Z').length": 1,
    "sales.filter(r => r.at > '2026-03-31T19:00').length": 1,
    '[night[0].at < night[1].at, max(night, r => r.at).slice(11, 16)]': [true, '01:10'],
    "[time('2027-02-13T19:00'), time('09:30'), dateTime(sales[1].at)].join('|').replaceAll('\\u202f', ' ')":
      '7:00 PM|9:30 AM|Mar 31, 2026 7:30 PM',
  },
  'written values': {
    "sortBy(['March', 'January', 'April'])": ['January', 'March', 'April'],
    "sortBy(['$1,200', null, '$95'], x => x, 'desc')": ['$1,200', '$95', null],
    "[money(221716567.98, 'USD', 'compact'), number(1200, 'compact'), percent(1 / 3)]": [
      '$222M',
      '1.2K',
      '33.3%',
    ],
  },
};

for (const [subject, cases] of Object.entries(results))
  describe(subject, () => {
    for (const [source, expected] of Object.entries(cases))
      it(source, () => assert.deepEqual(evaluate(source, {}, options), expected));
  });

it('gives no figure where a long integer would lose digits', () => {
  for (const source of ['posts[0].id / 3', 'avg(posts, r => r.id)', 'Math.sqrt(posts[0].id)'])
    assert.ok(outcomeOf(source, {}, options) instanceof Absence, source);
});

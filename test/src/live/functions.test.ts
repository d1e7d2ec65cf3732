import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluate } from '../../support/live.js';

const sets = {
  sales: [
    { region: 'West', units: 2, price: '10.50', note: null, paid: true, day: '2026-03-02' },
    { region: 'east', units: null, price: '9', note: 'rush', paid: false, day: '2026-01-15' },
    { region: 'West', units: 5, price: '100', note: null, paid: true, day: '2026-12-01' },
  ],
};

const results = {
  'sum(sales, s => s.units)': 7,
  'sum(sales, s => s.price)': 119.5,
  "sum(sales, 'units')": 7,
  'sum([])': 0,
  'sum(range(1, 10).map(() => 0.1))': 1,
  'avg(sales, s => s.units)': 3.5,
  'avg([])': null,
  '[+min(sales, s => s.price), +max(sales, s => s.price), max(1, 3, 2)]': [9, 100, 3],
  '[min(sales, s => s.day), max(sales, s => s.day)]': ['2026-01-15', '2026-12-01'],
  '[median([9, 1, 5]), median([4, null, 10, 1, 2]), median([7])]': [5, 3, 7],
  'distinct(sales, s => s.region)': ['West', 'east'],
  'distinct([[1, 2], [1, 2], [2, 1]])': [
    [1, 2],
    [2, 1],
  ],
  'group(sales, s => s.region).map(g => [g.key, g.rows.length])': [
    ['West', 2],
    ['east', 1],
  ],
  'sortBy(sales, s => s.price).map(s => s.price)': ['9', '10.50', '100'],
  "sortBy(sales, s => s.units, 'desc').map(s => s.units)": [5, 2, null],
  "sortBy(sales, s => s.region, 'desc').map(s => s.units)": [2, 5, null],
  "sortBy(['b', 'C', 'a10', 'a9'])": ['a9', 'a10', 'b', 'C'],
  "sortBy([1, 3, 2], 'desc')": [3, 2, 1],
  '[range(1, 3), range(0, 0.3, 0.1), range(3, 1, -1), range(3, 1)]': [
    [1, 2, 3],
    [0, 0.1, 0.2, 0.3],
    [3, 2, 1],
    [],
  ],
  '[round(1.005, 2), round(-2.5), round(2.5), round(1234, -2), round(-0.001), round(1e21, 2)]': [
    1.01, -3, 3, 1200, 0, 1e21,
  ],
  "[money(1234.5, 'USD'), money('7', 'EUR', 0), money(-0.001, 'USD', 2), money(null, 'USD')]": [
    '$1,234.50',
    '€7',
    '$0.00',
    '—',
  ],
  '[percent(0.4833), percent(0.581, 1), number(2920), number(4, 1)]': ['48.33%', '58.1%', '2,920', '4.0'],
  "[date('2026-03-02'), date('2026-03-02T23:30:00'), date('2026-03')]": [
    'Mar 2, 2026',
    'Mar 2, 2026',
    'Mar 2026',
  ],
  "[today(), addDays('2028-02-28', 2), daysBetween('2026-03-01', '2026-04-01'), weekday('2027-01-03')]": [
    '2027-01-02',
    '2028-03-01',
    31,
    0,
  ],
  '(1234.5).toLocaleString(undefined, {minimumFractionDigits: 2})': '1,234.50',
  'sales.filter(s => s.paid).length': 2,
  '(l => [l.sort(), l.reverse(), l])([2, 3, 1])': [
    [1, 2, 3],
    [1, 3, 2],
    [2, 3, 1],
  ],
  '{a: 1}.a; ': 1,
  '1 // a comment': 1,
};

for (const [source, expected] of Object.entries(results))
  test(source, () => assert.deepEqual(evaluate(source, {}, { sets }), expected));

test("formats follow the page's language", () => {
  assert.deepEqual(evaluate("[money(1234.5, 'EUR'), date('2026-03-02')]", {}, { locale: 'de' }), [
    '1.234,50\xa0€',
    '02.03.2026',
  ]);
});

const failures = {
  'sum(sales, s => s.unit)': /no column "unit". There are: region, units/,
  'sum(sales.map(s => ({...s, x: 1})), s => s.unit ?? 0)': /no column "unit"/,
  'sales.map(({unit}) => unit)': /no column "unit"/,
  'sum([{a: 1}], o => o.b)': /sum met undefined/,
  'sum(sales, s => s.region)': /"West", which is not a number/,
  "money(0 / 0, 'USD')": /would show NaN/,
  'money(1)': /needs a currency/,
  '`${1 / 0}`': /would show Infinity/,
  "'a' + [].length.x": /would show undefined/,
  '`${sales[0]}`': /uses an object/,
  '(0 / 0).toFixed(2)': /would show NaN/,
  "date('2026-02-30')": /not an ISO date/,
  "date('3/2/2026')": /not an ISO date/,
  'new Set(sales)': /Use distinct/,
  'sales.map(s => { return 1 })': /no statements/,
  "'a'.replace(/a/, '')": /Regular expressions/,
  'Math.random()': /not available: Math.random/,
  '-2 ** 2': /Syntax error/,
  '1); (2': /not one expression/,
};

for (const [source, message] of Object.entries(failures))
  test(`${source} fails, and says why`, () => assert.throws(() => evaluate(source, {}, { sets }), message));

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { toDataSet } from '../../../src/data/data-set.js';
import { withPauses } from '../../../src/data/load-data-set.js';
import { QueryError } from '../../../src/data/query/query.js';
import { querySet } from '../../../src/data/query/run-query.js';

const orders = toDataSet({
  headers: ['id', 'day', 'at', 'region', 'paid', 'Net total (€)', 'units'],
  rows: [
    ['1790000000000000123', '2026-01-31', '2026-03-31T19:10:00.000Z', 'West', true, '10.10', 1],
    ['1790000000000000199', '2026-03-01', '2026-04-01T02:30:00.000Z', 'east', false, '20.20', 2],
    ['1790000000000000150', '2026-03-02', '2026-04-01T12:00:00.000Z', null, true, null, 4],
    ['1790000000000000124', null, null, 'West', null, '-30.30', 0],
  ],
});
const ask = async (query, options = {}, set = orders) =>
  (await withPauses(querySet(query, set, { timeZone: 'America/Los_Angeles', ...options }))).rows;
const count = async (where) => (await ask({ where, values: { N: 'count()' } }))[0][0];

const counts: [object, number][] = [
  [{ region: 'West' }, 2],
  [{ region: ['east', '(blank)'] }, 2],
  [{ region: { not: 'West' } }, 2],
  [{ region: { has: 'ST' } }, 3],
  [{ region: { empty: true } }, 1],
  [{ region: null, units: '', paid: [], day: { gte: null } }, 4],
  [{ region: 'All regions', units: 'All' }, 4],
  [{ region: 'North' }, 0],
  [[{ units: { gt: 0 } }, false, { units: { lte: '2' } }], 2],
  [{ paid: 'false' }, 1],
  [{ id: { gt: '1790000000000000124' } }, 2],
  [{ day: '2026-03' }, 2],
  [{ day: { lte: 2026 } }, 3],
  [{ 'quarter(day)': '2026-Q1', 'weekday(day)': 0 }, 1],
  [{ 'week(day)': '2026-02-23' }, 1],
  [{ at: { lte: '2026-03-31' } }, 2],
  [{ at: { gt: '2026-03-31T19:00' } }, 2],
  [{ at: '2026-03-31T12:10:00-07:00' }, 1],
];
for (const [where, expected] of counts)
  it(`finds ${expected} rows where ${JSON.stringify(where)}`, async () =>
    assert.equal(await count(where), expected));

const results: [object, unknown[][]][] = [
  [
    {
      values: [
        'sum(Net total (€))',
        'avg("net total (€)" * units)',
        'count(region)',
        'countDistinct(region)',
        'max(id)',
        'min(day)',
      ],
    },
    [[0, 16.8333333333333, 3, 2, '1790000000000000199', '2026-01-31']],
  ],
  [
    { values: ['sum(id)', '-sum(units) / 2 + 1', 'count() / min(units)'] },
    [['7160000000000000596', -2.5, null]],
  ],
  [{ where: { units: 9 }, values: ['sum(units)', 'avg(units)'] }, [[0, null]]],
  [
    { by: { R: 'region' }, values: { U: 'sum(units)' } },
    [
      ['east', 2],
      ['West', 1],
      [null, 4],
    ],
  ],
  [
    { by: { R: 'region' }, values: { U: 'sum(units)' }, sort: '-U', limit: 2 },
    [
      [null, 4],
      ['east', 2],
    ],
  ],
  [
    { by: { D: 'day(at)' }, values: ['count()'] },
    [
      ['2026-03-31', 2],
      ['2026-04-01', 1],
      [null, 1],
    ],
  ],
  [
    { by: { M: 'month(day)' }, values: ['sum(units)', 'max(units)'], sort: '-M', limit: 3 },
    [
      ['2026-03', 6, 4],
      ['2026-02', 0, null],
      ['2026-01', 1, 1],
    ],
  ],
  [
    { where: { day: ['2026-01', '2026-03'] }, by: ['month(day)'], values: ['count()'] },
    [
      ['2026-01', 1],
      ['2026-03', 2],
    ],
  ],
  [
    { by: ['bin(units, 2)', 'paid'] },
    [
      [0, 'true'],
      [0, null],
      [2, 'false'],
      [4, 'true'],
    ],
  ],
  [{ search: 'wes', sort: '-id', offset: 1 }, [orders.rows[0]]],
];
for (const [query, expected] of results)
  it(`answers ${JSON.stringify(query)}`, async () => assert.deepEqual(await ask(query), expected));

it('filters by an "All" that the column holds', async () =>
  assert.deepEqual(await ask({ where: { age: 'All' } }, {}, toDataSet([{ age: 'All' }, { age: 'Kids' }])), [
    ['All'],
  ]));

const faults: [object, RegExp][] = [
  [{ where: { salary: 1 } }, /no column "salary". There are: id, day/],
  [{ where: { units: 'many' } }, /not a number/],
  [{ where: { day: '03/04/2026' } }, /not an ISO date/],
  [{ where: { units: { above: 1 } } }, /"above" is no test/],
  [{ group_by: 'region' }, /has no "group_by"/],
  [{ by: { H: 'hour(at)' } }, /hour\(\) cannot stand here/],
  [{ by: { M: 'month(region)' } }, /needs a date/],
  [{ values: { U: 'units' } }, /needs one of sum/],
  [{ values: { U: 'sum(region)' } }, /computes with text/],
  [{ values: { U: 'sum(max(units))' } }, /max\(\) cannot stand here/],
  [{ values: { U: 'sum(units) x' } }, /cannot be read at "x"/],
  [{ by: ['region'], sort: 'units' }, /The result has: region/],
  [{ limit: 10 }, /more than 3 rows/],
];
for (const [query, message] of faults)
  it(`says what is wrong with ${JSON.stringify(query)}`, () =>
    assert.rejects(
      ask(query, { maxRows: 3 }),
      (error: Error) => error instanceof QueryError && message.test(error.message),
    ));

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toMarkdown } from '../../../src/answer/answer-to-markdown.js';
import { toDataSet, toJsonText } from '../../../src/data/data-set.js';
import { describeData } from '../../../src/data/describe-data.js';
import { loadDataSet } from '../../../src/data/load-data-set.js';

process.env.TZ = 'Europe/Berlin';

/** As Prisma's and decimal.js's. */
class Decimal {
  constructor(readonly digits) {}
  toJSON() {
    return this.digits;
  }
}

class User {
  name = 'Ada';
  passwordHash = 'secret';
  toJSON() {
    return { name: this.name };
  }
}

for (const [where, read] of Object.entries({ page: toDataSet, server: loadDataSet })) {
  const column = async (cells, more = {}) => {
    const { types, rows } = await read({ ...more, rows: cells.map((cell) => ({ a: cell })) });
    return [types[0], ...rows.flat()];
  };

  describe(`rows on the ${where}`, () => {
    it('lets no key through but the named ones', async () => {
      const rows = [{ name: 'Ada', salary: 90_000 }];
      for (const named of [{ headers: ['name'] }, { columns: { name: 'text' as const } }]) {
        const set = await read({ ...named, rows });
        assert.deepEqual(set, { headers: ['name'], types: ['text'], rows: [['Ada']] });
        assert.doesNotMatch(JSON.stringify(await describeData(set)), /salary|90000/);
      }
      assert.deepEqual((await read({ headers: ['name'], rows: [['Ada', 90_000]] })).rows, [['Ada']]);
    });

    it('keeps a grid of many headers over empty rows small, and its other keys hidden', async () => {
      const headers = Array.from({ length: 20_000 }, (_, at) => `h${at}`);
      const { rows } = await read({ headers, rows: [...headers.map(() => []), { h0: 1, salary: 90_000 }] });
      assert.ok(rows.flat().length < 1000);
      assert.deepEqual(rows.flat().filter(Boolean), [1]);
    });

    it('takes a row as its toJSON gives it', async () => {
      for (const input of [
        [new User()],
        [{ user: new User() }],
        [new User(), ['an array']],
        { headers: ['name', 'passwordHash'], rows: [new User()] },
      ])
        assert.doesNotMatch(JSON.stringify(await read(input)), /secret/);
      assert.deepEqual((await read([new User()])).rows, [['Ada']]);
    });

    it('finds each type from the cells', async () => {
      const instant = '2026-03-31T19:10:00.000Z';
      const cases = [
        [
          [1, '100.10', null, ''],
          ['number', 1, '100.10', null, null],
        ],
        [
          [1790000000000000123n, new Decimal('12.50'), NaN],
          ['number', '1790000000000000123', '12.50', null],
        ],
        [
          ['12', 'n/a'],
          ['number', '12', 'n/a'],
        ],
        [
          ['12', '007'],
          ['text', '12', '007'],
        ],
        [
          [true, false, null],
          ['boolean', 'true', 'false', null],
        ],
        [
          [new Date(2026, 2, 1), new Date(2026, 3, 1)],
          ['date', '2026-03-01', '2026-04-01'],
        ],
        [
          [new Date('2026-03-01'), new Date(NaN)],
          ['date', '2026-03-01', null],
        ],
        [['2026-03-01T00:00:00.000Z'], ['date', '2026-03-01']],
        [
          [new Date(instant), new Date('2026-03-01')],
          ['datetime', instant, '2026-03-01T00:00:00.000Z'],
        ],
        [['2026-03-01 09:30:00'], ['datetime', '2026-03-01 09:30:00']],
        [
          [{ id: 1n }, 5],
          ['text', '{"id":"1"}', 5],
        ],
      ];
      for (const [cells, expected] of cases) assert.deepEqual(await column(cells), expected);
    });

    it('follows declared types', async () => {
      const declared = (type, cells) => column(cells, { columns: { a: type } });
      assert.deepEqual(await declared('text', [90210, '10115']), ['text', '90210', '10115']);
      assert.deepEqual(await declared('boolean', [1, 0]), ['boolean', 'true', 'false']);
      assert.deepEqual(await declared('datetime', [new Date('2026-03-01')]), [
        'datetime',
        '2026-03-01T00:00:00.000Z',
      ]);
      assert.deepEqual(await declared('date', ['2026-03-01 09:30', new Date(2026, 2, 1, 0, 30)]), [
        'date',
        '2026-03-01',
        '2026-03-01',
      ]);
    });

    it('reads the field types of a pg result, also with no rows', async () => {
      const typed = (dataTypeID, cells) => column(cells, { fields: [{ name: 'a', dataTypeID }] });
      assert.deepEqual(await typed(1043, ['12']), ['text', '12']);
      assert.deepEqual(await typed(1114, [new Date(2026, 2, 1, 9, 30)]), ['datetime', '2026-03-01T09:30:00']);
      const empty = await read({ fields: [{ name: 'day', dataTypeID: 1082 }], rows: [] });
      assert.deepEqual(empty, { headers: ['day'], types: ['date'], rows: [] });
    });

    it('gives the same set after a trip through JSON', async () => {
      const set = await read({
        columns: { code: 'text', at: 'datetime' },
        rows: [{ code: 12, at: new Date(0) }],
      });
      assert.deepEqual(await read(JSON.parse(JSON.stringify(set))), set);
    });
  });
}

it('shows no hidden column of a page’s set', async () => {
  const data = { staff: { headers: ['name'], rows: [{ name: 'Ada', salary: 90_000 }] } };
  assert.equal(
    await toMarkdown({ type: 'table', data_ref: 'staff' }, { data }),
    '| name |\n| --- |\n| Ada |',
  );
});

it('refuses a type that it does not know, on a server', () =>
  assert.rejects(loadDataSet({ columns: { a: 'string' as any }, rows: [] }), /"a" must be text, number/));

it('tells the model each column’s type', async () => {
  const row = { total: '9.50', day: new Date(2026, 2, 1), at: new Date(1e12), paid: true, code: '007' };
  const { columns } = await describeData(toDataSet([row, { ...row, total: '100.00', paid: null }]));
  assert.deepEqual(columns, [
    'number as text "9.50" to "100.00"',
    'ISO date "2026-03-01" to "2026-03-01"',
    'ISO datetime "2001-09-09T01:46:40.000Z" to "2001-09-09T01:46:40.000Z"',
    'boolean or null',
    '"007"',
  ]);
});

it('writes a BigInt and a Decimal as their values', () =>
  assert.equal(toJsonText({ id: 12n, total: new Decimal('12.50') }), '{"id":"12","total":"12.50"}'));

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import fc from 'fast-check';
import pg from 'pg';
import { createHandler, sqlTable } from '../../src/server/index.js';
import { databases } from '../support/databases.js';
import { byHeader } from '../support/handler.js';
import { askFor, postgresOrders, sqliteOrders } from '../support/orders.js';

const columns = {
  id: 'number',
  day: 'date',
  at: 'datetime',
  region: 'text',
  'net total': 'number',
  units: 'number',
  paid: 'boolean',
};
const words = [
  'West',
  'west',
  'East',
  "O'Neil",
  '50%_off',
  'a*b[c]?',
  'Zoë',
  '东区',
  '007',
  '7',
  '',
  'back\\slash',
];
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 8 });
const hour = 3_600_000;
// From December to April, over a new year and the changes of clocks in America and Europe.
const instant = fc
  .integer({ min: 0, max: 2 * 24 * 120 })
  .map((halves) => new Date(Date.UTC(2025, 11, 15) + (halves * hour) / 2).toISOString());
const day = instant.map((text) => text.slice(0, 10));
const amount = fc.integer({ min: -5000, max: 90_000 }).map((cents) => cents / 100);
const row = fc.tuple(
  ...[day, instant, fc.constantFrom(...words), amount, fc.integer({ min: 0, max: 9 }), fc.boolean()].map(
    maybe,
  ),
);
const rows = fc
  .sample(row, { seed: 28, numRuns: 400, unbiased: true })
  .map((cells, at) =>
    Object.fromEntries(Object.keys(columns).map((name, place) => [name, [at + 1, ...cells][place]])),
  );

const period = fc.oneof(
  day,
  day.map((text) => text.slice(0, 7)),
  fc.constantFrom('2026-Q1', '2025', '9999-12-31'),
);
const tests = (value) =>
  fc.oneof(
    value,
    fc.dictionary(fc.constantFrom('gt', 'gte', 'lt', 'lte', 'not'), maybe(value), { maxKeys: 2 }),
    fc.record({ empty: fc.boolean() }),
  );
const word = fc.constantFrom(...words, 'All');
const where = fc.oneof(
  fc.record({
    region: fc.oneof(
      tests(word),
      fc.array(maybe(word), { maxLength: 3 }),
      fc.record({ not: fc.array(maybe(word), { maxLength: 2 }) }),
    ),
  }),
  fc.record({
    region: fc.record({ has: fc.constantFrom('WES', '%', '_', '*', '[c', "'", 'ë', '\\', '区') }),
  }),
  fc.record({ day: fc.oneof(tests(period), fc.array(day, { maxLength: 3 })) }),
  fc.record({
    at: tests(
      fc.oneof(
        period,
        instant,
        instant.map((text) => text.slice(0, 16)),
      ),
    ),
  }),
  fc.record({ 'net total': tests(amount) }),
  fc.record({ units: tests(fc.constantFrom(0, 3, 4.5)) }),
  fc.record({ paid: fc.oneof(fc.boolean(), fc.record({ not: fc.boolean() })) }),
  fc.record({ 'weekday(at)': fc.array(fc.nat(6), { maxLength: 2 }) }),
  fc.record({ 'week(at)': tests(day) }),
);
const parts = ['day', 'week', 'month', 'quarter', 'year', 'weekday'].flatMap((part) => [
  `${part}(day)`,
  `${part}(at)`,
]);
const term = fc.constantFrom(
  'region',
  'paid',
  'units',
  'day',
  'at',
  'bin(net total, 50)',
  'bin(net total, 0.1)',
  'bin(units, 2)',
  ...parts,
);
const formula = fc.constantFrom(
  ...[
    'count()',
    'count(region)',
    'countDistinct(region)',
    'countDistinct(month(at))',
    'sum(net total)',
    'avg(units)',
  ],
  ...[
    'min(day)',
    'max(at)',
    'max(region)',
    'min(net total)',
    'sum(units) / count(units)',
    'sum(net total * units) - 1.5',
  ],
  ...['max(units) / min(units)', '-sum(units / 4)'],
);
const named = (prefix, arbitrary) =>
  fc
    .array(arbitrary, { maxLength: 2 })
    .map((list) => Object.fromEntries(list.map((one, at) => [`${prefix}${at}`, one])));
const query = fc
  .record({
    where: fc.array(where, { maxLength: 2 }),
    by: named('G', term),
    values: named('V', formula),
    place: fc.nat(),
    sign: fc.constantFrom('', '-', null),
    limit: maybe(fc.nat(30)),
    offset: fc.constantFrom(0, 0, 3),
  })
  .map(({ place, sign, ...rest }) => {
    const headings = Object.keys({ ...rest.by, ...rest.values });
    const sortable = headings.length ? headings : Object.keys(columns);
    return { ...rest, sort: sign === null ? null : sign + sortable[place % sortable.length] };
  });

let server, pool;
before(async () => {
  server = await databases.postgres();
  // Neither the session's zone nor its style of dates may matter.
  pool = new pg.Pool({
    connectionString: server.address,
    options: '-c timezone=Pacific/Auckland -c datestyle=German',
  });
  await postgresOrders(
    pool,
    'id int, day date, at timestamptz, region varchar(20), "net total" numeric(10,2), units int, paid boolean',
    rows,
  );
});
after(() => pool.end().then(server.close));

/** Numbers to ten digits, as databases divide to different lengths. */
const comparable = ({ types, rows, error }) =>
  error ??
  rows.map((cells) =>
    cells.map((cell, at) => (types[at] === 'number' && cell !== null ? +(+cell).toPrecision(10) + 0 : cell)),
  );

test('rows in memory, SQLite and PostgreSQL agree on generated queries', async (t) => {
  const sqlite = sqliteOrders(
    t,
    'id integer, day text, at text, region text, "net total" real, units integer, paid integer',
    rows,
  );
  const data = {
    memory: { columns, rows },
    sqlite: sqlTable({ sqlite, table: 'orders', columns }),
    postgres: sqlTable({ postgres: pool, table: 'public.orders', columns }),
  };
  const errors = [];
  const handler = createHandler({
    data,
    onError: (error) => errors.push(error.cause),
    limits: { queriesPerMinute: Infinity, requestsPerMinute: Infinity },
  });
  const zone = fc.constantFrom('UTC', 'Europe/Berlin', 'America/Los_Angeles', 'Asia/Calcutta');
  let withRows = 0;
  await fc.assert(
    fc.asyncProperty(query, zone, async (query, time_zone) => {
      const results = await askFor(
        handler,
        Object.keys(data).map((set) => ({ set, query })),
        { time_zone },
      );
      const [memory, sqlite, postgres] = results.map(comparable);
      assert.deepEqual(errors.splice(0), []);
      assert.deepEqual({ sqlite, postgres }, { sqlite: memory, postgres: memory });
      if (results[0].rows?.length) withRows++;
    }),
    { seed: 2027, numRuns: Number(process.env.FUZZ_RUNS ?? 600) },
  );
  assert.ok(withRows > 300, `${withRows} gave rows`);
});

test('PostgreSQL keeps each user to their rows, writes nothing, and ends a slow query itself', async () => {
  await pool.query(`create table log (n int);
    create function note() returns int language sql as 'insert into log values (1) returning n';
    create view writing as select note() as id;
    create view slow as select 1 as id from pg_sleep(60)`);
  const over = (table) => sqlTable({ postgres: pool, table, columns: { id: 'number' } });
  const scope = ({ user }) => ({
    region: { ann: ['West', '007'], bob: "O'Neil", eve: [] }[user.id],
    paid: true,
  });
  const data = {
    orders: sqlTable({ postgres: pool, table: 'orders', columns: { id: 'number' }, scope }),
    writing: over('writing'),
    slow: over('slow'),
  };
  const handler = createHandler({ data, identify: byHeader, limits: { queryTimeout: 500 }, onError() {} });

  for (const [user, regions] of Object.entries({ ann: ['West', '007'], bob: ["O'Neil"], eve: [] })) {
    const [orders] = await askFor(handler, [{ set: 'orders', query: {} }], { user });
    assert.deepEqual(
      orders.rows.flat().map(Number),
      rows.filter(({ region, paid }) => paid && regions.includes(region)).map(({ id }) => id),
    );
  }
  const [writing, slow] = await askFor(handler, [{ set: 'writing' }, { set: 'slow' }], { user: 'ann' });
  assert.deepEqual(
    [writing.error, slow.error],
    ['The data could not be read.', 'It took more than 0.5 s. Filter it to fewer rows.'],
  );
  assert.equal((await pool.query('select * from log')).rowCount, 0);
  // Its connection comes back only when the database has ended the query.
  if (pool.idleCount < pool.totalCount) await new Promise((resolve) => pool.once('release', resolve));
});

test('columns are read as they are declared, whatever type the database stores', async (t) => {
  const columns = {
    id: 'number',
    at: 'datetime',
    day: 'date',
    state: 'text',
    total: 'number',
    paid: 'boolean',
  };
  const id = '9007199254740993';
  const stored = (at, day, total, paid) => ({ id, at, day, state: 'open', total, paid });
  const [iso, time] = ['2026-04-01 02:30:00', Date.UTC(2026, 3, 1, 2, 30)];
  await pool.query("create type state as enum ('open')");
  const inPostgres = [0.1, 0.2, null].map((total) => stored(iso, iso, total, 1));
  await postgresOrders(
    pool,
    'id bigint, at timestamp, day timestamp, state state, total real, paid int',
    inPostgres,
    'odd',
  );
  // As SQLite itself, Prisma and an import of CSV write them.
  const inSqlite = [
    stored(iso, iso, 0.1, 1),
    stored(time, time, '0.20', true),
    stored(time / 1000, '2026-04-01', '', 'TRUE'),
  ];
  const sqlite = sqliteOrders(t, 'id integer, at, day, state, total text, paid integer', inSqlite);
  const data = {
    postgres: sqlTable({ postgres: pool, table: 'odd', columns }),
    sqlite: sqlTable({ sqlite, table: 'orders', columns }),
  };
  const query = {
    where: { id, state: { has: 'OP' }, paid: true, at: '2026-03-31', day: { lte: '2026-04-01' } },
    by: { Id: 'id', Month: 'month(at)', Day: 'day' },
    values: { Sum: 'sum(total)', Priced: 'count(total)', All: 'count()' },
  };
  const requests = Object.keys(data).map((set) => ({ set, query }));
  for (const { rows } of await askFor(createHandler({ data }), requests, {
    time_zone: 'America/Los_Angeles',
  }))
    assert.deepEqual(rows, [[id, '2026-03', '2026-04-01', 0.3, 2, 3]]);
});

// Asks generated questions of a real PostgreSQL twice: in SQL, and as expressions over the rows that `pg` gives.
import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import fc from 'fast-check';
import pg from 'pg';
import { readAnswer } from '../../src/answer/read-answer.js';
import { loadDataSet } from '../../src/data/load-data-set.js';
import { databases } from '../support/databases.js';

const zones = ['UTC', 'Europe/Berlin', 'America/Los_Angeles', 'Asia/Kolkata'];
const questionsPerPair = Number(process.env.FUZZ_RUNS ?? 60);

const orNull = (arbitrary) => fc.option(arbitrary, { freq: 7 });
const cents = fc.integer({ min: -5000, max: 250_000 }).map((number) => (number / 100).toFixed(2));
const longId = fc.bigInt({ min: 1790000000000000000n, max: 1790000000000000040n }).map(String);
const code = fc.constantFrom('007', '7', '070', '12', '0012');
const region = fc.constantFrom('North', 'South', 'West');
// Around the changes of clocks in Los Angeles and Berlin, in spring and in autumn, and the end of a month.
const day = fc.constantFrom(
  ...[
    '2026-03-01',
    '2026-03-08',
    '2026-03-09',
    '2026-03-29',
    '2026-03-31',
    '2026-04-01',
    '2026-10-25',
    '2026-11-01',
  ],
);
const instant = fc
  .tuple(day, fc.integer({ min: -48, max: 96 }))
  .map(([date, quarters]) => new Date(Date.parse(date) + quarters * 900_000).toJSON());

const columns = {
  id: ['bigint', fc.integer({ min: 1, max: 30 })],
  post: ['bigint', orNull(longId)],
  units: ['integer', orNull(fc.integer({ min: 0, max: 12 }))],
  net: ['numeric(10, 2)', orNull(cents)],
  tax: ['numeric(10, 2)', orNull(cents)],
  paid: ['boolean', orNull(fc.boolean())],
  day: ['date', orNull(day)],
  at: ['timestamptz', orNull(instant)],
  stamp: ['timestamp', orNull(day.map((date) => `${date} 23:30`))],
  code: ['text', orNull(code)],
  region: ['text', orNull(region)],
};

/** Each part of a question is a pair: as an expression over `r`, and in SQL. */
const pairs = (...all) => fc.constantFrom(...all);
// `null` equals `null`, as a group's rows equal its key.
const sign = pairs(
  ['<', '<'],
  ['<=', '<='],
  ['>', '>'],
  ['>=', '>='],
  ['===', 'is not distinct from'],
  ['!==', 'is distinct from'],
);
const compared = (left, right) =>
  fc.tuple(left, sign, right).map((parts) => [0, 1].map((side) => parts.map((part) => part[side]).join(' ')));
const bare = (arbitrary) => arbitrary.map((value) => [value, value]);
const quoted = (arbitrary) => arbitrary.map((value) => [`'${value}'`, `'${value}'`]);

const amount = pairs(
  ...['net', 'units', 'id', 'net + tax', 'net - tax', 'net * units', 'net * 1.1', 'id + units', '-net'].map(
    (sql) => [sql.replace(/[a-z]+/g, 'r.$&'), sql],
  ),
  ['(r.net ?? 0) + (r.tax ?? 0)', 'coalesce(net, 0) + coalesce(tax, 0)'],
  ['Math.ceil(r.units * 1.1 * 100)', 'ceil(units * 1.1 * 100)'],
  ['round(r.net * 0.5, 2)', 'round(net * 0.5, 2)'],
  ['Math.max(r.net, r.tax)', 'greatest(net, tax)'],
  ['r.post - 1790000000000000000', 'post - 1790000000000000000'],
  ['daysBetween(r.day, r.at)', 'at::date - day'],
);
const dayOfRow = pairs(
  ['r.day', 'day'],
  ['r.at', 'at::date'],
  ['r.at.slice(0, 10)', 'at::date'],
  ['r.stamp', 'stamp::date'],
);

const test = fc.oneof(
  compared(amount, fc.oneof(amount, bare(cents), bare(fc.integer({ min: 0, max: 30 })))),
  compared(dayOfRow, fc.oneof(quoted(day), pairs(['r.day', 'day']))),
  compared(pairs(['r.at', 'at']), quoted(instant)),
  compared(pairs(['r.post', 'post']), fc.oneof(bare(longId), quoted(longId))),
  compared(pairs(['r.code', 'code']), quoted(code)),
  pairs(
    ['r.paid', 'paid'],
    ['!r.paid', 'paid is not true'],
    ['r.paid === false', 'not paid'],
    ['r.net === null', 'net is null'],
    ['[1, 2, 3].includes(r.id)', 'id in (1, 2, 3)'],
    ["r.region.toLowerCase().includes('th')", "region ilike '%th%'"],
    ["r.code.startsWith('0')", "code like '0%'"],
    ['weekday(r.at) === 0', 'extract(dow from at) = 0'],
  ),
);
const filter = fc.oneof(
  test,
  fc
    .tuple(test, pairs(['&&', 'and'], ['||', 'or']), test)
    .map(([a, joint, b]) => [0, 1].map((side) => `(${a[side]}) ${joint[side]} (${b[side]})`)),
);

const key = pairs(
  ["'all'", "'all'::text"],
  ...['region', 'code', 'paid', 'id', 'post', 'day'].map((name) => [`r.${name}`, name]),
  ['r.day.slice(0, 7)', "to_char(day, 'YYYY-MM')"],
  ['r.at.slice(0, 7)', "to_char(at, 'YYYY-MM')"],
  ['r.at.slice(0, 10)', 'at::date'],
  ['r.at.slice(11, 13)', "to_char(at, 'HH24')"],
  ['r.stamp.slice(0, 10)', 'stamp::date'],
  ['date(r.at)', "to_char(at, 'Mon FMDD, YYYY')"],
  ['weekday(r.at)', 'extract(dow from at)'],
  ['addDays(r.day, 1)', 'day + 1'],
);

const figure = fc.oneof(
  fc.tuple(fc.constantFrom('sum', 'min', 'max', 'avg', 'median'), amount).map(([name, [js, sql]]) => {
    const call = `${name}(g.rows, r => ${js})`;
    if (name === 'sum') return [call, `coalesce(sum(${sql}), 0)`];
    if (name === 'avg') return [`round(${call}, 4)`, `round(avg(${sql}), 4)`];
    if (name === 'median')
      return [`round(${call}, 4)`, `round(percentile_cont(0.5) within group (order by ${sql})::numeric, 4)`];
    return [call, `${name}(${sql})`];
  }),
  pairs(
    ['g.rows.length', 'count(*)'],
    ['max(g.rows, r => r.post)', 'max(post)'],
    ['sum(g.rows, r => r.post)', 'coalesce(sum(post), 0)'],
    ['min(g.rows, r => r.day)', 'min(day)'],
    ['max(g.rows, r => r.at).slice(0, 16)', `to_char(max(at), 'YYYY-MM-DD"T"HH24:MI')`],
    ['distinct(g.rows.filter(r => r.code), r => r.code).length', 'count(distinct code)'],
    ["sortBy(g.rows, r => r.net, 'desc')[0].net", 'max(net)'],
  ),
);

let database;
let client: pg.Client;

before(async () => {
  database = await databases.postgres();
  client = new pg.Client(database.address);
  await client.connect();
});

after(async () => {
  await client.end();
  await database.close();
});

async function fillTable(seed) {
  const entries = Object.entries<any>(columns);
  const rows = fc.sample(fc.record(Object.fromEntries(entries.map(([name, [, cell]]) => [name, cell]))), {
    seed,
    numRuns: 150,
    unbiased: true,
  });
  await client.query(
    `drop table if exists orders; create table orders (${entries.map(([name, [type]]) => `${name} ${type}`)})`,
  );
  await client.query('insert into orders select * from json_populate_recordset(null::orders, $1)', [
    JSON.stringify(rows),
  ]);
}

/** Lines such as `North=12.5`, in one order, with no zeros after the last decimal. */
const normalized = (lines: string[]) =>
  lines.map((line) => line.replace(/(\.\d*?)0+$/, '$1').replace(/\.$/, '')).sort();

async function askInSql({ where, by, value }) {
  const text = (sql) => `coalesce((${sql})::text, '—')`;
  const { rows } = await client.query(
    `select ${text(by[1])} as key, ${text(value[1])} as figure from orders where ${where[1]} group by 1`,
  );
  return normalized(rows.map(({ key, figure }) => `${key}=${figure}`));
}

/** The set goes as JSON, in the events that a server sends. */
async function askOnPage({ where, by, value }, set, time_zone) {
  const expr = `group(orders.filter(r => ${where[0]}), r => ${by[0]}).map(g => g.key + '=' + (${value[0]})).join(';')`;
  const answer = await readAnswer([
    { type: 'start', time_zone },
    { type: 'data', name: 'orders', ...JSON.parse(JSON.stringify(set)) },
    { type: 'tool_input', delta: JSON.stringify({ type: 'text_block', text: { expr: `';' + ${expr}` } }) },
  ]);
  const [{ level, faults, props }] = answer.blocks();
  assert.equal(level, 1, `${expr}: ${JSON.stringify(faults)}`);
  return normalized((props.text as string).split(';').filter(Boolean));
}

for (const [at, serverZone] of zones.entries())
  for (const [step, readerZone] of zones.entries())
    it(`gives PostgreSQL's figures, with the server in ${serverZone} and the reader in ${readerZone}`, async () => {
      const seed = 24 + zones.length * at + step;
      await fillTable(seed);
      process.env.TZ = serverZone;
      await client.query(`set time zone '${serverZone}'`);
      const result = await client.query('select * from orders');
      // With its field types, and with only its cells to go by. Those cannot tell a `timestamp` from an instant.
      const sets = { typed: await loadDataSet(result), bare: await loadDataSet(result.rows) };

      // The browser is in a third zone, as for a stored answer that is opened elsewhere.
      process.env.TZ = 'Pacific/Auckland';
      await client.query(`set time zone '${readerZone}'`);
      const property = fc.asyncProperty(
        fc.record({ where: filter, by: key, value: figure }),
        async (question) => {
          const expected = await askInSql(question);
          assert.deepEqual(await askOnPage(question, sets.typed, readerZone), expected);
          if (!JSON.stringify(question).includes('stamp'))
            assert.deepEqual(await askOnPage(question, sets.bare, readerZone), expected);
        },
      );
      await fc.assert(property, {
        seed,
        numRuns: questionsPerPair,
        unbiased: true,
        includeErrorInReport: true,
      });
    });

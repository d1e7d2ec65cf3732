// From a change of a filter to the painted figures, where they come from 2,000,000 rows in PostgreSQL.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { launchChromium } from '../scripts/chromium.js';
import { createHandler, sqlTable } from '../src/server/index.js';
import { databases } from '../test/support/databases.js';
import { startSite } from '../test/support/site.js';
import { median } from './lib/measure.js';

const rowCount = 2_000_000;
const regions = ['North', 'South', 'East', 'West'];
const columns = { id: 'number', day: 'date', region: 'text', customer: 'text', total: 'number' } as const;

const database = await databases.postgres();
const pool = new pg.Pool({ connectionString: database.address });
await pool.query(`create unlogged table orders as select id::bigint, date '2025-01-01' + id % 730 as day,
  (array['${regions.join("', '")}'])[1 + id % 1009 % 4] as region, 'Customer ' || id % 499 as customer,
  (5 + id % 40009 / 100.0)::numeric(10, 2) as total from generate_series(1, ${rowCount}) id`);
await pool.query('create index on orders (region, day) include (total, customer)');
await pool.query('vacuum analyze orders');

/** The statements that read rows, to time each of them alone. */
let statements: pg.QueryConfig[] = [];
pool.on('acquire', (client) => {
  client.query = ((statement: string | pg.QueryConfig, ...rest: unknown[]) => {
    const config =
      typeof statement === 'string' ? { text: statement, values: rest[0] as unknown[] } : statement;
    if (/from "orders"/.test(config.text))
      statements.push({ text: config.text, values: config.values ?? [] });
    return Reflect.apply(pg.Client.prototype.query, client, [statement, ...rest]) as unknown;
  }) as typeof client.query;
});

const handler = createHandler({ data: { orders: sqlTable({ postgres: pool, table: 'orders', columns }) } });
const served = { bytes: 0, time: 0, requests: 0 };
const site = await startSite({
  async handler(request: Request) {
    const start = performance.now();
    const text = await (await handler(request)).text();
    served.time += performance.now() - start;
    served.bytes += text.length;
    served.requests++;
    return new Response(text, { headers: { 'content-type': 'application/json' } });
  },
});

const query = (parts: string): string =>
  `query('orders', {where: {region, day: {gte: '2026-01-01'}}, ${parts}})`;
const revenue = "values: {Revenue: 'sum(total)'}";
const filter = {
  type: 'controls',
  fields: [{ name: 'region', label: 'Region', kind: 'select', options: regions, default: 'North' }],
};
const monthly = [
  { type: 'let', values: { months: query(`by: {Month: 'month(day)'}, ${revenue}`) } },
  { type: 'chart', chart_type: 'line', data_ref: 'months' },
];
const answers = {
  'one query': [filter, ...monthly],
  'three queries': [
    filter,
    { type: 'stats', items: [{ label: 'Revenue', value: { expr: `${query(revenue)}[0].Revenue` } }] },
    ...monthly,
    {
      type: 'table',
      data_ref: { expr: query(`by: {Customer: 'customer'}, ${revenue}, sort: '-Revenue', limit: 10`) },
    },
  ],
};

const inPage = `
  window.show = (value) => Object.assign(document.body.appendChild(document.createElement('genui-stream')),
    { endpoint: '/api/genui', value }).updateComplete;
  window.change = async (select, value) => {
    const stream = document.querySelector('genui-stream');
    const start = performance.now();
    Object.assign(select, { value }).dispatchEvent(new Event('input', { bubbles: true }));
    await stream.updateComplete;
    await new Promise(requestAnimationFrame);
    await scheduler.postTask(() => {}, { priority: 'user-blocking' });
    if (stream.querySelector('[stale], genui-slot:not([level="1"])')) throw new Error('The figures did not come.');
    return performance.now() - start;
  };`;

async function timeAlone(statement: pg.QueryConfig): Promise<number> {
  const start = performance.now();
  await pool.query(statement);
  return performance.now() - start;
}

// A frame then waits for no display.
const browser = await launchChromium(['--disable-frame-rate-limit', '--disable-gpu-vsync']);
const table: Record<string, object> = {};
for (const [name, blocks] of Object.entries(answers)) {
  const events = [
    {
      type: 'data',
      name: 'orders',
      headers: Object.keys(columns),
      types: Object.values(columns),
      rows: [],
      remote: true,
    },
    { type: 'tool_input', delta: JSON.stringify({ blocks }) },
  ];
  const page = await browser.newPage({ viewport: { width: 1280, height: 1200 } });
  await page.goto(site.url);
  await page.evaluate(`${inPage}; show(${JSON.stringify({ genui_snapshot: 1, events })})`);
  const select = await page.getByLabel('Region').elementHandle();
  const turns: Record<string, number>[] = [];
  for (let turn = 1; turn <= 13; turn++) {
    await sleep(200);
    statements = [];
    Object.assign(served, { bytes: 0, time: 0, requests: 0 });
    const painted = await page.evaluate(
      (args) => Reflect.get(window, 'change')(...args) as number,
      [select, regions[turn % 4]],
    );
    let slowest = 0;
    for (const statement of [...statements]) slowest = Math.max(slowest, await timeAlone(statement));
    turns.push({
      'to paint, ms': painted,
      'in the handler': served.time,
      'slowest query alone': slowest,
      'more than that': painted - slowest,
      requests: served.requests,
      bytes: served.bytes,
    });
  }
  table[name] = Object.fromEntries(
    Object.keys(turns[0]!).map((key) => [key, Math.round(median(turns.map((turn) => turn[key]!)))]),
  );
  await page.close();
}
console.table(table);
console.log('The median of 13 changes. Targets: 30 ms more than the slowest query alone, and under 100 kB.');
await browser.close();
await site.close();
await pool.end();
await database.close();

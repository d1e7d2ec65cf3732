import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import pg from 'pg';
import { toMarkdown } from '../../src/answer/answer-to-markdown.js';
import { readAnswer } from '../../src/answer/read-answer.js';
import { remoteSet } from '../../src/server/data/query-source.js';
import { createHandler, sqlTable } from '../../src/server/index.js';
import { allBlocks } from '../support/answers.js';
import { databases } from '../support/databases.js';
import { askFor, postgresOrders, sqliteOrders } from '../support/orders.js';

const shared = new URL('../../../shared/data/', import.meta.url);
const answers = JSON.parse(readFileSync(new URL('queries.json', shared), 'utf8'));
const rows = (await import(`${new URL('orders.mjs', shared)}`)).makeRows(20_000);
const typeOf = (name) => (name === 'day' ? 'date' : typeof rows[0][name] === 'number' ? 'number' : 'text');
const columns = Object.fromEntries(Object.keys(rows[0]).map((name) => [name, typeOf(name)]));
const definition =
  'id int, day date, region text, category text, status text, channel text, customer text, units int, total numeric, cost numeric';

let server, pool;
before(async () => {
  server = await databases.postgres();
  pool = new pg.Pool({ connectionString: server.address });
  await postgresOrders(pool, definition, rows);
});
after(() => pool.end().then(server.close));

/** The options of an answer whose set stays behind a handler. */
function behindHandler(orders) {
  const handler = createHandler({ data: { orders } });
  const ask = async (requests) => ({ at: Date.now(), results: await askFor(handler, requests) });
  return { data: { orders: remoteSet(columns) }, ask };
}

const places = {
  'rows in the page': () => ({ data: { orders: rows } }),
  'rows on the server': () => behindHandler(rows),
  SQLite: (t) =>
    behindHandler(sqlTable({ sqlite: sqliteOrders(t, definition, rows), table: 'orders', columns })),
  PostgreSQL: () => behindHandler(sqlTable({ postgres: pool, table: 'orders', columns })),
};

for (const [place, open] of Object.entries(places)) {
  test(`the five answers show their figures on ${place}`, async (t) => {
    const options = open(t);
    assert.equal(answers.length, 5);
    for (const { name, input, shows } of answers) {
      const answer = await readAnswer(input, options);
      const markdown = await toMarkdown(answer);
      assert.deepEqual(
        shows.filter((figure) => !markdown.includes(figure)),
        [],
        name,
      );
      assert.deepEqual(
        allBlocks(answer).flatMap(({ faults }) => faults),
        [],
        name,
      );
    }
  });
}

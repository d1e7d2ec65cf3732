import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import { post } from './handler.js';

/** Writes `rows` as the table `orders` of a new SQLite file, whose path it returns. */
export function sqliteOrders(t, definition, rows) {
  const folder = mkdtempSync(join(tmpdir(), 'genui-query-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'shop.db');
  const database = new Database(path);
  database.exec(`create table orders (${definition}); begin`);
  const insert = database.prepare(`insert into orders values (${Object.keys(rows[0]).map(() => '?')})`);
  for (const row of rows)
    insert.run(Object.values(row).map((cell) => (typeof cell === 'boolean' ? Number(cell) : cell)));
  database.exec('commit');
  database.close();
  return path;
}

export async function postgresOrders(pool, definition, rows, table = 'orders') {
  await pool.query(`create table ${table} (${definition})`);
  await pool.query(`insert into ${table} select * from json_populate_recordset(null::${table}, $1)`, [
    JSON.stringify(rows),
  ]);
}

/** The results of one `query` operation. */
export async function askFor(handler, queries, { user = undefined, ...body } = {}) {
  const request = post({ op: 'query', time_zone: 'UTC', queries, ...body }, user ? { 'x-user': user } : {});
  const response = await handler(request);
  return response.ok ? (await response.json()).results : response.status;
}

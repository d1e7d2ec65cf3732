import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import { sqlTable } from '../../server/index.js';
import { makeSales, salesColumns } from './sales.js';

const rowCount = 100_000;

/** Writes a year of made-up sales to a SQLite file, which lasts as long as the process. */
export function createSalesTable(): ReturnType<typeof sqlTable> {
  const folder = mkdtempSync(join(tmpdir(), 'genui-demo-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, 'sales.db');
  const database = new Database(path);
  database.exec('CREATE TABLE sales (day TEXT, product TEXT, channel TEXT, units INTEGER, revenue INTEGER)');
  database
    .prepare(
      'INSERT INTO sales SELECT value->>0, value->>1, value->>2, value->>3, value->>4 FROM json_each(?)',
    )
    .run([JSON.stringify(makeSales(rowCount))]);
  database.close();
  return sqlTable({
    sqlite: path,
    table: 'sales',
    columns: salesColumns,
    description: 'Each sale of 2026, in USD.',
  });
}

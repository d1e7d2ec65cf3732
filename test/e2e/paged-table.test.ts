import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { sqlTable } from '../../src/server/index.js';
import { setUp, show } from '../support/handler.js';
import { sqliteOrders } from '../support/orders.js';
import { startSite } from '../support/site.js';

test('a table pages, sorts and filters a SQLite table through the handler', async (t) => {
  const rows = Array.from({ length: 6000 }, (_, id) => ({ id, buyer: `Buyer ${id}`, total: id % 10 }));
  const sqlite = sqliteOrders(t, 'id, buyer, total', rows);
  const orders = sqlTable({
    sqlite,
    table: 'orders',
    columns: { id: 'number', buyer: 'text', total: 'number' },
  });
  const table = show({
    type: 'table',
    data_ref: 'orders',
    headers: ['id', 'buyer', { label: 'total', total: true }],
  });
  const { handler } = await setUp(t, [{ content: [table] }], { data: { orders } });
  const site = await startSite({ body: '<genui-chat endpoint="/api/genui"></genui-chat>', handler });
  const browser = await launchChromium();
  t.after(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.getByRole('textbox', { name: 'Message' }).fill('Show the orders');
  await page.keyboard.press('Enter');

  const pager = (text) => page.locator('[part=pager]').getByText(text).waitFor();
  await pager('1–20 of 6,000');
  await page.getByRole('row', { name: 'Total 27000' }).waitFor();
  await page.getByRole('button', { name: 'Next page' }).click();
  await pager('21–40 of 6,000');
  await page.getByRole('button', { name: 'ID', exact: true }).dblclick();
  await page.getByRole('cell', { name: 'Buyer 5999' }).waitFor();
  await page.getByRole('button', { name: 'Filter rows' }).click();
  await page.keyboard.type('599');
  await pager('1–16 of 16');
  assert.equal(await page.getByRole('row', { name: 'Total 99' }).count(), 1);
});

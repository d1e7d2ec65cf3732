import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../scripts/chromium.js';
import { createHandler } from '../../src/server/index.js';
import { fromRoot, scratch } from '../support/cli.js';
import { startModelServer } from '../support/model-servers.js';
import { startSite } from '../support/site.js';

const tool = (name, input) => ({ content: [{ tool: name, input: JSON.stringify(input) }] });

test("the tutorial's config gives a data set, a tool and an action that work", async (t) => {
  const [, code] = /```js\n(.*?)```/s.exec(readFileSync(fromRoot('docs/tutorial.md'), 'utf8'));
  const source = code.replace('genui-elements/server', pathToFileURL(fromRoot('src/server/index.ts')).href);
  const { default: config } = await import(scratch(t, 'genui.config.mjs', source));
  const total = { expr: "money(sum(sales, (row) => row.revenue), 'USD')" };
  const cancel = { type: 'cancel_order', label: 'Cancel order', params: { order: '{order}' } };
  const { model } = await startModelServer(t, 'OpenAI-compatible', [
    tool('find_orders', { status: 'open' }),
    tool('generateUI', {
      blocks: [
        { type: 'stats', items: [{ label: 'Revenue', value: total }] },
        { type: 'table', data_ref: 'find_orders_1', row_actions: [cancel] },
      ],
    }),
  ]);
  const handler = createHandler({ ...config, model });
  const site = await startSite({ handler, body: '<genui-chat endpoint="/api/genui"></genui-chat>' });
  const browser = await launchChromium();
  t.after(() => browser.close().then(site.close));
  const page = await browser.newPage();
  await page.goto(site.url);

  await page.getByRole('textbox').fill('Which orders are open?');
  await page.keyboard.press('Enter');
  await page.getByText('$3,500').waitFor();
  await page.getByRole('button', { name: /^Cancel order/ }).click();
  await page.getByText('A1: Desk lamp').waitFor();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await page.getByText('A1 is cancelled.').first().waitFor();
  assert.equal(await page.getByText('Floor lamp').count(), 0);
});

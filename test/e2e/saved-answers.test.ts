import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import Database from 'libsql';
import { launchChromium } from '../../scripts/chromium.js';
import { dataResult, defineTool, sqlTable } from '../../src/server/index.js';
import { scratch } from '../support/cli.js';
import { buyButton } from '../support/deployment.js';
import { call, setUp, show } from '../support/handler.js';
import { byCookie, openBrowser } from '../support/reader.js';
import { pageWith, startSite } from '../support/site.js';

const browser = await launchChromium();
after(() => browser.close());

const table = (name) => show({ type: 'table', data_ref: name });

/** Ann has asked for an answer and saved it as "My sales". Each user's `sales` has a row of their own. */
async function saved(t, replies, options = {}) {
  const site: any = { week: 1, bought: 0 };
  const { handler } = await setUp(t, replies, {
    identify: byCookie,
    sharing: true,
    data: ({ user }) => ({ sales: [{ shop: `${user.id} in week ${site.week}` }] }),
    actions: {
      buy: {
        description: 'Buys',
        params: { type: 'object', additionalProperties: true },
        authorize: () => true,
        run: () => `Bought ${++site.bought}`,
      },
    },
    ...options,
  });
  const { url, close } = await startSite({
    body: '<genui-chat endpoint="/api/genui" sidebar></genui-chat>',
    files: { '/report': pageWith('<genui-stream endpoint="/api/genui"></genui-stream>') },
    handler,
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  });
  t.after(close);
  const as = (user?, address = url) => openBrowser(t, browser, address, user);
  const { tab } = await as('ann');
  await tab.ask('Show the sales');
  await tab.button('Save').click();
  await tab.page.getByRole('textbox', { name: 'Name' }).fill('My sales');
  await tab.page.keyboard.press('Enter');
  await tab.shows('Saved in your history');
  const openSaved = () => tab.page.locator('[part=saved-answer]').click();
  return { site, handler, url, tab, as, openSaved };
}

const panel = (tab) => tab.page.locator('[slot=enlarged]');

test('a saved answer outlives its conversation, has fresh figures, and can be renamed and deleted', async (t) => {
  const { site, tab, openSaved } = await saved(t, [{ content: [table('sales')] }]);
  await tab.button('Delete: Show the sales').focus();
  await tab.page.keyboard.press('Enter');
  await tab.button('Delete').click();
  await tab.shows('How can I help?');
  site.week = 2;
  await tab.page.reload();
  await openSaved();
  await panel(tab).getByText('ann in week 2').waitFor();

  await tab.page.keyboard.press('Escape');
  await tab.button('Rename: My sales').focus();
  await tab.page.keyboard.press('Enter');
  await tab.page.getByRole('textbox', { name: 'Title' }).fill('Old sales');
  await tab.page.keyboard.press('Enter');
  await tab.button('Delete: Old sales').focus();
  await tab.page.keyboard.press('Enter');
  await tab.button('Delete').click();
  await tab.shows('No conversations yet');
});

test('a link shows each signed-in viewer their own rows and no live action, until it is withdrawn', async (t) => {
  const { site, tab, as, openSaved } = await saved(t, [{ content: [table('sales'), buyButton('tea')] }]);
  await openSaved();
  await tab.button('Share').click();
  assert.equal(await tab.page.getByText('rows from a lookup').count(), 0);
  await tab.button('Create a link').click();
  const link = await tab.page.getByRole('textbox', { name: 'Link' }).inputValue();

  const { tab: viewer, signIn } = await as(undefined, link);
  await viewer.shows('Sign in to see this answer');
  await signIn('bob');
  await viewer.revisit();
  await panel(viewer).getByText('bob in week 1').waitFor();
  await panel(tab).getByRole('button', { name: 'Buy', disabled: false }).click();
  await tab.shows('Bought 1');
  for (const absent of [
    viewer.page.getByText('ann in'),
    viewer.button(/^Share/),
    viewer.page.getByRole('button', { name: 'Buy', disabled: false }),
  ])
    assert.equal(await absent.count(), 0);

  await tab.button('Stop sharing').click();
  await tab.button('Create a link').waitFor();
  await viewer.page.reload();
  await viewer.shows('deleted, or is not shared');
  assert.deepEqual([await panel(viewer).count(), site.bought], [0, 1]);
});

test("the owner is told, before there is a link, that a tool's rows go along", async (t) => {
  const find = defineTool({
    description: 'Finds orders',
    run: () => dataResult([{ order: 'A-1' }]),
  });
  const replies = [{ content: [call('find', {})] }, { content: [table('find_1')] }];
  const { tab, openSaved } = await saved(t, replies, { tools: { find } });
  await openSaved();
  await panel(tab).getByText('A-1').waitFor();
  await tab.button('Share').click();
  await tab.shows('Viewers get all of those rows');
  await tab.button('Create a link').waitFor();
});

test("on any page, a dashboard's queries run within the scope of whoever looks at it", async (t) => {
  const sqlite = scratch(t, 'shop.db', '');
  const database = new Database(sqlite);
  database.exec(
    "create table orders (seller, total); insert into orders values ('ann', 700), ('ann', 11), ('bob', 52)",
  );
  database.close();
  const orders = sqlTable({
    sqlite,
    table: 'orders',
    columns: { total: 'number' },
    scope: ({ user }) => ({ seller: user.id }),
  });
  const value = { expr: "query('orders', {values: {Sum: 'sum(total)'}})[0].Sum" };
  const dashboard = show({ type: 'stats', items: [{ label: 'Revenue', value }] });
  const { url, tab, as, openSaved } = await saved(t, [{ content: [dashboard] }], { data: { orders } });
  await openSaved();
  await panel(tab).getByText('711').waitFor();
  await tab.button('Share').click();
  await tab.button('Create a link').click();
  const link = new URL(await tab.page.getByRole('textbox', { name: 'Link' }).inputValue());

  const { tab: viewer } = await as('bob', `${url}/report`);
  const display = (id) =>
    viewer.page.locator('genui-stream').evaluate((stream, id) => stream.setAttribute('saved', id), id);
  await display(link.searchParams.get('genui-answer'));
  await viewer.shows('52');
  assert.equal(await viewer.page.getByText('711').count(), 0);
  await display('no such answer');
  await viewer.shows('deleted, or is not shared');
  assert.equal(await viewer.page.getByText('Revenue').count(), 0);
});

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { startStrands } from '../support/agents.js';
import { deploy } from '../support/deployment.js';
import { call, say } from '../support/handler.js';
import { eventually, openBrowser } from '../support/reader.js';

const browser = await launchChromium();
after(() => browser.close());
const config = 'agent-config.js';

function script({ prompt, toolResults: [result], body }) {
  const table = /"data_ref":"(\w+)"/.exec(result?.text)?.[1];
  const blocks = JSON.stringify({ blocks: [{ type: 'table', data_ref: table }] });
  if (table) return { content: [{ tool: 'generateUI', input: [blocks] }] };
  if (result) return { content: [{ text: [`Model: ${result.text}`] }] };
  const id = Number(/Cancel (\d+)/.exec(prompt)?.[1]);
  if (id) return { content: [call('shop_cancel', { id })] };
  const list = body.toolConfig.tools.find(({ toolSpec }) => toolSpec?.name.includes('list_orders'));
  return /Orders/.test(prompt) ? { content: [call(list.toolSpec.name, {})] } : say('Fine');
}

test("an MCP server's tools, through two instances", { timeout: 160_000 }, async (t) => {
  const site = await deploy(t, 'sqlite', script, { count: 2, config, attributes: 'storage="local"' });
  const { tab, newTab } = await openBrowser(t, browser, site.url, 'ann');

  await t.test('a read-only tool gives a table', async () => {
    await tab.ask('Orders?');
    await tab.shows('Lamp 3');
  });

  await t.test('a writing tool waits, and runs once for a double click and a second tab', async () => {
    await tab.ask('Cancel 1');
    await tab.shows('Cancel an order (shop)');
    assert.deepEqual(site.purchases(), []);
    const second = await newTab();
    await second.button('Approve').waitFor();
    const pressTwice = (button) => (button.click(), button.click());
    await Promise.all([tab, second].map((one) => one.button('Approve').evaluate(pressTwice)));
    for (const one of [tab, second])
      await Promise.all(['Approved and done', 'Model: Order 1 is cancelled'].map(one.shows));
    assert.deepEqual(site.purchases(), ['1']);
    await second.page.close();
  });

  await t.test('the wait survives kill -9 and a reload, on another instance', async () => {
    await tab.ask('Cancel 2');
    await tab.button('Approve').waitFor();
    await site.kill('SIGKILL', 0);
    site.instance = 1;
    await tab.page.reload();
    await tab.button('Approve').click();
    await tab.shows('Model: Order 2 is cancelled');
    assert.deepEqual(site.purchases(), ['1', '2']);
  });

  await t.test('kill -9 while the tool runs leaves it unknown, and Retry does not run it again', async () => {
    await site.launch(0);
    await tab.ask('Cancel 13');
    await tab.button('Approve').click();
    await eventually(() => assert.equal(site.purchases().length, 3));
    await site.kill('SIGKILL', 1);
    site.instance = 0;
    await tab.shows('It is not known whether this took effect.');
    await tab.button('Retry').last().click();
    await tab.shows('Model: The user approved this call, but it is not known');
    assert.deepEqual(site.purchases(), ['1', '2', '13']);
  });

  await t.test('Decline runs nothing, and tells the model', async () => {
    await tab.ask('Cancel 3');
    await tab.button('Decline').click();
    await tab.shows('Model: Not run: the user declined it.');
    assert.equal(site.purchases().length, 3);
  });
});

test('a Strands agent behind genui serve --agent draws blocks, asks for approval and resumes', async (t) => {
  const strands = await startStrands();
  t.after(strands.stop);
  const site = await deploy(t, 'sqlite', undefined, { config, answerer: ['--agent', strands.url] });
  const { tab } = await openBrowser(t, browser, site.url, 'ann');
  await tab.ask('Stock?');
  await Promise.all(['9 lamps left', 'May'].map(tab.shows));
  await tab.ask('Refund');
  await tab.shows('Refund order 7?');
  await tab.page.reload();
  await tab.button('Approve').click();
  await tab.shows('The desk says: Refunded');
  assert.deepEqual(strands.seen('refunded'), [7]);
});

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { toolPartProps } from '../../src/adapters/index.js';
import { generateUITool } from '../../src/hosts/ai-sdk.js';
import { createHandler, memoryStore } from '../../src/server/index.js';
import { refundDesk } from '../support/actions.js';
import { startSite } from '../support/site.js';

const browser = await launchChromium();
after(() => browser.close());

const hour = 3_600_000;
const refundA1 = { type: 'refund', label: 'Refund', params: { order_id: 'A1' } };
const input = {
  blocks: [
    { type: 'text', text: { expr: '`Made on ${today()}`' } },
    { type: 'action_bar', actions: [refundA1] },
  ],
};

/** A chat of someone's own, whose provider calls every tool call `call_0`, and which stores only the AI SDK's parts. */
async function openChat(t) {
  const { refund, runs } = refundDesk();
  const start = () =>
    createHandler({ actions: { refund }, identify: () => ({ id: 'ann' }), store: memoryStore() });
  let handler = start();
  const requests = [];
  const site = await startSite({
    body: '<genui-stream endpoint="/api/genui"></genui-stream>',
    handler: (request) => (requests.push(request), handler(request)),
  });
  const page = await browser.newPage({ timezoneId: 'UTC' });
  t.after(() => page.close().then(site.close));
  const tool = await generateUITool({ actions: { refund } });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const draw = (part, active = false) =>
    page.evaluate(
      (props) => void Object.assign(document.querySelector('genui-stream'), props),
      toolPartProps(part, active),
    );
  return {
    runs,
    requests,
    page,
    draw,
    restart: () => (handler = start()),
    async answer() {
      const output = await tool.execute(input, { toolCallId: 'call_0', messages: [] });
      return { toolCallId: 'call_0', state: 'output-available', input, output };
    },
    async load(part, active = false) {
      await page.goto(site.url);
      await page.evaluate(() => customElements.whenDefined('genui-stream').then(() => {}));
      await draw(part, active);
    },
    async press(result) {
      await button('Refund').click();
      await button('Confirm').click();
      await page.getByText(result).first().waitFor();
    },
    async expectExpired() {
      await page
        .getByText(/expired/i)
        .first()
        .waitFor();
      assert.equal(await button('Refund').and(page.locator(':enabled:not([aria-disabled=true])')).count(), 0);
    },
  };
}

function moveServerClock(t, by) {
  for (const clock of [Date, performance]) {
    const now = clock.now.bind(clock);
    t.mock.method(clock, 'now', () => now() + by);
  }
}

test('an action waits for the output, runs once, and is not taken for a later answer’s', async (t) => {
  const { answer, load, draw, press, page, requests, runs } = await openChat(t);
  const first = await answer();
  await load({ toolCallId: 'call_0', state: 'input-available', input }, true);
  await page.getByText('Refund').first().waitFor();
  const bar = await page.locator('genui-action-bar').elementHandle();
  assert.equal(requests.length, 0);
  await draw(first);
  await press('Refund number 1');
  assert.ok(await bar.evaluate((element) => element.isConnected), 'The answer was not drawn anew.');

  await load(first);
  await page.getByText('Refund number 1').first().waitFor();
  await load(await answer());
  await press('Refund number 2');
  assert.equal(runs.length, 2);
});

test('a chat that is opened 25 hours later cannot run its action again, and keeps its day', async (t) => {
  const { answer, load, press, expectExpired, page } = await openChat(t);
  const part = await answer();
  await load(part);
  await press('Refund number 1');
  moveServerClock(t, 25 * hour);
  await page.clock.setSystemTime(Date.now());
  await load(part);
  await expectExpired();
  await page.getByText(`Made on ${new Date((part.output as any).at).toISOString().slice(0, 10)}`).waitFor();
});

test('nor can one that is opened after the server has lost its records', async (t) => {
  const { answer, load, press, expectExpired, restart } = await openChat(t);
  const part = await answer();
  await load(part);
  await press('Refund number 1');
  moveServerClock(t, hour);
  restart();
  await load(part);
  await expectExpired();
});

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { controls, text } from '../support/live.js';
import { startSite } from '../support/site.js';

const browser = await launchChromium();
after(() => browser.close());

const tip = [
  controls({ name: 'bill', label: 'Bill', default: 50 }),
  text("money(bill * 1.2, 'USD')", { fallback_text: 'Add a fifth.' }),
  { type: 'card', when: 'bill > 100', title: 'A large bill' },
];

/** A page under a strict CSP that shows `blocks`, and the scripts that it asked for. */
async function open(t, blocks, before = async (page) => page) {
  const headers = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
  const site = await startSite({
    body: '<genui-stream src="/a.json"></genui-stream>',
    headers,
    files: { '/a.json': JSON.stringify(blocks) },
  });
  t.after(site.close);
  const page = await browser.newPage();
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  await before(page);
  await page.goto(site.url);
  await page.locator('genui-stream:not([aria-busy]) genui-slot').first().waitFor();
  return { page, loadedEvaluator: () => scripts.some((url) => url.includes('live-resolver')) };
}

test('a live answer works under a strict CSP', async (t) => {
  const { page, loadedEvaluator } = await open(t, tip);
  await page.getByText('$60.00').waitFor();
  await page.getByLabel('Bill').fill('200');
  await page.getByText('$240.00').waitFor();
  await page.getByText('A large bill').waitFor();
  assert.ok(loadedEvaluator());
});

test('an ordinary form does not load the evaluator, even when it is used', async (t) => {
  const { fields } = controls({ name: 'size', kind: 'select', options: ['S', 'L'] });
  const { page, loadedEvaluator } = await open(t, [{ type: 'form', fields, action: { type: 'send' } }]);
  await page.getByLabel('size').selectOption('L');
  assert.deepEqual(
    await page
      .locator('genui-stream')
      .evaluate((stream: any) => stream.updateComplete.then(() => stream.values)),
    { size: 'L' },
  );
  assert.ok(!loadedEvaluator());
});

test('without the evaluator, the answer commits, and no block that needs it passes for whole', async (t) => {
  const { page } = await open(t, tip, (page) => page.route('**/live-resolver*', (route) => route.abort()));
  await page.getByText('Add a fifth.', { exact: true }).waitFor();
  const levels = await page
    .locator('genui-slot')
    .evaluateAll((slots) => slots.map((slot) => slot.getAttribute('level')));
  assert.deepEqual(levels, ['1', '3', '2']);
});

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { startSite } from '../support/site.js';

const blocks = [
  {
    type: 'table',
    title: 'Cities',
    headers: ['City', { label: 'Change', format: 'number' }],
    rows: [
      ['=1+1', 2000],
      ['北京', -5],
    ],
  },
  { type: 'chart', chart_type: 'line', series: ['A', 'B'].map((name) => ({ name, values: [1, 2] })) },
];

describe('tables and charts from the CDN bundle, under a strict CSP', () => {
  let site, browser;
  before(async () => {
    site = await startSite({
      body: `<genui-stream><script type="application/json">${JSON.stringify(blocks)}</script></genui-stream>`,
      headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
    });
    browser = await launchChromium();
  });
  after(() => Promise.all([browser.close(), site.close()]));

  it('sorts, downloads and shows a tooltip with no violation', async () => {
    const page = await browser.newPage();
    const errors = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.goto(site.url);
    await page.getByRole('button', { name: 'Change' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download CSV' }).click(),
    ]);
    const file = Buffer.concat(await (await download.createReadStream()).toArray());
    assert.equal(file.toString(), "\ufeffCity,Change\r\n北京,-5\r\n'=1+1,2000\r\n");
    await page.getByRole('img', { name: /^Chart/ }).hover();
    await page.locator('.tooltip').waitFor();
    assert.deepEqual(errors, []);
  });

  it('keeps the table when the code that sorts fails to load', async () => {
    const page = await browser.newPage();
    await page.route('**/chunks/query-*', (route) => route.abort());
    await page.goto(site.url);
    await page.locator('.plot svg').waitFor();
    await Promise.all([
      page.waitForEvent('requestfailed'),
      page.getByRole('button', { name: 'Change' }).click(),
    ]);
    await page.locator('th[aria-sort]').waitFor({ state: 'detached' });
    assert.deepEqual(await page.locator('td').allTextContents(), ['=1+1', '2,000', '北京', '-5']);
    assert.equal(await page.locator('genui-slot[type=table]').getAttribute('level'), '1');
  });

  it('shows strings as written when the Markdown parser fails to load, and TeX when its library does', async () => {
    for (const [chunk, shown] of [
      ['inline-view', '**Area** $r^2$'],
      ['math', 'Area $r^2$'],
    ]) {
      const page = await browser.newPage();
      await page.route(`**/chunks/${chunk}-*`, (route) => route.abort());
      await page.goto(site.url);
      await page
        .locator('genui-stream')
        .evaluate(
          (stream) => void (stream.value = { type: 'table', headers: ['A'], rows: [['**Area** $r^2$']] }),
        );
      await page.getByRole('cell', { name: shown, exact: true }).waitFor();
    }
  });

  it('tells lines apart by dashes in forced colours', async () => {
    const page = await browser.newPage({ forcedColors: 'active' });
    await page.goto(site.url);
    await page.locator('.plot svg').waitFor();
    const dashes = await page
      .locator('.plot .line')
      .evaluateAll((lines) => lines.map((line) => getComputedStyle(line).strokeDasharray));
    assert.deepEqual(dashes, ['none', '6px, 5px']);
  });
});

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { pageWith, singleFile, startSite } from '../support/site.js';

const source = 'flowchart LR\nA[Cart] --> B@{ img: "/logo.png", label: "Pay" }\nclick A "/elsewhere"';
const blocks = [
  {
    type: 'chart',
    chart_type: 'funnel',
    title: 'Sales',
    labels: ['a', 'b'],
    series: [{ name: 'N', values: [4, 1] }],
  },
  { type: 'text_block', text: `\`\`\`mermaid\n${source}\n\`\`\`` },
];
const body = `<genui-stream><script type="application/json">${JSON.stringify(blocks)}</script></genui-stream>`;

describe('charts and diagrams from the CDN bundles, under a strict CSP', () => {
  let site, browser;
  before(async () => {
    const files = {
      '/all.js': singleFile(),
      '/single': pageWith(body, '<script src="/all.js" defer></script>'),
    };
    const headers = {
      'content-security-policy':
        "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html dompurify",
    };
    [site, browser] = await Promise.all([startSite({ body, files, headers }), launchChromium()]);
  });
  after(() => Promise.all([browser.close(), site.close()]));

  it('draws a diagram and saves a chart, with no violation and no request but for scripts', async () => {
    const page = await browser.newPage();
    const faults = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => /logo|elsewhere/.test(request.url()) && faults.push(request.url()));
    await page.goto(site.url);
    await page.locator('.mermaid').getByText('Cart').click();
    for (const [format, start] of [
      ['PNG', '\x89PNG'],
      ['SVG', '<svg'],
    ]) {
      await page.getByRole('button', { name: 'Save as a picture' }).click();
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: format }).click(),
      ]);
      const file = Buffer.concat(await (await download.createReadStream()).toArray());
      assert.deepEqual(
        [download.suggestedFilename(), file.toString('latin1', 0, 4)],
        [`Sales.${format.toLowerCase()}`, start],
      );
    }
    assert.deepEqual(faults, []);
  });

  it('leaves a diagram as code in the single file', async () => {
    const page = await browser.newPage();
    await page.goto(`${site.url}/single`);
    assert.equal(await page.locator('pre').textContent(), source);
    assert.equal(await page.locator('genui-slot[type=text_block]').getAttribute('level'), '1');
  });
});

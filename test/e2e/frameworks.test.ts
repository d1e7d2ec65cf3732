import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { bundle } from '../support/bundle.js';
import { pageWith, startSite } from '../support/site.js';
import { watchedPage } from '../support/watched-page.js';

const browser = await launchChromium();
const site = await startSite({
  files: {
    '/react': pageWith('<main></main><script src="/react.js"></script>', ''),
    '/vue': pageWith('<main></main><script src="/vue.js"></script>', ''),
    '/react.js': await bundle('test/fixtures/frameworks/react.js'),
    '/vue.js': await bundle('test/fixtures/frameworks/vue.js'),
  },
});
after(() => Promise.all([browser.close(), site.close()]));

const counter = (label) => ({ type: 'counter', label });

for (const framework of ['react', 'vue']) {
  async function open(t, value = undefined) {
    const { page, problems } = await watchedPage(browser);
    t.after(() => page.close());
    await page.goto(`${site.url}/${framework}`);
    const stream = page.locator('main genui-stream');
    const show = (value) => stream.evaluate((stream: any, value) => void (stream.value = value), value);
    await show(value);
    return {
      page,
      problems,
      stream,
      show,
      button: (name) => page.getByRole('button', { name, exact: true }),
    };
  }

  describe(`a ${framework} block`, () => {
    test("follows the app's context, keeps its state in a snapshot, and is unmounted", async (t) => {
      const { page, problems, stream, show, button } = await open(t, [counter('A'), counter('B')]);
      await button('B light 0').click();
      await page.evaluate('setTheme("dark")');
      await button('B dark 1').waitFor();
      const snapshot = await stream.evaluate((stream: any) => stream.snapshot());
      await show(null);
      await page.waitForFunction('alive === 0');
      assert.deepEqual(problems, []);

      const again = await open(t, snapshot);
      await again.button('B light 1').waitFor();
      await again.button('A light 0').waitFor();
    });

    test('grows as it streams, and has its height before the next block holds it', async (t) => {
      const { page, stream, button } = await open(t);
      const write = (text) => stream.evaluate((stream: any, text) => stream.write(text), text);
      await write(`[${JSON.stringify(counter('A'))}, {"type": "counter", "label": "Gro`);
      await button('Gro light 0').click();
      await write('wn');
      await button('Grown light 1').waitFor();
      assert.ok((await page.locator('genui-slot[held]').boundingBox()).height >= 80);
    });

    test('becomes text if it throws, or has no outlet around it', async (t) => {
      const { page, button } = await open(t, [counter('Broken'), counter('A')]);
      await page.locator('genui-slot[level="3"]').getByText('Broken', { exact: true }).waitFor();
      await button('A light 0').waitFor();
      await page.evaluate((value) => {
        const { registry } = window as any;
        document.body.append(Object.assign(document.createElement('genui-stream'), { registry, value }));
      }, counter('Outside'));
      await page.locator('genui-slot[level="3"]').getByText('Outside', { exact: true }).waitFor();
    });
  });
}

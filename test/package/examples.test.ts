import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import express from 'express';
import { launchChromium } from '../../scripts/chromium.js';
import { watchedPage } from '../support/watched-page.js';
import { pack, root, run } from './install.js';

const { folder } = await pack();
cpSync(join(root, 'examples'), join(folder, 'examples'), {
  recursive: true,
  filter: (path) => !/(node_modules|dist|package-lock\.json)$/.test(path),
});
const browser = await launchChromium();
after(() => browser.close());

const particulars = {
  html: (page) => page.locator('wa-progress-bar [role=progressbar][aria-valuenow="70"]').waitFor(),
  vue: (_, site) =>
    assert.match(readFileSync(join(site, 'index.html'), 'utf8'), /<genui-stream[^>]+came with the page/),
};

for (const name of ['html', 'react', 'vue', 'svelte', 'angular']) {
  test(`the ${name} example installs, type-checks, builds and runs`, async (context) => {
    const example = join(folder, 'examples', name);
    await run('npm install --no-audit --no-fund && npm run build --if-present', example);
    const site = existsSync(join(example, 'dist')) ? join(example, 'dist') : example;
    const server = express().use(express.static(site)).listen(0, '127.0.0.1');
    context.after(() => server.close().closeAllConnections());
    await once(server, 'listening');

    const { page, problems } = await watchedPage(browser);
    await page.goto(`http://127.0.0.1:${(server.address() as any).port}/`);
    if (name === 'vue') await page.getByRole('heading', { name: 'This answer came with the page' }).waitFor();
    for (let round = 0; round < 2; round++) {
      await page.getByRole('button', { name: 'Ask' }).click();
      await page.locator('genui-slot[type=rating][level="1"]', { hasText: '★★★★☆' }).waitFor();
      await page.locator('genui-stream:not([aria-busy]) strong', { hasText: 'scripted' }).waitFor();
    }
    await page.getByText('Committed: end').waitFor();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Saved: birch').waitFor();
    await particulars[name]?.(page, site);
    assert.deepEqual(problems, []);
  });
}

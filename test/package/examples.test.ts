import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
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

const hasContext = (page) => page.getByText('at Birch & Co').waitFor();
const particulars = {
  react: hasContext,
  html: (page) => page.locator('wa-progress-bar [role=progressbar][aria-valuenow="70"]').waitFor(),
  async vue(page, site) {
    assert.match(readFileSync(join(site, 'index.html'), 'utf8'), /<genui-stream[^>]+came with the page/);
    await hasContext(page);
  },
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

test('the use-chat example shows no cut value, and tells equal answers apart across a reload', async (context) => {
  const cwd = join(folder, 'examples/use-chat');
  await run('npm install --no-audit --no-fund && npm run build', cwd);
  const env = { ...process.env, PORT: '0' };
  const server = spawn(process.execPath, ['dist/server/main.js'], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  context.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), 'line');

  const { page, problems } = await watchedPage(browser);
  await page.goto(url);
  await page.evaluate(`prices = new Set();
    (function watch() {
      for (const { price } of document.querySelectorAll('genui-product-card')) if (price) prices.add(price);
      requestAnimationFrame(watch);
    })()`);
  const done = page.locator('genui-stream:not([aria-busy])');
  for (const [at, ask] of ['Send', 'Show it again'].entries()) {
    await page.getByRole('button', { name: ask }).click();
    for (const figure of ['11', '205']) await done.nth(at).getByText(figure, { exact: true }).waitFor();
    await done.nth(at).getByRole('button', { name: 'Order' }).click();
    await done
      .nth(at)
      .getByText(`Order number ${at + 1} is placed.`)
      .waitFor();
  }
  assert.deepEqual(await page.evaluate('[...prices]'), ['$1,299.00']);

  await page.reload();
  for (const at of [0, 1]) {
    await done
      .nth(at)
      .getByText(`Order number ${at + 1} is placed.`)
      .waitFor();
    for (const text of ['York', '205']) await done.nth(at).getByText(text).waitFor();
  }
  assert.equal(await page.locator('genui-slot:not([level="1"])').count(), 0);
  assert.deepEqual(problems, []);
});

import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { samples } from '../../demo/samples.js';
import { launchChromium } from '../../scripts/chromium.js';
import { pageWith, singleFile, startSite } from '../support/site.js';
import { watchedPage } from '../support/watched-page.js';

const fullSamples = Object.values(samples).map(({ full }) => JSON.stringify(full));
const everyBlock = `[${fullSamples}]`;
const streamOf = (blocks) =>
  `<genui-stream><script type="application/json">${blocks.replaceAll('<', '\\u003c')}</script></genui-stream>`;
const stream = streamOf(everyBlock);
const pictures = Object.fromEntries(
  everyBlock
    .match(/\/demo-images\/[^"]+/g)
    .map((path) => [path, '<svg xmlns="http://www.w3.org/2000/svg"/>']),
);
const module = (src) => `<script type="module" src="${src}"></script>`;
const allInOne = singleFile();

const browser = await launchChromium();
after(() => browser.close());

async function open(context, options, url?) {
  const site = await startSite({ ...options, files: { ...pictures, ...options.files } });
  context.after(site.close);
  const watched = await watchedPage(browser);
  await options.before?.(watched.page);
  await watched.page.goto(url ?? site.url);
  return watched;
}

async function slotsOn(page) {
  await page.locator('genui-stream:not([aria-busy]) genui-slot').first().waitFor();
  await page.locator('genui-stream').evaluate((element) => element.updateComplete);
  return page.locator('genui-slot').evaluateAll((slots) =>
    slots.map((slot) => ({
      type: slot.getAttribute('type'),
      level: slot.getAttribute('level'),
      height: slot.offsetHeight,
    })),
  );
}

async function assertAllDrawn({ page, problems }) {
  const slots = await slotsOn(page);
  assert.deepEqual(
    slots.filter(({ level }) => level !== '1'),
    [],
  );
  assert.ok(new Set(slots.map(({ type }) => type)).size >= 15);
  assert.deepEqual(problems, []);
}

const ownBlock = (library) => `
  customElements.define('star-rating', class extends HTMLElement { set stars(count) { this.textContent = '★'.repeat(count); } });
  const schema = { type: 'object', properties: { stars: { type: 'integer', maximum: 5 } } };
  const rating = ${library}.defineBlock({ kind: 'rating', tag: 'star-rating', description: 'Stars.', height: 24, schema });
  Object.assign(document.querySelector('genui-stream'), {
    registry: ${library}.createRegistry({ blocks: [rating] }),
    actions: { wipe: { description: 'Wipe it', irreversible: true, describe: () => 'All notes', run: () => 'Wiped' } },
    value: [...${everyBlock}, { type: 'rating', stars: 3 }, { type: 'action_bar', actions: [{ type: 'wipe', label: 'Clear' }] }],
  });`;

const builds = {
  'genui.js': [module('/own.js'), `import * as genui from '/cdn/genui.js';${ownBlock('genui')}`],
  'genui.all.js': [`<script src="/all.js"></script>${module('/own.js')}`, ownBlock('GenUI')],
};

for (const [name, [scripts, own]] of Object.entries(builds)) {
  test(`${name} draws every block, and a custom one, under a strict CSP with Trusted Types`, async (context) => {
    const watched = await open(context, {
      headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
      files: { '/': pageWith('<genui-stream></genui-stream>', scripts), '/own.js': own, '/all.js': allInOne },
    });
    const { page } = watched;
    await page.getByText('★★★').waitFor();
    await page.locator('genui-table th button').first().click();
    await page.locator('genui-table [aria-sort]').waitFor();
    await page.locator('genui-action-bar').getByRole('button', { name: 'Clear' }).click();
    await page.getByRole('alertdialog').getByText('All notes').waitFor();
    await assertAllDrawn(watched);
  });
}

test('genui.js works from another origin, lazy parts included', async (context) => {
  const cdn = await startSite({ headers: { 'access-control-allow-origin': '*' } });
  context.after(cdn.close);
  await assertAllDrawn(
    await open(context, { files: { '/': pageWith(stream, module(`${cdn.url}/cdn/genui.js`)) } }),
  );
});

test('loading it twice, with a query string, or beside genui.all.js is harmless', async (context) => {
  const scripts = [
    module('/cdn/genui.js?v=1'),
    module('/cdn/genui.js?v=2'),
    '<script defer src="/all.js"></script>',
  ];
  for (const head of [scripts[0], scripts.join(''), scripts.toReversed().join('')])
    await assertAllDrawn(
      await open(context, { files: { '/': pageWith(stream, head), '/all.js': allInOne } }),
    );
});

test('genui.all.js works from file://', async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'genui-file-'));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'genui.all.js'), allInOne);
  // A file has no origin, so the samples' relative addresses are refused there.
  const withoutAddresses = streamOf(`[${fullSamples.filter((sample) => !sample.includes('"./'))}]`);
  writeFileSync(
    join(folder, 'page.html'),
    pageWith(withoutAddresses, '<script src="genui.all.js"></script>').replace(/<link[^>]*>/, ''),
  );
  await assertAllDrawn(await open(context, {}, pathToFileURL(join(folder, 'page.html')).href));
});

test('a page that declares no character set still reads right', async (context) => {
  const body = `<html lang="zh"><link rel="icon" href="/favicon.ico"><script src="/all.js"></script><genui-stream value='{"type":"map","city":"Lisbon"}'>`;
  const send = (text, type) => () => new Response(text, { headers: { 'content-type': type } });
  const { page } = await open(context, {
    files: { '/': send(body, 'text/html'), '/all.js': send(allInOne, 'text/javascript') },
  });
  assert.equal(await page.locator('summary').textContent(), '查看原始数据');
});

test('a block whose code fails to load becomes text', async (context) => {
  const before = (page) => page.route('**/chunks/*', (route) => route.abort());
  const { page } = await open(context, { body: stream, before });
  const levels = Object.fromEntries((await slotsOn(page)).map(({ type, level }) => [type, level]));
  assert.deepEqual([levels.chart, levels.email, levels.form], ['3', '3', '3']);
  assert.match(await page.locator('genui-slot[type=chart] [part=text]').textContent(), /Bags sold[^]*1310/);
});

const stylesheet = (path) => readFileSync(createRequire(import.meta.url).resolve(path), 'utf8');
const pageStyles = {
  'a reset': '*{margin:0;padding:0;border:0;box-sizing:border-box}div,p,h3,table,button{all:unset}',
  Bootstrap: stylesheet('bootstrap/dist/css/bootstrap.min.css'),
  "Tailwind's preflight": stylesheet('tailwindcss/preflight.css'),
  'inherited text styles': 'body{text-align:center;white-space:nowrap;text-indent:3em;line-height:3}',
};

for (const [name, css] of Object.entries(pageStyles)) {
  test(`${name} on the page changes no block's size`, async (context) => {
    const fixed = 'genui-stream{width:600px;font-family:sans-serif;font-size:16px}';
    const sizes = async (text) =>
      slotsOn((await open(context, { body: `<style>${text}${fixed}</style>${stream}` })).page);
    assert.deepEqual(await sizes(css), await sizes(''));
  });
}

import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { build } from 'vite';
import { corrupt, corruptions } from '../../demo/playground/corruptions.js';
import { samples } from '../../demo/playground/samples.js';
import { launchChromium } from '../../scripts/chromium.js';
import { startSite } from '../support/site.js';

const subPath = '/some/sub-path/';
const answer = JSON.stringify([
  { type: 'key_value_list', items: [{ label: 'Passed', value: 9 }] },
  {
    type: 'table',
    headers: ['Item', 'Left'],
    rows: [
      ...['Ham', 'Egg', 'Fig', 'Soy', 'Nut'].map((item) => [item, 3]),
      ['Tea', 4],
      ['Jam', 5],
      ['Oil', 6],
      ['Rye', 7],
    ],
  },
]);

describe('the static playground', { timeout: 600_000 }, () => {
  let site, browser, page, faults;
  before(async () => {
    const configFile = fileURLToPath(new URL('../../demo/vite.config.ts', import.meta.url));
    const { output } = (await build({ configFile, build: { write: false } })) as any;
    const files = Object.fromEntries(
      output.map(({ fileName, code, source }) => [subPath + fileName, code ?? source]),
    );
    site = await startSite({ files: { ...files, [subPath]: files[`${subPath}index.html`] } });
    browser = await launchChromium();
  });
  after(() => Promise.all([browser?.close(), site?.close()]));
  beforeEach(async () => {
    faults = [];
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('response', (response) => response.ok() || faults.push(response.url()));
    await page.goto(site.url + subPath);
  });
  afterEach(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });

  const row = (name) => page.locator('#blocks').getByRole('row', { name }).waitFor();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const committed = () => page.getByText('Layout commits 1').waitFor();

  it('opens under a sub-path, with its images and a link to the gallery', async () => {
    await committed();
    await page
      .locator('genui-product-card img')
      .first()
      .evaluate((image) => image.decode());
    assert.deepEqual(await page.locator('header nav a').allTextContents(), ['Gallery', 'Playground']);
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.locator('genui-table').first().waitFor();
  });

  it("tells each block's level and reason", async () => {
    await page.fill(
      '#source',
      '[{"type":"product_card","title":"Pot"},{"type":"table","headers":["A"],"rows":[[1,2]]}]',
    );
    await row(/product_card done 3 .*missing-field at price/);
    await row(/table done 2 .*ragged-rows at rows\[0\]/);
  });

  it('shows each named value and each failure', async () => {
    const values = { twice: 'n * 2', wrong: 'sum(daily_sales, s => s.Cost)' };
    const blocks = [
      { type: 'controls', fields: [{ name: 'n', label: 'Cups', kind: 'number', default: 2 }] },
      { type: 'let', values },
      { type: 'text_block', text: { expr: 'wrong' } },
    ];
    await page.fill('#source', JSON.stringify(blocks));
    await row(/text_block done 2 .*compute-failed at text.*no column "Cost"/);
    await row(/wrong let .*no column "Cost"/);
    await page.getByLabel('Cups').fill('21');
    await row(/twice let 42/);
  });

  it('scrubs both ways, cuts where it stands, and undoes', async () => {
    await page.fill('#source', answer);
    await page.fill('#position', String(answer.indexOf('Jam')));
    await row(/table filling/);
    await page.fill('#position', String(answer.indexOf('Rye')));
    await page.getByRole('cell', { name: 'Oil' }).waitFor();
    await press('Cut');
    await row(/table done 2 .*cut/);
    await press('Undo');
    await row(/table done 1/);
    assert.equal(await page.inputValue('#source'), answer);
  });

  it('replays at a chosen speed, with no layout shift and one commit', async () => {
    await page.fill('#source', answer);
    await page.fill('#speed', '0.01');
    await press('Replay');
    await page.getByText('Layout commits 0').waitFor();
    await page.fill('#speed', '40');
    await committed();
    assert.equal(await page.textContent('#shift'), '0.0000');
  });

  it('does report a shift when there is one', async () => {
    await page.fill('#source', answer);
    await row(/table done 1/);
    await page.screenshot();
    await page.locator('genui-stream').evaluate((stream) => (stream.style.marginTop = '100px'));
    await page.waitForFunction(() => Number(document.querySelector('#shift')!.textContent) > 0);
  });

  it('corrupts an answer', async () => {
    for (const [name, corruption] of Object.entries(corruptions))
      assert.notEqual(
        corrupt(Object.values(samples)[0], corruption)?.text ?? Object.values(samples)[0],
        Object.values(samples)[0],
        name,
      );
    await page.fill('#source', answer);
    await page.selectOption('#corruption', 'Invent a block type');
    await press('Corrupt');
    await row(/fancy_\w+ done 3 .*unknown-kind/);
  });

  it('reads the wire protocol', async () => {
    await page.selectOption('#sample', 'Wire protocol, out of order');
    await row(/^0 stats done 1/);
    await row(/^1 text_block done 1/);
    const text = samples['Wire protocol, out of order'];
    const top = async () =>
      (await page.locator('genui-text').boundingBox()).y -
      (await page.locator('genui-stream').boundingBox()).y;
    const committedTop = await top();
    await page.fill('#position', String(text.indexOf('so this')));
    await row(/^0 stats reserved/);
    assert.equal(Math.round(await top()), Math.round(committedTop));
  });

  it('keeps a paste and the controls through Undo, a reload and Back', async () => {
    const state = () => Promise.all(['#source', '#sample', '#width'].map((id) => page.inputValue(id)));
    const [[name, sample]] = Object.entries(samples);
    await page.fill('#source', answer);
    await page.selectOption('#width', '320 px');
    await press('Undo');
    assert.deepEqual(await state(), [sample, name, '320px']);
    await press('Redo');
    await page.reload();
    assert.deepEqual(await state(), [answer, '', '320px']);
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.goBack();
    await row(/table done 1/);
    assert.deepEqual(await state(), [answer, '', '320px']);
    assert.equal((await page.locator('#stage').boundingBox()).width, 320);
  });

  it('tells where a syntax error is', async () => {
    await page.fill('#source', '[\n  {"type": "card" "title": "A"}\n]');
    assert.equal(await page.textContent('#status'), 'Syntax error at line 2, column 19.');
  });

  it('allows the hosts that it is given, and tells the model', async () => {
    await page.fill('#source', '[{"type":"text","text":"[Docs](https://example.com/)"}]');
    await page.fill('#link-hosts', 'example.com');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Docs' }).waitFor();
    assert.match(await page.textContent('#prompt'), /Links work only on this site, example\.com\./);
  });

  it('switches theme, width, language and outlines, and shows the tool schema', async () => {
    await page.fill('#source', '[{"type":"map","place":"Oslo"}]');
    await page.selectOption('#theme', 'Dark');
    await page.selectOption('#width', '320 px');
    await page.selectOption('#language', 'zh-CN');
    await page.check('#outlines');
    await page.getByText('查看原始数据').waitFor();
    const { colorScheme, outlineStyle } = await page
      .locator('genui-slot')
      .evaluate((slot) => ({ ...getComputedStyle(slot) }));
    assert.deepEqual([colorScheme, outlineStyle], ['dark', 'solid']);
    assert.equal((await page.locator('#stage').boundingBox()).width, 320);
    assert.equal(JSON.parse(await page.textContent('#schema')).name, 'generateUI');
  });

  it('has no axe violation, and fits 320 px', async () => {
    await page.setViewportSize({ width: 320, height: 640 });
    await page.fill('#source', answer);
    await row(/table 1/);
    await page.evaluate(axe.source);
    assert.deepEqual(
      await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))'),
      [],
    );
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
});

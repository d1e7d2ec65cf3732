// Draws every model-written answer in ../shared on a phone.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { startSite } from '../support/site.js';

const shared = new URL('../../../shared/', import.meta.url);
const read = (path) => readFileSync(new URL(path, shared), 'utf8');
const textOf = (input) => (typeof input === 'string' ? input : JSON.stringify(input));

const answers: [name: string, text: string][] = [
  ...readdirSync(new URL('answers', shared)).flatMap((file): any =>
    file.endsWith('.jsonl')
      ? read(`answers/${file}`)
          .trim()
          .split('\n')
          .map((line) => [JSON.parse(line).id, line])
      : [[file, read(`answers/${file}`)]],
  ),
  ...['cases.json', 'text-cases.json', 'slips.json', 'live/cases.json', 'data/queries.json'].flatMap((file) =>
    JSON.parse(read(file)).map(({ name, input }) => [`${file}: ${name}`, textOf(input)]),
  ),
];

/** Runs in the page. It opens every section and tab in turn, and lists what does not fit. */
const inspect = `async (text) => {
  const all = (root, selector) =>
    [...(root.shadowRoot?.children ?? []), ...root.children].flatMap((child) => [
      ...(child.matches(selector) ? [child] : []),
      ...all(child, selector),
    ]);
  const stream = document.createElement('genui-stream');
  const submit = { description: 'Submit', params: { type: 'object' }, run() {} };
  Object.assign(stream, { data: window.sets, linkHosts: '*', actions: { submit } });
  document.body.replaceChildren(stream);
  stream.write(text);
  await stream.end();

  const faults = new Set();
  const tables = new Set();
  for (const tab of [undefined, ...all(stream, '[role=tab]')]) {
    tab?.click();
    for (const section of all(stream, 'details[part=section]')) section.open = true;
    await Promise.all(all(stream, '*').map((element) => element.updateComplete));
    for (const table of all(stream, 'table').filter(({ offsetWidth }) => offsetWidth)) {
      const { scrollWidth, clientWidth } = table.parentElement;
      const columns = table.rows[0].querySelectorAll(':scope > :not(.actions, .picker)').length;
      tables.add(table);
      if (columns <= 6 && scrollWidth > clientWidth) faults.add('a table scrolls: ' + table.rows[0].innerText);
    }
    for (const element of all(stream, ':not(pre, pre *, math *, svg *, .address, .visually-hidden)')) {
      for (const node of [...element.childNodes].filter((child) => child instanceof Text)) {
        // A line may end at a hyphen or a slash, and between Chinese characters. No line holds a much longer word.
        for (const { 0: word, index } of node.data.matchAll(/[\\p{sc=Latin}\\p{sc=Arabic}\\d]+(?:[.,]\\d+)*/gu)) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + word.length);
          const [first, ...rest] = [...range.getClientRects()].filter(({ width }) => width);
          if (word.length < 25 && rest.some(({ top }) => top > first.top + 5)) faults.add('split: ' + word);
        }
      }
    }
  }
  return { faults: [...faults], tables: tables.size };
}`;

let site, browser;
before(async () => ([site, browser] = await Promise.all([startSite(), launchChromium()])));
after(() => Promise.all([site.close(), browser.close()]));

// DejaVu Sans, which CI installs, is among the widest of the usual fonts. Where Inter is missing, it stands in again.
for (const font of ['DejaVu Sans', 'Inter']) {
  test(`at 375 px in ${font}, no table of up to six columns scrolls sideways and no word is split`, async () => {
    const { makeRows } = await import(new URL('data/orders.mjs', shared).href);
    const page = await browser.newPage({ viewport: { width: 375, height: 800 } });
    await page.goto(site.url);
    await page.addStyleTag({ content: `body{margin:16px;font:16px "${font}","DejaVu Sans"}` });
    await page.evaluate((sets) => Object.assign(window, { sets }) && undefined, {
      ...JSON.parse(read('live/data.json')),
      orders: makeRows(500),
    });
    const found = [];
    let tables = 0;
    for (const [name, text] of answers) {
      const result = await page.evaluate(`(${inspect})(${JSON.stringify(text)})`);
      found.push(...result.faults.map((fault) => `${name}: ${fault}`));
      tables += result.tables;
    }
    assert.deepEqual(found, []);
    assert.ok(tables > 40, `Only ${tables} tables were drawn.`);
  });
}

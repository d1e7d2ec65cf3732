// From a change of a filter to the painted frame, where the filter drives three figures and a table.
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../scripts/chromium.js';
import { pageWith, startSite } from '../test/support/site.js';
import { median } from './lib/measure.js';
import { bundle, tagsFor } from './peers/bundle.js';
import { ours, style } from './peers/libraries.js';

const regions = ['North', 'South', 'East', 'West'];
const figures = {
  Orders: 'shown.length',
  Units: 'sum(shown, s => s.units)',
  Revenue: 'sum(shown, s => s.revenue)',
};
const answers = {
  [ours]: JSON.stringify([
    {
      type: 'controls',
      fields: [{ name: 'region', label: 'Region', kind: 'select', options: regions, default: 'North' }],
    },
    { type: 'let', values: { shown: 'sales.filter(s => s.region === region)' } },
    { type: 'stats', items: Object.entries(figures).map(([label, expr]) => ({ label, value: { expr } })) },
    { type: 'table', data_ref: 'shown' },
  ]),
  OpenUI: `root = Stack([filter, orders, units, revenue, table])
$region = "North"
sales = Query("sales", {}, {rows: []})
shown = @Filter(sales.rows, "region", "==", $region)
filter = Select("region", ${JSON.stringify(regions)}, $region)
orders = Figure("Orders", @Count(shown))
units = Figure("Units", @Sum(shown.units))
revenue = Figure("Revenue", @Sum(shown.revenue))
table = Table(shown)`,
};

const inPage = (rows: number): string => `
  window.sales = Array.from({ length: ${rows} }, (_, at) => ({
    order: 'A-' + at, region: ${JSON.stringify(regions)}[(at * 7919 >> 3) % 4], product: 'Item ' + (at % 97), units: 1 + (at % 9), revenue: 5 + ((at * 31) % 400) }));
  window.show ??= (value, sales) => document.querySelector('main').append(Object.assign(document.createElement('genui-stream'), { value, data: { sales } }));
  const textOf = (node) => node.nodeValue ?? [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].map(textOf).join(' ');
  window.change = async (select, region) => {
    const total = sales.reduce((sum, sale) => sum + (sale.region === region) * sale.revenue, 0);
    let start = performance.now();
    select.selectedIndex = [...select.options].findIndex(({ text }) => text.trim() === region);
    for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
    for (let frames = 0; frames < 100; frames++) {
      await new Promise(requestAnimationFrame);
      await scheduler.postTask(() => {}, { priority: 'user-blocking' });
      const painted = performance.now();
      if (textOf(document.body).replaceAll(',', '').includes(total)) return painted - start;
      start += performance.now() - painted;
    }
    throw new Error('It never showed ' + total);
  };`;

const built = await bundle('openui-filter.jsx');
const pageOf = (script?: string): string => pageWith(`<style>${style}</style><main></main>`, script);
const site = await startSite({
  files: { ...built, [`/${ours}`]: pageOf(), '/OpenUI': pageOf(tagsFor(built)) },
});
// A frame then waits for no display, which would add the same to both.
const browser = await launchChromium(['--disable-frame-rate-limit', '--disable-gpu-vsync']);
const table: Record<string, Record<string, number>> = {};
for (const rows of [5000, 50_000]) {
  const row: Record<string, number> = (table[`${rows} rows`] = {});
  for (const [name, answer] of Object.entries(answers)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 1200 } });
    await page.goto(`${site.url}/${name}`);
    await page.evaluate(`${inPage(rows)}; show(${JSON.stringify(answer)}, sales)`);
    await page.getByRole('cell', { name: 'North' }).first().waitFor();
    const select = await page.locator('select').first().elementHandle();
    const times: number[] = [];
    for (let turn = 1; turn <= 24; turn++) {
      await sleep(100);
      times.push(
        await page.evaluate(
          (args) => Reflect.get(window, 'change')(...args) as number,
          [select, regions[turn % 4]],
        ),
      );
    }
    row[name] = +median(times).toFixed(1);
    await page.close();
  }
  row.ratio = +(row[ours]! / row.OpenUI!).toFixed(2);
}
console.table(table);
console.log('Milliseconds, the median of 24 changes. Target: a ratio of 0.5.');
await browser.close();
await site.close();

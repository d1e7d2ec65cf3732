// Times large tables and charts in Chromium, on the CDN bundle: npx tsx bench/table-chart.ts [part of a name]
import { median } from 'd3-array';
import type { Page } from 'playwright-core';
import { launchChromium } from '../scripts/chromium.js';
import { startSite } from '../test/support/site.js';

interface Case {
  name: string;
  size: number;
  /** The block to time, given `size` rows in the data set `rows`. */
  block: object;
  /** With it, the block is drawn first and this change is timed. */
  viewState?: object;
}

const headers = [
  'name',
  'price',
  'day',
  { label: 'stock', format: 'number' },
  { label: 'updated', format: 'datetime' },
];
const table = { type: 'table', data_ref: 'rows', headers: ['name', 'price', 'day', 'stock', 'updated'] };
const formatted = { ...table, headers };
const chart = (type: string): object => ({
  type: 'chart',
  chart_type: type,
  data_ref: 'rows',
  columns: ['x', 'stock'],
});

const cases: Case[] = [
  { name: 'table: draw', size: 50_000, block: table },
  ...['text', 'prices', 'written dates', 'numbers', 'ISO times'].map((kind, column) => ({
    name: `table: sort ${kind}`,
    size: 50_000,
    block: table,
    viewState: { sort: { column } },
  })),
  { name: 'table: filter', size: 50_000, block: table, viewState: { filter: 'item 12' } },
  {
    name: 'table: filter formatted columns',
    size: 50_000,
    block: formatted,
    viewState: { filter: 'feb 12' },
  },
  ...['line', 'bar', 'scatter'].map((type) => ({
    name: `chart: draw ${type}`,
    size: 10_000,
    block: chart(type),
  })),
];

/** Runs in the page. It leaves the step to be timed, which ends with the frame that shows it, in `window.step`. */
async function prepare({ size, block, viewState }: Case): Promise<void> {
  const rows = Array.from({ length: size }, (_, x) => {
    const mixed = (x * 7919) % size;
    const date = new Date(1.7e12 + mixed * 1e6);
    return {
      x,
      name: `Item ${mixed}`,
      price: `$${1 + (mixed % 99)},${100 + (mixed % 900)}.50`,
      day: date.toUTCString().slice(5, 16),
      stock: (mixed * 31) % 9973,
      updated: date.toJSON(),
    };
  });
  const stream = document.body.appendChild(document.createElement('genui-stream'));
  if (viewState) Object.assign(stream, { data: { rows }, value: block });
  await stream.updateComplete;
  const table = stream.querySelector('genui-table');
  const before = table?.shadowRoot!.querySelector('tbody')!.textContent;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  Reflect.set(window, 'step', async () => {
    await Object.assign(table ?? stream, table ? { viewState } : { data: { rows }, value: block })
      .updateComplete;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const { shadowRoot } = stream.querySelector('genui-table, genui-chart')!;
    const content = shadowRoot!.querySelector('tbody:has(td), .plot .shade-0 path');
    if (!content || content.textContent === before) throw new Error('Nothing was drawn.');
  });
}

/** Medians, in milliseconds. Each run has a fresh page, so it includes loading the code that is needed. */
async function measure(
  page: Page,
  url: string,
  one: Case,
  count: number,
): Promise<{ wall: number; cpu: number }> {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async (): Promise<number> =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!
      .value * 1000;
  const [walls, cpus]: [number[], number[]] = [[], []];
  while (walls.length < count) {
    await page.goto(url);
    await page.evaluate(prepare, one);
    const [before, start] = [await busy(), performance.now()];
    await page.evaluate('step()');
    walls.push(performance.now() - start);
    cpus.push((await busy()) - before);
  }
  await session.detach();
  return { wall: Math.round(median(walls)!), cpu: Math.round(median(cpus)!) };
}

const site = await startSite();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const results: Record<string, object> = {};
  for (const one of cases.filter(({ name }) => name.includes(process.argv[2] ?? ''))) {
    const usual = await measure(page, site.url, one, 5);
    const tenfold = await measure(page, site.url, { ...one, size: one.size * 10 }, 1);
    results[one.name] = {
      size: one.size,
      ms: usual.wall,
      'CPU ms': usual.cpu,
      'ms at 10×': tenfold.wall,
      'CPU ms at 10×': tenfold.cpu,
    };
  }
  console.table(results);
  console.log('The target is 200 ms at the usual size. CPU is main-thread time.');
} finally {
  await browser.close();
  await site.close();
}

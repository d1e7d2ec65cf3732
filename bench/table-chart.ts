// Times large tables and charts in Chromium, on the CDN bundle: npx tsx bench/table-chart.ts
import { median } from 'd3-array';
import type { Page } from 'playwright-core';
import { launchChromium } from '../scripts/chromium.js';
import { startSite } from '../test/support/site.js';

const runs = 5;
const target = 200;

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

/** Milliseconds from the change to the end of the frame that shows it. It runs in the page. */
async function time({ size, block, viewState }: Case): Promise<number> {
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
  const stream = document.createElement('genui-stream');
  document.body.replaceChildren(stream);
  let start = performance.now();
  Object.assign(stream, { data: { rows }, value: block });
  await stream.updateComplete;
  const element = stream.querySelector('genui-table, genui-chart') as HTMLElementTagNameMap['genui-table'];
  const drawn = element.shadowRoot!.querySelector('tbody')?.textContent;
  if (viewState) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    start = performance.now();
    element.viewState = viewState;
    await element.updateComplete;
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const elapsed = performance.now() - start;
  const content = element.shadowRoot!.querySelector('tbody:has(td), .plot .shade-0 path');
  if (!content || (viewState && content.textContent === drawn)) throw new Error('Nothing was drawn.');
  return elapsed;
}

/** Each run has a fresh page, so it includes loading the code that is needed. */
async function measure(page: Page, url: string, one: Case, count: number): Promise<number> {
  const times: number[] = [];
  while (times.length < count) {
    await page.goto(url);
    times.push(await page.evaluate(time, one));
  }
  return Math.round(median(times)!);
}

const site = await startSite();
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const results: Record<string, object> = {};
  for (const one of cases.filter(({ name }) => name.includes(process.argv[2] ?? ''))) {
    const usual = await measure(page, site.url, one, runs);
    const tenfold = await measure(page, site.url, { ...one, size: one.size * 10 }, 3);
    results[one.name] = {
      size: one.size,
      ms: usual,
      [`under ${target} ms`]: usual < target,
      'ms at 10×': tenfold,
      growth: +(tenfold / usual).toFixed(1),
    };
  }
  console.table(results);
} finally {
  await browser.close();
  await site.close();
}

// Times live answers: from input to painted frame in Chromium, and how soon a runaway expression stops there and
// how long it holds a server's event loop.
import { readFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../scripts/chromium.js';
import { readAnswer } from '../src/answer/read-answer.js';
import { serverTimeSlice } from '../src/live/language/limits.js';
import { runaway } from '../test/support/runaway.js';
import { startSite } from '../test/support/site.js';
import { median } from './lib/measure.js';

const fixture = (name: string): string =>
  readFileSync(new URL(`../test/fixtures/${name}.json`, import.meta.url), 'utf8');
const answers = JSON.parse(fixture('live-cases')) as { name: string; input: string }[];
const { sales } = JSON.parse(fixture('live-data')) as { sales: object[] };

interface Case {
  answer: string;
  rows: number;
  /** The field to change, and the values that it takes in turn. */
  field: string;
  values: string[];
}

const regions = ['West', 'All regions', 'East', 'North', 'All regions', 'South'];
const cases: Case[] = [
  { answer: 'tip', rows: 0, field: 'tipPct', values: ['10', '15', '22', '25'] },
  { answer: 'mortgage', rows: 0, field: 'rate', values: ['3', '4.5', '7', '9.25'] },
  ...[5000, 50_000, 150_000].map((rows) => ({
    answer: 'dashboard',
    rows,
    field: 'selRegion',
    values: regions,
  })),
];

// The time that a frame waits for the display is left out: it is the same for any page.
const inPage = `
  const painted = () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  window.show = async (value, data) => {
    const stream = document.createElement('genui-stream');
    document.body.replaceChildren(stream);
    const start = performance.now();
    await Object.assign(stream, { value, data }).updateComplete;
    await painted();
    return performance.now() - start;
  };
  window.change = async (name, value) => {
    const input = document.querySelector('genui-controls').shadowRoot.querySelector('[name=field-' + name + ']');
    const frame = new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
    const start = performance.now();
    input.value = value;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    await input.getRootNode().host.updateComplete;
    const handling = performance.now() - start;
    const frameStart = await frame;
    await painted();
    return handling + performance.now() - frameStart;
  };`;

const site = await startSite();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 1400 } });
const open = async (): Promise<void> => {
  await page.goto(site.url);
  await page.evaluate(inPage);
};
const tenths = (time: number): number => Math.round(time * 10) / 10;

const changes: Record<string, object> = {};
for (const { answer, rows, field, values } of cases) {
  await open();
  const { input } = answers.find(({ name }) => name === answer)!;
  const data = `{ sales: Array.from({ length: ${rows} }, ((all) => (_, at) => ({ ...all[at % all.length] }))(${JSON.stringify(sales)})) }`;
  const first = (await page.evaluate(`show(${JSON.stringify(input)}, ${data})`)) as number;
  const times: number[] = [];
  for (let turn = 0; turn < 24; turn++) {
    await sleep(50);
    times.push((await page.evaluate(`change('${field}', '${values[turn % values.length]}')`)) as number);
  }
  if (await page.locator('genui-slot:not([level="1"])').count())
    throw new Error(`A block of ${answer} degraded.`);
  changes[rows ? `${answer}, ${rows} rows` : answer] = {
    'first draw, ms': Math.round(first),
    'change: median, ms': tenths(median(times)),
    'worst, ms': tenths(Math.max(...times)),
  };
}
console.table(changes);

const stops: Record<string, object> = {};
await readAnswer('{"type": "let", "values": {}}');
for (const [name, expr] of Object.entries(runaway)) {
  const input = JSON.stringify({ type: 'card_list', children: { expr } });
  await open();
  const stop = (await page.evaluate(`show(${JSON.stringify(input)})`)) as number;
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(5);
  await readAnswer(input, { timeSlice: serverTimeSlice });
  await sleep(5);
  delay.disable();
  stops[name] = { 'page stops, ms': Math.round(stop), 'server holds, ms': Math.round(delay.max / 1e6) };
}
console.table(stops);
await browser.close();
await site.close();

// What a turn costs early and late in one conversation, and how long a long conversation takes to open.
import { launchChromium } from '../scripts/chromium.js';
import { openStore } from '../src/cli/serve/open-store.js';
import { createHandler, type Handler, type Store } from '../src/server/index.js';
import { databases } from '../test/support/databases.js';
import { startSite } from '../test/support/site.js';
import { costOf, median } from './lib/measure.js';
import { callOf, noRateLimits, scriptedModel } from './lib/scripted-model.js';

const length = 1000;
const marks = [10, 300, length];
const sample = 9;
const table = {
  type: 'table',
  headers: ['Item', 'Left'],
  rows: Array.from({ length: 5 }, (_, at) => [`Item ${at}`, at]),
};

const prose = { type: 'text', delta: 'This is what is in stock at the moment. '.repeat(8) } as const;
const model = scriptedModel(() => [prose, ...callOf('generateUI', { blocks: [table] })]);
const handlerOn = (store?: Store): Handler =>
  createHandler({ model, store, limits: noRateLimits, identify: () => ({ id: 'ann' }) });

/** Plays one conversation, and gives the median cost of the turns that lead up to each mark. */
async function byTurn(turn: (measured: boolean) => Promise<number>): Promise<Record<string, string>> {
  const costs: number[] = [];
  for (let count = 1; count <= length; count++)
    costs.push(await turn(marks.some((mark) => count <= mark && count > mark - sample)));
  return Object.fromEntries(
    marks.map((mark) => [`turn ${mark}`, median(costs.slice(mark - sample, mark)).toFixed(1)]),
  );
}

function converse(handler: Handler): () => Promise<number> {
  let conversation: string | undefined;
  return async () => {
    const started = performance.now();
    const body = JSON.stringify({ message: 'What is in stock?', conversation });
    const text = await (await handler(new Request('http://app.test/', { method: 'POST', body }))).text();
    conversation = /conv_\w+/.exec(text)![0];
    return performance.now() - started;
  };
}

const server: Record<string, object> = {};
for (const [kind, start] of Object.entries(databases)) {
  const database = await start();
  const { store, close } = await openStore(database.address);
  const handler = handlerOn(store);
  const warmUp = converse(handler);
  for (let turn = 0; turn < 200; turn++) await warmUp();
  server[kind] = await byTurn(converse(handler));
  await handler.drain();
  await close();
  await database.close();
}
console.log('Server, milliseconds from request to last event:');
console.table(server);

const site = await startSite({
  body: '<genui-chat endpoint="/api/genui"></genui-chat>',
  handler: handlerOn(),
});
const browser = await launchChromium();
const page = await browser.newPage();
await page.goto(site.url);
const send = (): Promise<unknown> =>
  page.evaluate(
    `document.querySelector('genui-chat').send('What is in stock?').then(() => new Promise(requestAnimationFrame))`,
  );
for (let turn = 0; turn < 30; turn++) await send();
await page.evaluate(`document.querySelector('genui-chat').newConversation()`);
console.log('Page, milliseconds of CPU:');
console.table({
  chat: await byTurn(async (measured) => (measured ? (await costOf(page, send)).cpu : send().then(() => 0))),
});

/** Resolves to the time of the first frame in which the last table is in view. */
const endShown = `new Promise((done) => {
  (function look() {
    const cell = [...document.querySelectorAll('genui-turn')].at(-1)?.querySelector('genui-table')?.shadowRoot?.querySelector('td');
    if (cell && cell.getBoundingClientRect().bottom < innerHeight) done(performance.now());
    else requestAnimationFrame(look);
  })();
})`;
const [reloads, openings]: [number[], number[]] = [[], []];
for (let run = 0; run < 5; run++) {
  await page.reload({ waitUntil: 'commit' });
  reloads.push(await page.evaluate(endShown));
  const device = await browser.newPage();
  await device.goto(site.url);
  await device.getByRole('button', { name: 'History' }).click();
  const clicked = await device
    .locator('[part=conversation]')
    .first()
    .evaluate((entry: HTMLElement) => (entry.click(), performance.now()));
  openings.push((await device.evaluate<number>(endShown)) - clicked);
  await device.close();
}
console.log(`Opening ${length} turns at their end, in milliseconds. Target: 300.`);
console.table({
  'from the history, on a new device': Math.round(median(openings)),
  'by a reload, with the page load': Math.round(median(reloads)),
});
await browser.close();
await site.close();

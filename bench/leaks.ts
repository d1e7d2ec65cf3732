// Heap, listeners and nodes after each 1,000 answers have been drawn and removed.
import type { Page } from 'playwright-core';
import { withPages } from './width/open.js';

/** Half are whole, and half are removed while they stream. Each holds every block. Every tenth has a live answer and a chat beside it. */
const drawAndRemove = (count: number): string => `(async () => {
  for (let index = 0; index < ${count}; index++) {
    const stream = bench.add('genui-stream');
    const text = JSON.stringify(bench.everyBlock());
    stream.write(index % 2 ? text : text.slice(0, (index * 97) % text.length));
    await (index % 2 ? stream.end() : stream.updateComplete);
    stream.remove();
    if (index % 10) continue;
    (await bench.useLiveAnswer(500, 2)).remove();
    (await bench.useChat({ conversations: 20, pictures: 1, steps: 2 })).remove();
  }
  await new Promise((done) => setTimeout(done, 4000));
})()`;

async function measure(open: () => Promise<Page>): Promise<void> {
  const page = await open();
  const session = await page.context().newCDPSession(page);
  const held = async (): Promise<Record<string, number>> => {
    for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage');
    const { jsEventListeners, nodes } = await session.send('Memory.getDOMCounters');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    return { 'heap kB': Math.round(usedSize / 1000), listeners: jsEventListeners, nodes };
  };
  // The first answers load code.
  await page.evaluate(drawAndRemove(300));
  let last = await held();
  const rows: Record<string, object> = { start: last };
  for (const round of [1, 2, 3]) {
    await page.evaluate(drawAndRemove(1000));
    const now = await held();
    const change = (100 * (now['heap kB']! / last['heap kB']! - 1)).toFixed(1);
    rows[`${round},000 answers`] = { ...(last = now), 'heap change': `${change}%` };
  }
  console.table(rows);
}

console.log('As a browser normally runs:');
await withPages(measure);
console.log('With no compiled code, which leaves only what the page holds:');
await withPages(measure, ['--js-flags=--jitless']);
console.log('Target: within 5%.');

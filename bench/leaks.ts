// Heap, listeners and nodes after 1,000 answers have been drawn and removed.
import { withPages } from './width/open.js';

/** Half are whole, and half are removed while they stream. Each holds every block. */
const drawAndRemove = (count: number): string => `(async () => {
  for (let index = 0; index < ${count}; index++) {
    const stream = bench.add('genui-stream');
    const text = JSON.stringify(bench.everyBlock());
    stream.write(index % 2 ? text : text.slice(0, (index * 97) % text.length));
    await (index % 2 ? stream.end() : stream.updateComplete);
    stream.remove();
  }
  await new Promise((done) => setTimeout(done, 4000));
})()`;

await withPages(async (open) => {
  const page = await open();
  const session = await page.context().newCDPSession(page);
  const held = async (): Promise<Record<string, number>> => {
    for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage');
    const { jsEventListeners, nodes } = await session.send('Memory.getDOMCounters');
    const { usedSize } = await session.send('Runtime.getHeapUsage');
    return { 'heap kB': Math.round(usedSize / 1000), listeners: jsEventListeners, nodes };
  };
  // The first answers load code, and make the engine compile it.
  await page.evaluate(drawAndRemove(300));
  const before = await held();
  await page.evaluate(drawAndRemove(1000));
  const after = await held();
  const change = Object.keys(before).map((key) => [
    key,
    `${(100 * (after[key]! / before[key]! - 1)).toFixed(1)}%`,
  ]);
  console.table({ before, after, change: Object.fromEntries(change) });
});
console.log('Target: within 5%.');

// Times the upload of a large CSV file and a query of it, with the heap capped at 256 MB: npx tsx bench/upload.ts [rows]
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { createHandler } from '../src/server/index.js';
import { ann, upload } from '../test/support/files.js';
import { byHeader, talkTo } from '../test/support/handler.js';
import { capHeap } from './lib/cap-heap.js';
import { noRateLimits, scriptedModel } from './lib/scripted-model.js';

capHeap(import.meta.url);

const rowCount = Number(process.argv[2] ?? 500_000);
const regions = ['North', 'South', 'East', 'West'];
const centsAt = (row: number): number => (row * 7919) % 500_000;

/** As a German Excel saves it, which takes more reading than a clean file. It is built outside the heap. */
function makeFile(): Buffer {
  const line = (row: number): string => {
    const day = new Date(Date.UTC(2024, 0, 1 + (row % 730)))
      .toJSON()
      .slice(0, 10)
      .split('-')
      .reverse()
      .join('.');
    const total = (centsAt(row) / 100).toFixed(2).replace('.', ',');
    return `${100_000 + row};${day};${regions[row % 4]};Customer ${row % 9973};Item ${row % 211};${1 + (row % 9)};${total}\r\n`;
  };
  const pieces = [Buffer.from('Id;Day;Region;Customer;Item;Units;Total\r\n')];
  for (let start = 0; start < rowCount; start += 10_000)
    pieces.push(
      Buffer.from(
        Array.from({ length: Math.min(10_000, rowCount - start) }, (_, at) => line(start + at)).join(''),
      ),
    );
  return Buffer.concat(pieces);
}

async function timed<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const delay = monitorEventLoopDelay();
  delay.enable();
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  const figures = [performance.now() - start, (user + system) / 1000, delay.max / 1e6].map(Math.round);
  console.log(`${name}: ${figures[0]} ms, ${figures[1]} ms of CPU, longest stall ${figures[2]} ms`);
  return result;
}

const model = scriptedModel(() => [
  { type: 'text', delta: 'Seen.' },
  { type: 'stop', reason: 'end_turn' },
]);
const handler = createHandler({ model, attachments: true, identify: byHeader, limits: noRateLimits });
const { ask, op } = talkTo(handler);
const file = makeFile();
console.log(`${rowCount} rows, ${(file.length / 1e6).toFixed(1)} MB. The target for the upload is 5,000 ms.`);

const { id, status } = await timed('Upload', () => upload(handler, 'orders.csv', file));
if (status !== 200) throw new Error(`The upload got HTTP ${status}.`);
await timed('Message', () => ask('Look', { headers: ann, attachments: [id] }));
const queries = [{ set: 'orders', query: { by: { Month: 'month(Day)' }, values: { Sum: 'sum(Total)' } } }];
const { results } = await timed('Query', () => op('query', { queries, time_zone: 'UTC' }, ann));

let cents = 0;
for (let row = 0; row < rowCount; row++) cents += centsAt(row);
for (const [, sum] of results[0].rows) cents -= Math.round(sum * 100);
if (cents) throw new Error(`The sums are off by ${cents} cents.`);
await handler.drain(0);

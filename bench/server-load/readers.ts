import { request } from 'node:http';
import { createHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './clock.js';

export interface Load {
  peak: number;
  failed: number;
  /** Tokens a second, for one answer. */
  rate: number;
  p50: number;
  p95: number;
  p99: number;
}

const startsPerSecond = 100;

async function run(url: string, answers: number): Promise<Load> {
  const delays = createHistogram();
  let [open, peak, failed, readingTime] = [0, 0, 0, 0];

  const readOne = (done: () => void): void => {
    const call = request(url, { method: 'POST', agent: false }, (response) => {
      const began = now();
      let rest = '';
      let whole = false;
      peak = Math.max(peak, ++open);
      response.setEncoding('utf8').on('data', (chunk: string) => {
        const arrived = now();
        const events = (rest + chunk).split('\n\n');
        rest = events.pop()!;
        for (const event of events) {
          const sent = /@([\d.]+)/.exec(event)?.[1];
          if (sent) delays.record(Math.max(1, Math.round((arrived - Number(sent)) * 1000)));
          else whole ||= event.includes('"stop_reason":"tool_use"');
        }
      });
      response.once('close', () => {
        open--;
        failed += Number(!whole);
        readingTime += now() - began;
        done();
      });
    });
    call.end(JSON.stringify({ message: 'Hello' }));
  };

  await Promise.all(
    Array.from({ length: answers }, async (_, index) => {
      await sleep((index * 1000) / startsPerSecond);
      await new Promise<void>(readOne);
    }),
  );
  const at = (percentile: number): number => delays.percentile(percentile) / 1000;
  return { peak, failed, rate: delays.count / (readingTime / 1000), p50: at(50), p95: at(95), p99: at(99) };
}

process.on('message', async ({ url, answers }: { url: string; answers: number }) => {
  process.send!(await run(url, answers));
});

import { connect } from 'node:net';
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

const body = JSON.stringify({ message: 'Hello' });
const buffer = Buffer.alloc(64 * 1024);

async function run(url: string, answers: number, seconds: number): Promise<Load> {
  const { host, hostname, port } = new URL(url);
  const delays = createHistogram();
  let [open, peak, failed, tokens, readingTime] = [0, 0, 0, 0, 0];

  // A bare socket, since an HTTP client would take CPU time from the server.
  const readOne = (done: () => void): void => {
    let began = 0;
    let rest = '';
    let whole = false;
    const callback = (length: number): boolean => {
      const arrived = now();
      if (!began) [began, peak] = [arrived, Math.max(peak, ++open)];
      const events = (rest + buffer.toString('latin1', 0, length)).split('\n\n');
      rest = events.pop()!;
      for (const event of events) {
        whole ||= event.includes('"stop_reason":"tool_use"');
        for (const [, sent] of event.matchAll(/@([\d.]+)/g)) {
          tokens++;
          // Only under full load, so that the quiet start and end do not flatter the figures.
          if (open >= answers * 0.95) delays.record(Math.max(1, Math.round((arrived - Number(sent)) * 1000)));
        }
      }
      return true;
    };
    const socket = connect({ host: hostname, port: Number(port), onread: { buffer, callback } });
    socket.write(
      `POST / HTTP/1.1\r\nHost: ${host}\r\nConnection: close\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
    );
    socket.once('close', () => {
      open--;
      failed += Number(!whole);
      readingTime += now() - began;
      done();
    });
  };

  await Promise.all(
    Array.from({ length: answers }, async (_, index) => {
      // They start over the first half of an answer's length.
      await sleep((index / answers) * seconds * 500);
      await new Promise<void>(readOne);
    }),
  );
  const at = (percentile: number): number => (delays.count ? delays.percentile(percentile) / 1000 : NaN);
  return { peak, failed, rate: tokens / (readingTime / 1000), p50: at(50), p95: at(95), p99: at(99) };
}

process.on(
  'message',
  async ({ url, answers, seconds }: { url: string; answers: number; seconds: number }) => {
    process.send!(await run(url, answers, seconds));
  },
);

// One server process holds 500 answers at once on SQLite, each at 50 tokens a second, for several rounds.
// The stand-in and the readers run in processes of their own. Each token carries the time it was sent.
import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import type { Load } from './server-load/readers.js';
import type { Usage } from './server-load/server.js';

const { values } = parseArgs({
  options: {
    answers: { type: 'string', default: '500' },
    seconds: { type: 'string', default: '30' },
    rounds: { type: 'string', default: '3' },
    bare: { type: 'boolean' },
  },
});
const [answers, seconds, rounds] = [values.answers, values.seconds, values.rounds].map(Number) as [
  number,
  number,
  number,
];
const children: ChildProcess[] = [];

/** Starts a process. The function that it returns sends it a message and resolves to the reply. */
function start(name: string): <Reply>(message: object) => Promise<Reply> {
  const child = fork(new URL(`./server-load/${name}.ts`, import.meta.url), {
    execArgv: [...process.execArgv, '--expose-gc'],
    // JSON would turn NaN into null.
    serialization: 'advanced',
  });
  children.push(child);
  child.once('exit', (status) => status && process.exit(status));
  return async (message) => (child.send(message), (await once(child, 'message'))[0]);
}
process.once('exit', () => children.forEach((child) => child.kill()));

const [standIn, server, readers] = [start('stand-in'), start('server'), start('readers')];
const upstream = await standIn<string>({ seconds });
const url = await server<string>({ upstream, bare: values.bare });
const fixed = (value: number): number => Number(value.toFixed(1));

const rows = [];
for (let round = 1; round <= rounds; round++) {
  await server({});
  const load = await readers<Load>({ url, answers, seconds });
  const usage = await server<Usage>({});
  rows.push({
    'at once': load.peak,
    failed: load.failed,
    'tokens/s each': fixed(load.rate),
    'p50 ms': fixed(load.p50),
    'p95 ms': fixed(load.p95),
    'p99 ms': fixed(load.p99),
    'CPU µs/token': fixed((usage.cpu * 1e6) / (answers * seconds * 50)),
    'peak RSS MB': fixed(usage.peakRss),
    'RSS after MB': fixed(usage.rss),
    'heap after MB': fixed(usage.heap),
    'open after': usage.handles,
  });
}
console.table(rows);
console.log('Times run from the stand-in to the reader, so they are an upper bound on what the server adds.');
console.log('They are NaN if the full load was never reached.');
console.log('Targets: none fails, RSS under 400 MB, no growth from round to round.');
process.exit(rows.some(({ failed }) => failed) ? 1 : 0);

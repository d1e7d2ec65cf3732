// Each feature through the handler on each store, the CLI and MCP, at a usual size and at ten times that.
import { execFileSync, execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { openStore } from '../src/cli/serve/open-store.js';
import { uploadHeader } from '../src/model/files.js';
import {
  createHandler,
  dataResult,
  withSources,
  type Handler,
  type HandlerOptions,
} from '../src/server/index.js';
import { databases } from '../test/support/databases.js';
import { connect } from '../test/support/mcp.js';
import { median } from './lib/measure.js';
import { callOf, noRateLimits, scriptedModel } from './lib/scripted-model.js';

/** Takes a scale, and gives the work to be timed. */
type Case = (scale: number) => Promise<() => unknown> | (() => unknown);

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const salesOf = (count: number): object[] =>
  times(count, (at) => ({
    day: `2026-0${1 + (at % 9)}-1${at % 7}`,
    depot: `Depot ${(at * 31) % 23}`,
    total: (at * 7919) % 1013,
  }));
const cardsOf = (count: number): object => ({
  blocks: times(count, (at) => ({
    type: 'card',
    title: `Route ${at}`,
    body: `It leaves **depot ${at}** at nine. `.repeat(4),
  })),
});
const liveOver = (set: string): object => ({
  blocks: [
    {
      type: 'let',
      values: {
        depots: `group(${set}, s => s.depot).map(g => ({Depot: g.key, Total: sum(g.rows, s => s.total)}))`,
      },
    },
    { type: 'chart', chart_type: 'bar', data_ref: 'depots' },
    { type: 'table', data_ref: set },
  ],
});

const rows: object[] = [];

async function measure(through: string, cases: Record<string, Case>): Promise<void> {
  for (const [name, prepare] of Object.entries(cases)) {
    const time = async (scale: number): Promise<number> => {
      const work = await prepare(scale);
      const samples: number[] = [];
      for (let run = 0; run < 7; run++) {
        const start = performance.now();
        await work();
        samples.push(performance.now() - start);
      }
      return median(samples);
    };
    await time(1);
    const [usual, large] = [await time(1), await time(10)];
    rows.push({
      through,
      case: name,
      ms: +usual.toFixed(1),
      'ten times': +large.toFixed(1),
      ratio: +(large / usual).toFixed(1),
    });
  }
}

async function post(handler: Handler, body: object | string, headers = {}): Promise<string> {
  const init = { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) };
  const text = await (await handler(new Request('http://app.test/', init))).text();
  if (text.includes('"type":"error"')) throw new Error(text.slice(-300));
  return text;
}

for (const [kind, start] of Object.entries(databases)) {
  const database = await start();
  const { store, close } = await openStore(database.address);
  const open = (answer: object, options: HandlerOptions = {}, id = crypto.randomUUID()): Handler => {
    const model = scriptedModel((hasResult) =>
      options.tools && !hasResult ? callOf('find', {}) : callOf('generateUI', answer),
    );
    return createHandler({ model, store, limits: noRateLimits, identify: () => ({ id }), ...options });
  };
  const asking = (handler: Handler) => () => post(handler, { message: 'Hi' });
  const finding = (result: unknown): HandlerOptions => ({
    tools: { find: { description: 'Finds.', run: () => result } },
  });

  await measure(`handler, ${kind}`, {
    '10 blocks': (scale) => asking(open(cardsOf(10 * scale))),
    "a live answer on the app's 5,000 rows": (scale) =>
      asking(open(liveOver('sales'), { data: { sales: salesOf(5000 * scale) as never } })),
    "a live answer on a tool's 5,000 rows": (scale) =>
      asking(open(liveOver('find_1'), finding(dataResult(salesOf(5000 * scale) as never)))),
    '5 sources': (scale) =>
      asking(
        open(
          cardsOf(1),
          finding(
            withSources(
              'Found.',
              times(5 * scale, (at) => ({ title: `Page ${at}`, url: `https://help.test/${at}` })),
            ),
          ),
        ),
      ),
    'a file of 400 kB': (scale) => {
      const [handler, file] = [
        open(cardsOf(1), { attachments: true }),
        'depot,total\n'.repeat(33_000 * scale),
      ];
      return async () => {
        const { id } = JSON.parse(await post(handler, file, { [uploadHeader]: 'name=a.csv' })) as {
          id: string;
        };
        await post(handler, { message: 'Hi', attachments: [id] });
      };
    },
    'a message and the list, with 99 conversations': async (scale) => {
      const handler = open(cardsOf(1));
      for (let count = 0; count < 99 * scale; count++) await asking(handler)();
      return () => asking(handler)().then(() => post(handler, { op: 'list_conversations' }));
    },
  });
  await close();
  await database.close();
}

execSync('npm run -s build');
const folder = mkdtempSync(join(tmpdir(), 'genui-'));
const cli = 'dist/src/cli/main.js';
const configOf = (scale: number): string[] => {
  const path = join(folder, `${scale}.json`);
  writeFileSync(path, JSON.stringify({ data: { sales: salesOf(5000 * scale) } }));
  return ['--config', path];
};
const running = (args: string[], answer?: object) => () =>
  execFileSync(process.execPath, [cli, ...args], { input: JSON.stringify(answer) });
await measure('CLI', {
  'check, 100 blocks': (scale) => running(['check'], cardsOf(100 * scale)),
  'check, a live answer on 5,000 rows': (scale) => running(['check', ...configOf(scale)], liveOver('sales')),
  'schema, with 5,000 rows': (scale) => running(['schema', ...configOf(scale)]),
});

for (const ui of [true, false]) {
  const clients: { close(): Promise<void> }[] = [];
  const calling = async (scale: number, answer: object): Promise<() => unknown> => {
    const client = await connect(
      new StdioClientTransport({ command: process.execPath, args: [cli, 'mcp', ...configOf(scale)] }),
      { ui },
    );
    clients.push(client);
    return () => client.callTool({ name: 'generateUI', arguments: { ...answer } });
  };
  await measure(ui ? 'MCP, for a view' : 'MCP, as text', {
    '10 blocks': (scale) => calling(1, cardsOf(10 * scale)),
    'a live answer on 5,000 rows': (scale) => calling(scale, liveOver('sales')),
  });
  await Promise.all(clients.map((client) => client.close()));
}
rmSync(folder, { recursive: true });
console.table(rows);
console.log('The median of seven, wall time. Target: a ratio of 12 at most.');

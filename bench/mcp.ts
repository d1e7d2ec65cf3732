// Times the MCP path: the built `genui mcp` over stdio, and its view in Chromium under the SDK's AppBridge.
import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { parsePartialJson } from 'ai';
import { launchChromium } from '../scripts/chromium.js';
import { startHost } from '../test/support/mcp-host.js';
import { connect } from '../test/support/mcp.js';
import { costOf, median } from './lib/measure.js';

const runs = 7;
const rowCount = 50_000;
const card = (n: number): object => ({ type: 'product_card', title: `Desk ${n}`, price: `$1,2${n}.00` });
const answers = {
  '3 cards': { blocks: [{ type: 'text_block', text: 'Three **desks**:' }, ...[10, 11, 12].map(card)] },
  '50 cards and 100 rows': {
    blocks: [
      ...Array.from({ length: 50 }, (_, n) => card(n + 10)),
      {
        type: 'table',
        headers: ['Order', 'Total'],
        rows: Array.from({ length: 100 }, (_, n) => [`A${n}`, n]),
      },
    ],
  },
  [`a sum and a table of ${rowCount} rows`]: {
    blocks: [
      { type: 'stats', items: [{ label: 'Total', value: { expr: 'sum(sales, s => s.total)' } }] },
      { type: 'table', data_ref: 'sales' },
    ],
  },
};

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianOf(sample: () => Promise<number>): Promise<string> {
  const samples = [];
  for (let run = 0; run < runs; run++) samples.push(await sample());
  return `${median(samples).toFixed(1)} ms`;
}

execSync('npm run -s build');
const folder = mkdtempSync(join(tmpdir(), 'genui-'));
const config = join(folder, 'config.json');
const sales = Array.from({ length: rowCount }, (_, n) => ({
  order: `A${n}`,
  region: `R${n % 9}`,
  total: n % 997,
}));
writeFileSync(config, JSON.stringify({ data: { sales } }));
const server = (...flags: string[]): StdioClientTransport =>
  new StdioClientTransport({ command: process.execPath, args: ['dist/src/cli/main.js', 'mcp', ...flags] });

const startUp = async (): Promise<number> => {
  let client;
  const time = await timed(async () => (client = await connect(server())).listTools());
  await client!.close();
  return time;
};
console.log(`From spawn to the list of tools: ${await medianOf(startUp)}`);

const [client, textClient] = await Promise.all(
  [true, false].map((ui) => connect(server('--config', config), { ui })),
);
const browser = await launchChromium();
const host = await startHost(browser, client);
console.log(`The view: ${host.document.length} characters, ${gzipSync(host.document).length} bytes gzipped`);
const boot = async (): Promise<number> => {
  const { page, view } = await host.open();
  const time = await view.evaluate<number>(
    'performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd',
  );
  await page.close();
  return time;
};
console.log(`From the frame's request until its script has run: ${await medianOf(boot)}`);

const table: Record<string, object> = {};
for (const [name, input] of Object.entries(answers)) {
  const params = { name: 'generateUI', arguments: input };
  const result = await client!.callTool(params);
  const text = JSON.stringify(input);
  const partials: unknown[] = [];
  for (let end = 16; end < text.length; end += 16)
    partials.push((await parsePartialJson(text.slice(0, end))).value);
  const draw = async (): Promise<number> => {
    const { page, view } = await host.open();
    await page.evaluate(
      (json) => void Object.assign(window, JSON.parse(json)),
      JSON.stringify({ partials, input, result }),
    );
    const { cpu } = await costOf(view, async () => {
      await page.evaluate(`(async () => {
        for (const partial of partials) {
          bridge.sendToolInputPartial({ arguments: partial });
          await new Promise((resolve) => setTimeout(resolve, 10));
        }
        bridge.sendToolInput({ arguments: input });
        bridge.sendToolResult(result);
      })()`);
      await view.waitForFunction('document.querySelector("genui-stream").life?.committed');
    });
    await page.close();
    return cpu;
  };
  table[name] = {
    'call, for a view': await medianOf(() => timed(() => client!.callTool(params))),
    'call, as text': await medianOf(() => timed(() => textClient!.callTool(params))),
    partials: partials.length,
    "the view's CPU": await medianOf(draw),
  };
}
console.table(table);

await Promise.all([browser.close(), client!.close(), textClient!.close(), host.close()]);
rmSync(folder, { recursive: true });

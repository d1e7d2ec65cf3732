import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { bedrock } from '../../src/providers/bedrock/index.js';
import { createHandler, sqliteStore, toNodeListener } from '../../src/server/index.js';
import { standInClient } from '../../src/providers/bedrock/stand-in/client.js';
import { databases } from '../../test/support/databases.js';
import { bareRelay } from './bare-relay.js';

export interface Usage {
  /** Seconds since the last report. */
  cpu: number;
  peakRss: number;
  rss: number;
  heap: number;
  handles: number;
}

const megabyte = 1024 * 1024;
const database = await databases.sqlite();
process.once('SIGTERM', () => void database.close().then(() => process.exit()));
let cpuBefore = process.cpuUsage();

async function listen(upstream: string, bare?: boolean): Promise<string> {
  const handler = createHandler({
    model: bedrock({ model: 'us.anthropic.claude-sonnet-5', client: await standInClient(upstream) }),
    store: sqliteStore(database.address),
    // All readers come from one address.
    limits: { messagesPerMinute: Infinity, totalMessagesPerMinute: Infinity },
  });
  const server = createServer(bare ? bareRelay(upstream) : toNodeListener(handler));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function usage(): Promise<Usage> {
  const { user, system } = process.cpuUsage(cpuBefore);
  await sleep(1000);
  gc!();
  cpuBefore = process.cpuUsage();
  return {
    cpu: (user + system) / 1e6,
    peakRss: process.resourceUsage().maxRSS / 1024,
    rss: process.memoryUsage.rss() / megabyte,
    heap: process.memoryUsage().heapUsed / megabyte,
    handles: process.getActiveResourcesInfo().length,
  };
}

process.on('message', async ({ upstream, bare }: { upstream?: string; bare?: boolean }) => {
  process.send!(upstream ? await listen(upstream, bare) : await usage());
});

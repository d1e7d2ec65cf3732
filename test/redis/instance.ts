// One server process. It sends its parent its port. A GET tells how often the action has run here.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'redis';
import { createHandler, redisStore, toNodeListener } from '../../src/server/index.js';
import { refundDesk } from '../support/actions.js';

const client = createClient({ url: process.argv[2], socket: { reconnectStrategy: 50 } });
await client.on('error', () => {}).connect();

const { refund, runs } = refundDesk({
  async run(params) {
    runs.push(params);
    await sleep(200);
    return `Refunded by process ${process.pid}`;
  },
});
const handler = createHandler({
  actions: { refund },
  identify: () => ({ id: 'ann' }),
  store: redisStore(client, { timeout: 3000 }),
  // With no rate to count, the first thing to need Redis is the action's own guard.
  limits: { requestsPerMinute: Infinity },
  onError: () => {},
});
const server = createServer(
  toNodeListener(async (request) =>
    request.method === 'GET' ? Response.json({ runs: runs.length, ready: client.isReady }) : handler(request),
  ),
);
server.listen(0, '127.0.0.1', () => process.send((server.address() as any).port));
process.on('disconnect', () => process.exit());

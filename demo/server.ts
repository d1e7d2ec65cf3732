import type { AddressInfo } from 'node:net';
import { html } from 'hono/html';
import { createServer, mergeConfig, type Plugin } from 'vite';
import { demoOptions, type Demo } from '../src/cli/shop/index.js';
import { chooseModel } from '../src/cli/serve/choose-model.js';
import { openStore } from '../src/cli/serve/open-store.js';
import { drainOnSignal } from '../src/cli/serve/shutdown.js';
import { createHandler, toNodeListener, type Handler } from '../src/server/index.js';
import config from './vite.config.js';

const host = '127.0.0.1';
const modelId = process.env.GENUI_MODEL?.trim();
const baseUrl = process.env.GENUI_BASE_URL?.trim();

function readPort(): number {
  const port = process.env.PORT?.trim() || '5173';
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error('PORT must be a number from 0 to 65535.');
  return Number(port);
}

/** Adds the endpoint and the shop's images to Vite, and tells the page what it is talking to. */
function backEnd({ assets, starters }: Demo, handler: Handler): Plugin {
  const fills: Record<string, string> = {
    starters: JSON.stringify(starters),
    source: modelId
      ? `Answers come from ${modelId}${baseUrl ? '' : ' on Amazon Bedrock'}.`
      : 'These answers are scripted: no model is called. They still pass through the AWS SDK and the real handler.',
  };
  return {
    name: 'demo-back-end',
    configureServer({ middlewares }) {
      middlewares.use('/api/genui', toNodeListener(handler));
      for (const [path, { type, body }] of Object.entries(assets))
        middlewares.use(path, (_, response) => response.setHeader('content-type', type).end(body));
    },
    transformIndexHtml: (page) =>
      page.replace(/\{\{(starters|source)\}\}/g, (_, name: string) => String(html`${fills[name]}`)),
  };
}

async function start(): Promise<void> {
  // The SDK's advice on Node versions is of no use to someone who is not calling AWS.
  if (!modelId) process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const port = readPort();
  const model = await chooseModel({ model: modelId, baseUrl });
  const demo = await demoOptions();
  const { store, place, close } = await openStore(process.env.GENUI_STORE?.trim() || undefined);
  await demo.keepIn(store);
  // Scripted answers cost nothing, so nobody need wait between them.
  const limits = modelId ? {} : { messagesPerMinute: 600 };
  const handler = createHandler({
    ...demo.options,
    ...(model && { model }),
    store,
    limits,
    hosts: [host, 'localhost'],
  });
  const vite = await createServer(
    mergeConfig(config, {
      configFile: false,
      plugins: [backEnd(demo, handler)],
      // A reload on each edit would cut an answer short. Reload by hand to see a change.
      server: {
        host,
        port,
        strictPort: !!process.env.PORT,
        cors: false,
        hmr: false,
        fs: { deny: ['.env*', '**/.git/**', '**/.genui/**'] },
      },
    }),
  );
  await vite.listen();
  drainOnSignal(async () => {
    await handler.drain();
    await Promise.all([vite.close(), demo.close(), close()]);
  });
  const url = `http://${host}:${(vite.httpServer!.address() as AddressInfo).port}/`;
  console.log(`Demo at ${url} (${modelId || 'scripted answers'})\nConversations are kept in ${place}`);
}

await start().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});

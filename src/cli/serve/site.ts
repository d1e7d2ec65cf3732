import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import type { Handler, Store } from '../../server/index.js';
import { chatPage, endpointPath, pagePolicy, pageStyle, stylePath, type PageOptions } from './chat-page.js';

/** Further files, by their path. */
export type Assets = Readonly<Record<string, { type: string; body: string | Uint8Array }>>;

// Compiled, this file is already inside dist/.
const dist = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../../dist' : '../../..', import.meta.url),
);

const noStore = { 'cache-control': 'no-store' };

/** All that `genui serve` answers. */
export function createSite(handler: Handler, store: Store, page: PageOptions, assets: Assets = {}): Hono {
  const site = new Hono();
  site.all(endpointPath, ({ req }) => handler(req.raw));
  // A write, since a store that is full or has become a replica can still be read.
  site.get('/health', (context) =>
    store.set('health', '1', 60_000).then(
      () => context.text('OK', 200, noStore),
      () => context.text('The store is down.', 503, noStore),
    ),
  );
  site.use(async (context, next) => {
    context.header('content-security-policy', pagePolicy);
    context.header('x-content-type-options', 'nosniff');
    context.header('cache-control', 'no-cache');
    await next();
  });
  site.get('/', (context) => context.html(chatPage(page)));
  site.get(stylePath, (context) => context.body(pageStyle, 200, { 'content-type': 'text/css' }));
  site.get('/favicon.ico', (context) => context.body(null, 204));
  site.get(
    '/cdn/*',
    (context, next) => {
      context.header('access-control-allow-origin', '*');
      return next();
    },
    serveStatic({ root: `${dist}/cdn`, rewriteRequestPath: (path) => path.slice('/cdn'.length) }),
  );
  for (const [path, { type, body }] of Object.entries(assets))
    site.get(path, (context) => context.body(body as string, 200, { 'content-type': type }));
  return site;
}

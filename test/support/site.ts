import { once } from 'node:events';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getMimeType } from 'hono/utils/mime';
import { build } from 'vite';
import { toNodeListener } from '../../src/server/http/node-listener.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const builds = new Map();

/** The CDN files by name, built from the source in memory, once a process. The mode `all` gives genui.all.js. */
export function cdnFiles(mode = 'production'): Promise<Record<string, string>> {
  const run = async () => {
    const [{ output }] = (await build({ root, mode, build: { write: false } })) as any;
    return Object.fromEntries(output.map(({ fileName, code }) => [fileName, code]));
  };
  if (!builds.has(mode)) builds.set(mode, run());
  return builds.get(mode);
}

/** A whole page that loads the CDN module. */
export const pageWith = (body, script = '<script type="module" src="/cdn/genui.js"></script>') =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="/favicon.ico">${script}<body>${body}`;

/**
 * Serves on loopback: `body` in a page at `/`, the CDN module under `/cdn/`, `handler` at `/api/genui`, and
 * `files` by path. A file is text, bytes, or a function from a request to a response.
 */
export async function startSite({ body = '', handler = undefined, files = {}, headers = {} }: any = {}) {
  const cdn = Object.entries(await cdnFiles()).map(([name, code]) => [`/cdn/${name}`, code]);
  const routes = {
    '/': pageWith(body),
    '/favicon.ico': '',
    '/api/genui': handler,
    ...Object.fromEntries(cdn),
    ...files,
  };
  const server = createServer(
    toNodeListener((request) => {
      const { pathname } = new URL(request.url);
      const route = routes[pathname];
      if (typeof route === 'function') return route(request);
      if (route === undefined) return new Response(null, { status: 404 });
      const type = extname(pathname) ? getMimeType(pathname) : 'text/html; charset=utf-8';
      return new Response(route, { headers: { 'content-type': type ?? 'text/plain', ...headers } });
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as any).port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

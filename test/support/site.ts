import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { toNodeListener } from '../../src/server/http/node-listener.js';

const cdn = new URL('../../dist/cdn/', import.meta.url);
const read = (name) => readFileSync(new URL(name, cdn), 'utf8');

/** The CDN module's files by name, as `npm run bundle` last wrote them. */
export const cdnFiles = (): Record<string, string> =>
  Object.fromEntries(
    ['genui.js', ...readdirSync(new URL('chunks', cdn)).map((name) => `chunks/${name}`)].map((name) => [
      name,
      read(name),
    ]),
  );

export const singleFile = (): string => read('genui.all.js');

/** A whole page that loads the CDN module. */
export const pageWith = (body, script = '<script type="module" src="/cdn/genui.js"></script>') =>
  `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="/favicon.ico">${script}<body>${body}`;

/**
 * Serves on loopback: `body` in a page at `/`, the CDN module under `/cdn/`, `handler` at `/api/genui`, and
 * `files` by path. A file is text, bytes, or a function from a request to a response.
 */
export async function startSite({ body = '', handler = undefined, files = {}, headers = {} }: any = {}) {
  const scripts = Object.entries(cdnFiles()).map(([name, code]) => [`/cdn/${name}`, code]);
  const routes = {
    '/': pageWith(body),
    '/favicon.ico': '',
    '/api/genui': handler,
    ...Object.fromEntries(scripts),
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

import type { Connection } from './context.js';

/** Fetches `url` with the page's own headers and credentials. With `body`, it is a JSON POST. */
export async function request(
  url: string,
  { headers, credentials, send = fetch }: Connection,
  body?: object,
  init?: RequestInit,
): Promise<Response> {
  const all = new Headers(typeof headers === 'function' ? await headers() : headers);
  new Headers(init?.headers).forEach((value, name) => all.set(name, value));
  if (body) all.set('content-type', 'application/json');
  return send(url, {
    ...init,
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
    headers: all,
    credentials,
  });
}

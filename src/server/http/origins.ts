function exactOrigin(address: string): string {
  const { origin } = URL.canParse(address) ? new URL(address) : { origin: 'null' };
  if (origin === 'null' || origin.includes('*'))
    throw new TypeError(`"${address}" is not an origin. List each one in full, as https://app.example.com.`);
  return origin;
}

/** Decides which pages may call the endpoint. */
export class OriginPolicy {
  readonly #origins: Set<string>;
  readonly #hosts: Set<string> | undefined;

  constructor(origins: readonly string[] = [], hosts?: readonly string[]) {
    this.#origins = new Set(origins.map(exactOrigin));
    this.#hosts = hosts && new Set(hosts.map((host) => new URL(`http://${host}`).hostname));
  }

  /** Why the request is refused, for the operator. Nothing if it is allowed. */
  objection({ url, headers }: Request): string | undefined {
    const { host, hostname } = new URL(url);
    if (this.#hosts?.has(hostname) === false)
      return `A request for the host ${hostname} was refused. If that name is yours, add it to "hosts".`;

    const origin = headers.get('origin');
    if (origin && this.#origins.has(origin)) return undefined;
    // The browser's own verdict holds behind a proxy that rewrites Host. Plain HTTP pages do not send it.
    const site = headers.get('sec-fetch-site');
    const sameOrigin = site
      ? site === 'same-origin' || site === 'none'
      : !origin || (URL.canParse(origin) && new URL(origin).host === host);
    if (sameOrigin) return undefined;
    return `A request from ${origin ?? 'another site'} was refused. If that page is yours, add it to "origins".`;
  }

  /** Lets a listed origin read `response`, with cookies and with any headers that it asked to send. */
  share({ method, headers: asked }: Request, response: Response): Response {
    const origin = asked.get('origin');
    if (!this.#origins.size) return response;
    const { headers } = response;
    headers.append('vary', 'Origin');
    if (!origin || !this.#origins.has(origin)) return response;
    headers.set('access-control-allow-origin', origin);
    headers.set('access-control-allow-credentials', 'true');
    headers.set('access-control-expose-headers', 'retry-after');
    if (method === 'OPTIONS') {
      headers.set('access-control-allow-methods', 'POST');
      headers.set('access-control-allow-headers', asked.get('access-control-request-headers') ?? '');
      headers.set('access-control-max-age', '600');
      headers.append('vary', 'Access-Control-Request-Headers');
    }
    return response;
  }
}

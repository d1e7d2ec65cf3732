import { metadataPath } from '../../mcp/sign-in.js';
import { OriginPolicy } from '../../server/http/origins.js';
import type { HandlerOptions } from '../../server/options.js';
import { listen } from '../serve/listen.js';

const path = '/mcp';

/** Streamable HTTP on loopback, closed to other sites' pages and to other host names. */
export async function serveHttp(
  serve: (request: Request) => Promise<Response>,
  port: number,
  { origins, hosts = [], identify }: HandlerOptions,
): Promise<void> {
  const policy = new OriginPolicy(origins, ['localhost', '127.0.0.1', ...hosts]);
  const respond = async (request: Request): Promise<Response> => {
    const objection = policy.objection(request);
    if (objection) return new Response(objection, { status: 403 });
    if (![path, metadataPath + path].includes(new URL(request.url).pathname))
      return new Response(`MCP is served at ${path}.`, { status: 404 });
    return request.method === 'OPTIONS' ? new Response(null, { status: 204 }) : serve(request);
  };
  const { url } = await listen('127.0.0.1', port, async (request) => {
    const response = policy.share(request, await respond(request));
    response.headers.append('access-control-expose-headers', 'mcp-session-id, www-authenticate');
    return response;
  });
  console.log(`MCP at ${url}${path}`);
  if (hosts.length && !identify)
    console.warn('Anyone who can reach this address can use its tools and data. Set "identify" in --config.');
}

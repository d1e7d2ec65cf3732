import {
  CLIENT_CAPABILITIES_META_KEY,
  isInitializeRequest,
  readRequestBody,
  type ClientCapabilities,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { parseJson } from '../parse/json.js';

export const viewExtension = 'io.modelcontextprotocol/ui';
export const viewType = 'text/html;profile=mcp-app';

/** Whether a host draws MCP Apps. A server that keeps no sessions cannot tell that of a host of 2025. */
export type Support = 'view' | 'text' | 'unknown';

const sessionHeader = 'mcp-session-id';

function declared({ extensions }: ClientCapabilities): Support {
  const { mimeTypes } = Object(extensions?.[viewExtension]) as { mimeTypes?: unknown };
  return Array.isArray(mimeTypes) && mimeTypes.includes(viewType) ? 'view' : 'text';
}

export function supportOf({ server }: McpServer, { mcpReq, http }: ServerContext): Support {
  const sent = (mcpReq.envelope as Record<string, ClientCapabilities> | undefined)?.[
    CLIENT_CAPABILITIES_META_KEY
  ];
  const capabilities = sent ?? server.getClientCapabilities();
  if (capabilities) return declared(capabilities);
  const [, remembered = 'unknown'] =
    /^genui-(view|text)-/.exec(http?.req?.headers.get(sessionHeader) ?? '') ?? [];
  return remembered as Support;
}

/**
 * Wraps the `fetch` of the SDK's `createMcpHandler`. A host of 2025 says only once what it can draw, so that is put
 * in a session id, which it sends back with each request. The server keeps nothing.
 */
export function rememberHosts<Rest extends unknown[]>(
  serve: (request: Request, ...rest: Rest) => Promise<Response>,
): (request: Request, ...rest: Rest) => Promise<Response> {
  return async (request, ...rest) => {
    const mayOpen =
      request.method === 'POST' && !request.headers.has(sessionHeader) && !request.headers.has('mcp-method');
    const body = mayOpen && !request.bodyUsed ? await readRequestBody(request.clone(), 64_000) : undefined;
    const message = body && !body.tooLarge ? parseJson(body.text) : Object(rest[0]).parsedBody;
    const response = await serve(request, ...rest);
    if (isInitializeRequest(message) && !response.headers.has(sessionHeader))
      response.headers.set(
        sessionHeader,
        `genui-${declared(message.params.capabilities)}-${crypto.randomUUID()}`,
      );
    return response;
  };
}

import type { IncomingMessage, ServerResponse } from 'node:http';
import { peerAddresses } from './rate-limit.js';

export type NodeListener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** What Express and its body parsers add. */
type Incoming = IncomingMessage & { ip?: string; body?: unknown; rawBody?: Buffer };

/** A body parser has already drained the request. The adapter reads `rawBody` in its place. */
function restoreBody(incoming: Incoming): void {
  const { body, readableEnded } = incoming;
  if (!readableEnded || body === undefined || Buffer.isBuffer(incoming.rawBody)) return;
  incoming.rawBody = Buffer.isBuffer(body)
    ? body
    : Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
}

/** Mounts a handler in `http.createServer()` or on an Express route, before or after `express.json()`. */
export function toNodeListener(handler: (request: Request) => Response | Promise<Response>): NodeListener {
  // Loaded only here, so that the rest of this entry needs nothing from Node.
  const listener = import('@hono/node-server').then(({ getRequestListener }) =>
    getRequestListener(
      (request, { incoming }) => {
        // Express's `ip` follows its "trust proxy" setting.
        peerAddresses.set(request, (incoming as Incoming).ip ?? incoming.socket.remoteAddress ?? '');
        return handler(request);
      },
      { overrideGlobalObjects: false },
    ),
  );
  return async (request, response) => {
    restoreBody(request);
    await (
      await listener
    )(request, response);
  };
}

import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { toNodeListener } from '../../server/http/node-listener.js';

export const inUrl = (host: string): string => (isIPv6(host) ? `[${host}]` : host);

export async function listen(
  host: string,
  port: number,
  handler: (request: Request) => Response | Promise<Response>,
): Promise<{ server: Server; url: string }> {
  const server = createServer(toNodeListener(handler));
  await once(server.listen(port, host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'EADDRINUSE'
      ? new Error(`Port ${port} is in use. Pick another with --port.`)
      : cause;
  });
  return { server, url: `http://${inUrl(host)}:${(server.address() as AddressInfo).port}` };
}

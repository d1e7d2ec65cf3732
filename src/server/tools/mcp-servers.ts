import type { Client, Tool as McpTool } from '@modelcontextprotocol/client';
import { LRUCache } from 'lru-cache';
import { isObject } from '../../parse/json.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { forRequest, type PerRequest, type Settings } from '../http/settings.js';
import { inTime } from '../http/time-limit.js';
import { toTool, type McpToolOptions } from './mcp-tool.js';
import type { Tool } from './tools.js';

/** A program to start, or the address of a server that speaks Streamable HTTP. */
export type McpServerOptions<User extends Identity = Identity> = McpToolOptions<User> &
  (
    | { command: string; args?: string[]; env?: Record<string, string>; cwd?: string }
    | { url: string; headers?: PerRequest<Record<string, string>, User> }
  );

/** In milliseconds: how long a message waits for a server's tools, and how long one that failed is left alone. */
const [longestWait, restAfterFailure] = [10_000, 10_000];
/** A server gets a connection for each set of headers, and so for each user. */
const maxConnections = 500;

async function connect<User extends Identity>(
  server: McpServerOptions<User>,
  headers: Record<string, string>,
): Promise<Client> {
  const { Client, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client');
  // Probing a program's protocol version would start it twice.
  const versionNegotiation = { mode: 'url' in server ? 'auto' : 'legacy' } as const;
  const client = new Client({ name: 'genui-elements', version: '1' }, { versionNegotiation });
  await client.connect(
    'url' in server
      ? new StreamableHTTPClientTransport(new URL(server.url), { requestInit: { headers } })
      : new (await import('@modelcontextprotocol/client/stdio')).StdioClientTransport(server),
  );
  return client;
}

const disconnect = (connection: Promise<Client>): Promise<void> =>
  connection.then((client) => client.close()).catch(() => {});

/** The tools of the app's MCP servers. Each is connected to at the first message. */
export class McpServers<User extends Identity> {
  readonly #connections = new LRUCache<string, Promise<Client>>({
    max: maxConnections,
    dispose: (connection) => void disconnect(connection),
  });
  readonly #failed = new LRUCache<string, true>({ max: maxConnections, ttl: restAfterFailure });

  constructor(
    private readonly servers: Readonly<Record<string, McpServerOptions<User>>>,
    private readonly settings: Settings,
  ) {
    for (const [name, server] of Object.entries(servers)) {
      const { command, url, type } = (isObject(server) ? server : {}) as Record<string, unknown>;
      if (typeof command !== 'string' && !/^https?:\/\//.test(`${url}`))
        throw new TypeError(
          `The MCP server "${name}" needs a command, or a url that starts with http:// or https://.`,
        );
      if (type === 'sse')
        throw new TypeError(`The MCP server "${name}" must speak Streamable HTTP, not SSE.`);
    }
  }

  /** Never rejects: a server that is down costs only its own tools. */
  async tools(context: OperationContext<User>): Promise<Record<string, Tool<User>>> {
    const lists = Object.entries(this.servers).map(([name, server]) =>
      this.#toolsOf(name, server, context).catch((cause: unknown) => {
        this.settings.onError(new Error(`The MCP server "${name}" gave no tools.`, { cause }));
        return [];
      }),
    );
    return Object.fromEntries((await Promise.all(lists)).flat());
  }

  async close(): Promise<void> {
    const closing = [...this.#connections.values()].map(disconnect);
    this.#connections.clear();
    await Promise.all(closing);
  }

  async #toolsOf(
    name: string,
    server: McpServerOptions<User>,
    context: OperationContext<User>,
  ): Promise<[string, Tool<User>][]> {
    const { limits } = this.settings;
    const headers =
      ('url' in server && (await inTime('headers()', forRequest(server.headers, context), limits))) || {};
    const key = JSON.stringify([name, headers]);
    if (this.#failed.has(key)) return [];
    try {
      const listing = this.#list(key, () => connect(server, headers));
      const { client, tools } = await inTime('It', listing, {
        ...limits,
        stallTimeout: Math.min(limits.stallTimeout, longestWait),
      });
      return await Promise.all(tools.map((tool) => toTool(name, tool, client, server)));
    } catch (error) {
      this.#failed.set(key, true);
      throw error;
    }
  }

  /** Listing also proves the connection, so one that has broken is replaced before any tool is called on it. */
  async #list(key: string, open: () => Promise<Client>): Promise<{ client: Client; tools: McpTool[] }> {
    const earlier = this.#connections.get(key);
    const connection = earlier ?? open();
    this.#connections.set(key, connection);
    try {
      const client = await connection;
      return { client, tools: (await client.listTools(undefined, { cacheMode: 'refresh' })).tools };
    } catch (error) {
      if (this.#connections.peek(key) === connection) this.#connections.delete(key);
      if (earlier) return this.#list(key, open);
      throw error;
    }
  }
}

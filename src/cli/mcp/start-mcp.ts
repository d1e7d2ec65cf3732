import { Console } from 'node:console';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createMcpApp, rememberHosts } from '../../mcp/index.js';
import { loadConfig } from '../config.js';
import { openStore } from '../serve/open-store.js';
import { drainOnSignal } from '../serve/shutdown.js';
import { serveHttp } from './serve-http.js';

export interface McpFlags {
  config?: string;
  port?: number;
  store?: string;
  linkHost?: string[];
  imageHost?: string[];
  script?: string;
  authServer?: string;
}

const { name, version } = createRequire(import.meta.url)('genui-elements/package.json') as Record<
  'name' | 'version',
  string
>;

export async function startMcp(flags: McpFlags): Promise<void> {
  // Standard output carries the protocol, which a config's own logging would break.
  if (flags.port === undefined) Object.assign(console, new Console(process.stderr));
  const script = flags.script && readFileSync(flags.script, 'utf8');
  const named = flags.store || process.env.GENUI_STORE;
  const place = !named || /^(memory$|\w+:\/\/)/.test(named) ? named : resolve(named);
  // The host has the model. A config that `genui serve` shares may name one.
  const config = { ...(await loadConfig(flags.config)), model: undefined };
  if (flags.authServer && !(config.identify && URL.canParse(flags.authServer)))
    throw new Error('--auth-server takes a URL, and needs "identify" in --config to check the tokens.');
  // A host may start it in any folder, even one that cannot be written to.
  if (flags.config) process.chdir(dirname(flags.config));

  const needsStore = !config.store && (config.actions ?? config.tools ?? config.data);
  const opened = place || needsStore ? await openStore(place || undefined) : undefined;
  const app = createMcpApp({
    ...config,
    store: opened?.store ?? config.store,
    linkHosts: flags.linkHost,
    imageHosts: flags.imageHost,
    script,
  });
  const instructions = typeof config.system === 'string' ? config.system : undefined;
  const createServer = (): McpServer => {
    const server = new McpServer({ name, version }, { instructions });
    app.register(server);
    return server;
  };

  const drain = (): Promise<unknown> => app.drain().then(() => opened?.close());
  drainOnSignal(drain);
  if (flags.port !== undefined) {
    const serve = app.requireUser(rememberHosts(createMcpHandler(createServer).fetch), flags);
    return serveHttp(serve, flags.port, config);
  }
  serveStdio(createServer);
  process.stdin.once('end', () => void drain().finally(() => process.exit(0)));
}

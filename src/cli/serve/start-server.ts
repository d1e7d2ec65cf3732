import { agUiAgent, createHandler, type HandlerOptions } from '../../server/index.js';
import { loadConfig } from '../config.js';
import { forwardedAddress } from './behind-proxy.js';
import { embedCode } from './chat-page.js';
import { chooseModel } from './choose-model.js';
import { inUrl, listen } from './listen.js';
import { openStore } from './open-store.js';
import { drainOnSignal } from './shutdown.js';
import { createSite } from './site.js';

export interface ServeFlags {
  model?: string;
  baseUrl?: string;
  agent?: string;
  region?: string;
  port: number;
  host: string;
  config?: string;
  origin?: string[];
  allowHost?: string[];
  proxies?: number;
  store?: string;
  demo?: boolean;
}

const loopback = /^(localhost|127(\.\d+){1,3}|::1)$/;

/** Any site can point a name of its own at loopback, and so pass for the same origin. Only ours are taken. */
function acceptedHosts(
  { host, allowHost = [] }: ServeFlags,
  { hosts = [] }: HandlerOptions,
): string[] | undefined {
  const named = [...hosts, ...allowHost];
  if (!loopback.test(host) && !named.length) return undefined;
  return ['localhost', '127.0.0.1', '[::1]', inUrl(host), ...named];
}

export async function startServer(flags: ServeFlags): Promise<void> {
  const config = await loadConfig(flags.config);
  // A config may give a model, or just its name.
  const named = flags.model || (typeof config.model === 'string' ? config.model : undefined);
  const agent = flags.agent ? agUiAgent({ url: flags.agent }) : flags.model ? undefined : config.agent;
  const model = agent ? undefined : ((await chooseModel({ ...flags, model: named })) ?? config.model);
  if (!model && !agent && !flags.demo && !config.actions)
    throw new Error(
      'Name a model, as in "--model us.anthropic.claude-sonnet-5" or "--base-url http://localhost:11434/v1 --model qwen3", or try "--demo" for scripted answers.',
    );

  const demo = flags.demo ? await (await import('../shop/index.js')).demoOptions() : undefined;
  const options: HandlerOptions = {
    ...demo?.options,
    ...config,
    agent,
    model: agent ? undefined : (model ?? demo?.options.model),
  };
  const opened = config.store && !flags.store ? undefined : await openStore(flags.store);
  const store = opened?.store ?? config.store!;
  await demo?.keepIn(store);
  const proxies = flags.proxies ?? (flags.allowHost?.length || options.hosts?.length ? 1 : 0);
  const handler = createHandler({
    clientAddress: forwardedAddress(proxies),
    ...options,
    store,
    origins: [...(options.origins ?? []), ...(flags.origin ?? [])],
    hosts: acceptedHosts(flags, options),
  });
  const scripted = !!demo && !model && !agent;
  const site = createSite(handler, store, { starters: demo?.starters ?? [], scripted }, demo?.assets);

  const { server, url } = await listen(flags.host, flags.port, site.fetch);

  drainOnSignal(async () => {
    server.close();
    await handler.drain();
    await opened?.close();
  });

  console.log(`Chat at ${url}/${scripted ? ' (scripted answers)' : ''}`);
  console.log(`Conversations are kept in ${opened?.place ?? "the config's store"}\n`);
  console.log(`On your own page, once its origin is given with --origin:\n${embedCode(url)}`);
  const isPublic = !loopback.test(flags.host) || proxies > 0 || !!flags.allowHost?.length;
  if (isPublic && !config.identify)
    console.warn('\nAnyone who can reach this address can use the model. Set "identify" in --config.');
}

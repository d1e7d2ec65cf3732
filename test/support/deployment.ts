import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { startStandIn } from '../../src/providers/bedrock/stand-in/index.js';
import { fromRoot, scratch, start } from './cli.js';
import { databases } from './databases.js';
import { claude, show } from './handler.js';
import { startSite } from './site.js';

/** A button that buys `item`, in one token. */
export const buyButton = (item) => ({
  tool: 'generateUI',
  input: [show({ type: 'action_bar', actions: [{ type: 'buy', label: 'Buy', params: { item } }] }).input],
});

/**
 * Real `genui serve` processes on one real database, behind a site that stands for a load balancer. The model is a
 * stand-in that plays `script`, at 20 tokens a second.
 */
export async function deploy(
  t,
  kind,
  script,
  { count = 1, attributes = '', config = 'shop-config.js', answerer = ['--model', claude] } = {},
) {
  const calls = [];
  const database = await databases[kind]();
  const standIn = await startStandIn({
    tokensPerSecond: 20,
    script: (request) => script(request, calls.push(request)),
  });
  const PURCHASES = scratch(t, 'purchases', '');
  const children = [];
  const connections = new Set<AbortController>();

  async function launch(at) {
    const flags = [...answerer, '--config', fromRoot(`test/fixtures/${config}`), '--store', database.address];
    const child = start(['serve', '--port', '0', '--region', 'us-east-1', ...flags], {
      PURCHASES,
      AWS_ACCESS_KEY_ID: 'dummy',
      AWS_SECRET_ACCESS_KEY: 'dummy',
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: standIn.url,
    });
    child.stderr.on('data', (text) => (deployment.log += text));
    const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
    const url = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (!url) throw new Error(deployment.log);
    children[at] = Object.assign(child, { url });
  }

  const send = (body, user, at = deployment.instance, init = {}) =>
    fetch(`${children[at].url}/api/genui`, {
      method: 'POST',
      body: JSON.stringify(body),
      headers: { cookie: `user=${user}` },
      ...init,
    });

  async function forward(request) {
    const connection = new AbortController();
    connections.add(connection);
    try {
      if (!deployment.reachable) throw new Error('The endpoint is out of reach.');
      const { status, headers, body } = await send(await request.json(), '', undefined, {
        headers: { cookie: request.headers.get('cookie') ?? '', accept: request.headers.get('accept') },
        signal: AbortSignal.any([connection.signal, request.signal]),
      });
      const { readable, writable } = new TransformStream();
      // A connection that breaks behind a proxy just ends in front of it.
      void body.pipeTo(writable, { preventAbort: true }).catch(() => writable.close().catch(() => {}));
      return new Response(readable, { status, headers: { 'content-type': headers.get('content-type') } });
    } catch {
      return new Response('Bad gateway', { status: 502 });
    }
  }

  const site = await startSite({
    body: `<genui-chat endpoint="/api/genui" ${attributes}></genui-chat>`,
    handler: forward,
    headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
  });
  const kill = async (signal = 'SIGKILL', at = 0) => children[at].kill(signal) && once(children[at], 'exit');
  const deployment = {
    url: site.url,
    /** The one that requests go to. */
    instance: 0,
    reachable: true,
    log: '',
    database,
    calls,
    send,
    kill,
    launch: (at = 0) => launch(at),
    purchases: () => readFileSync(PURCHASES, 'utf8').split('\n').slice(0, -1),
    cutConnections: () => connections.forEach((connection) => connection.abort()),
  };
  t.after(async () => {
    await Promise.all(children.map((_, at) => kill('SIGKILL', at)));
    await Promise.all([site.close(), standIn.close(), database.close()]);
  });
  await Promise.all(Array.from({ length: count }, (_, at) => launch(at)));
  return deployment;
}

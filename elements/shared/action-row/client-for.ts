import { ActionClient } from '../../../src/actions/client.js';
import { ServerChannel } from '../../../src/actions/server-channel.js';
import type { Environment } from '../../base/context.js';
import type { GenuiElement } from '../../base/genui-element.js';
import { request } from '../../base/request.js';
import { visitorId } from '../visitor.js';

const clients = new WeakMap<object, ActionClient>();
const environments = new WeakMap<ActionClient, Environment>();

function connect(
  client: ActionClient,
  { endpoint, headers, credentials }: Environment,
): ServerChannel | undefined {
  if (!endpoint) return undefined;
  // By value, as a framework may pass an equal object on each render.
  const settingsKey = JSON.stringify([
    endpoint,
    credentials,
    headers instanceof Headers ? [...headers] : headers,
  ]);
  if (client.server?.settingsKey === settingsKey) return client.server;
  return new ServerChannel(settingsKey, (body, signal) => {
    const environment = environments.get(client)!;
    const visitor = (environment.visitor ?? visitorId)(/^(prepare|run)/.test(body.op));
    return request(endpoint, environment, { ...body, visitor }, { signal });
  });
}

/** The client of the answer that `element` is in, up to date with the page's settings. */
export function clientFor(element: GenuiElement): ActionClient {
  const { environment } = element;
  const owner = environment.actionHost ?? element;
  const client =
    clients.get(owner) ?? new ActionClient(environment.actionHost, location.pathname + location.search);
  clients.set(owner, client);
  environments.set(client, environment);
  client.pageActions = environment.pageActions;
  client.server = connect(client, environment);
  return client;
}

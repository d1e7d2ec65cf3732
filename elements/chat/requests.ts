import { toDataSet } from '../../src/answer/data-set.js';
import type { Snapshot } from '../../src/answer/snapshot.js';
import type { WireEvent } from '../../src/wire/events.js';
import { request } from '../base/request.js';
import { pageRegistry } from '../blocks/catalog.js';
import { offerActions } from '../shared/action-row/index.js';
import type { GenuiChat } from './chat.js';
import type { GenuiTurn } from './turn.js';

type Start = Extract<WireEvent, { type: 'start' }>;

/** The event in which the server named the conversation. */
export function startOf({ events }: Snapshot): Start | undefined {
  return events.find((event): event is Start => event.type === 'start' && !!event.conversation);
}

/** Sends a message, with what the page can draw, show and do. The rows of its data sets stay on the page. */
export function postMessage(
  { environment, data }: GenuiChat,
  { sent: { id, message }, stream }: GenuiTurn,
  conversation: string | undefined,
  signal: AbortSignal,
): Promise<Response> {
  const { endpoint, registry = pageRegistry } = environment;
  if (!endpoint) {
    console.error('genui-elements: <genui-chat> needs an endpoint attribute.');
    return Promise.resolve(new Response(null, { status: 503 }));
  }
  const sets = Object.entries(data ?? {}).map(([name, rows]) => [name, { headers: toDataSet(rows).headers }]);
  const body = {
    message,
    message_id: id,
    conversation,
    kinds: registry.blocks.map(({ kind }) => kind),
    data: Object.fromEntries(sets) as object,
    actions: offerActions(stream.actions ?? {}),
  };
  return request(endpoint, environment, body, { signal });
}

const ownerTimeout = 10_000;

/** Whether the conversation is that of whoever is signed in now. Nothing, if the server does not say. */
export async function isOwnConversation(
  { environment }: GenuiChat,
  { conversation, owner }: Start,
): Promise<boolean | undefined> {
  try {
    const init = { signal: AbortSignal.timeout(ownerTimeout) };
    const response = await request(environment.endpoint!, environment, { op: 'owner', conversation }, init);
    const current = ((await response.json()) as { owner?: unknown }).owner;
    return current ? current === owner : undefined;
  } catch {
    return undefined;
  }
}

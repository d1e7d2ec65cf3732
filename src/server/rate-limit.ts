import type { Identity, OperationContext } from './operation.js';
import type { Settings } from './options.js';
import { Refusal } from './refusal.js';

/** A Fetch request has no peer address, so the Node listener notes it here. */
export const peerAddresses = new WeakMap<Request, string>();

const minute = 60_000;

/** One IPv6 subscriber holds a whole /64, so its addresses count as one. */
function network(address: string): string {
  const plain = address.replace(/^::ffff:(?=.*\.)/i, '');
  if (!plain.includes(':')) return plain;
  const [head = [], tail = []] = plain.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array<string>(Math.max(0, 8 - head.length - tail.length)).fill('0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}

/** Counts the request, and refuses it when it is over a limit. Clients that cannot be told apart share one. */
export async function limitRate<User extends Identity>(
  kind: 'chat' | 'other',
  { request, user }: OperationContext<User>,
  { store, limits, clientAddress }: Settings<User>,
): Promise<void> {
  const count = async (key: string, limit: number): Promise<void> => {
    if (limit !== Infinity && (await store.increment(`rate:${key}`, minute)) > limit)
      throw new Refusal(429, 'busy', { 'retry-after': String(minute / 1000) });
  };
  const client = user
    ? `user:${user.id}`
    : `address:${network(clientAddress?.(request) ?? peerAddresses.get(request) ?? '')}`;
  if (kind === 'other') return count(`other:${client}`, limits.requestsPerMinute);
  // In this order, a client that is over its own limit uses up nothing of the shared one.
  await count(`chat:${client}`, limits.messagesPerMinute);
  await count('chat', limits.totalMessagesPerMinute);
}

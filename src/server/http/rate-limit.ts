import { AnswerError } from '../../model/model.js';
import type { Limits } from './limits.js';
import type { Identity, OperationContext } from './operation.js';
import { Refusal } from './refusal.js';
import type { Settings } from './settings.js';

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

const counters = {
  messagesPerMinute: 'chat',
  totalMessagesPerMinute: 'chat',
  requestsPerMinute: 'other',
  replaysPerMinute: 'replay',
  queriesPerMinute: 'query',
  uploadsPerDay: 'upload',
} as const;

/** Counts what each client does. Clients that cannot be told apart share one count. */
export class RateLimiter<User extends Identity> {
  #reportedAt = -Infinity;

  constructor(
    private readonly settings: Settings,
    private readonly clientAddress?: (request: Request) => string | null | undefined,
  ) {}

  /** A user, or else a network. A visitor's own id would not do, as anyone can make up more. */
  clientOf({ request, user }: OperationContext<User>): string {
    const address = (): string => this.clientAddress?.(request) ?? peerAddresses.get(request) ?? '';
    return user ? `user:${user.id}` : `address:${network(address())}`;
  }

  /** Counts the request, and refuses it when it is over `limit`. */
  async admit(limit: keyof typeof counters, context: OperationContext<User>): Promise<void> {
    const { store, limits } = this.settings;
    const client = limit === 'totalMessagesPerMinute' ? '' : `:${this.clientOf(context)}`;
    if (limits[limit] === Infinity) return;
    const period = limit.endsWith('Day') ? 24 * 60 * minute : minute;
    if ((await store.increment(`rate:${counters[limit]}${client}`, period)) <= limits[limit]) return;
    this.report(limit, client.slice(1) || 'all clients together');
    throw new Refusal(429, 'busy', { 'retry-after': String(period / 1000) });
  }

  refuseForMemory(): never {
    this.#tellOperator(
      'Messages are being refused, as memory is short. Raise --max-old-space-size, or add instances.',
    );
    throw new Refusal(503, 'busy', { 'retry-after': '5' });
  }

  report(limit: keyof Limits, client: string): void {
    const advice = client.startsWith('address:')
      ? ' If that is your proxy, or is blank, all visitors share one limit: set "identify" or "clientAddress".'
      : '';
    this.#tellOperator(`limits.${limit} was reached by ${client}.${advice}`);
  }

  /** At most once a minute. */
  #tellOperator(message: string): void {
    if (Date.now() - this.#reportedAt < minute) return;
    this.#reportedAt = Date.now();
    this.settings.onError(new AnswerError('busy', message));
  }
}

/** Times are in milliseconds. `Infinity` lifts a limit on a count or a size. */
export interface Limits {
  /** Bytes in a request's body. */
  bodyBytes: number;
  /** Characters in one chat message. */
  messageLength: number;
  /** Characters of JSON, each for the actions, the data sets and the context that a page announces. */
  pageOfferLength: number;
  /** Chat messages from one client. */
  messagesPerMinute: number;
  /** Chat messages from all clients together. */
  totalMessagesPerMinute: number;
  /** Other requests from one client. */
  requestsPerMinute: number;
  /** Answers that one client follows again, if they are still running or hold a large data set. */
  replaysPerMinute: number;
  /** Queries and lookups from one client. One change of a filter may make several. */
  queriesPerMinute: number;
  /** Rows in the result of one query. */
  queryRows: number;
  /** How long one query may take. */
  queryTimeout: number;
  /** Runs of server actions by one client in a day. */
  actionsPerDay: number;
  /** Files that one client uploads in a day. */
  uploadsPerDay: number;
  /** Tokens, read and written, that one client may spend in a UTC day. */
  tokensPerDay: number;
  /** Answers that one user or visitor may save. */
  savedPerOwner: number;
  /** Tokens that one model call may write. */
  outputTokens: number;
  /** Model calls for one answer. */
  steps: number;
  /** Characters of a tool's result that the model is given. */
  toolResultLength: number;
  /** Characters of earlier turns that the model is given. */
  historyLength: number;
  /** How long a conversation is kept after its last message. */
  conversationTtl: number;
  /** Conversations that are kept for one user or visitor. Past it, the oldest is erased. */
  conversationsPerOwner: number;
  /** Characters of data sets that are kept for one user or visitor. Past it, the oldest are dropped. */
  dataPerOwner: number;
  /** Bytes of attachments that are kept for one user or visitor. Past it, the oldest are dropped. */
  filesPerOwner: number;
  /** How long the model may be silent, a function of the app's may run, or a reader may leave a response unread. */
  stallTimeout: number;
  /** How long one answer may take. */
  answerTimeout: number;
  heartbeatInterval: number;
}

export const defaultLimits: Readonly<Limits> = {
  bodyBytes: 128 * 1024,
  messageLength: 16_000,
  pageOfferLength: 8000,
  messagesPerMinute: 20,
  totalMessagesPerMinute: 600,
  requestsPerMinute: 600,
  replaysPerMinute: 60,
  queriesPerMinute: 1200,
  queryRows: 5000,
  queryTimeout: 15_000,
  actionsPerDay: 1000,
  uploadsPerDay: 100,
  tokensPerDay: Infinity,
  savedPerOwner: 100,
  outputTokens: 16_000,
  steps: 6,
  toolResultLength: 20_000,
  historyLength: 120_000,
  conversationTtl: 30 * 24 * 60 * 60_000,
  conversationsPerOwner: 1000,
  dataPerOwner: 32_000_000,
  filesPerOwner: 100_000_000,
  stallTimeout: 60_000,
  answerTimeout: 5 * 60_000,
  heartbeatInterval: 10_000,
};

// A timer that is set for longer fires at once.
const longestTimer = 2 ** 31 - 1;
// A store needs a finite time to live.
const longestTtl = 100 * 365 * 24 * 60 * 60_000;

/** A mistyped limit would leave a guard off without a sign, so it is refused. */
export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const limits = { ...defaultLimits };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(limits, name)) throw new TypeError(`There is no limit named "${name}".`);
    if (value === undefined) continue;
    if (typeof value !== 'number' || !(value >= 0))
      throw new TypeError(`limits.${name} must be a number that is not negative.`);
    const most = /Timeout|Interval/.test(name) ? longestTimer : /Ttl/.test(name) ? longestTtl : Infinity;
    limits[name as keyof Limits] = Math.min(value, most);
  }
  return limits;
}

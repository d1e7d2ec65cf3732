import { defaultRegistry } from '../../registry/blocks/index.js';
import { AnswerError } from '../model/model.js';
import { createActionOperations } from './actions/index.js';
import { Conversations } from './conversations/conversations.js';
import { createChatOperation } from './conversations/operation.js';
import { ownerOperation } from './conversations/owner.js';
import { resolveLimits } from './http/limits.js';
import type { Identity, Operation } from './http/operation.js';
import { OriginPolicy } from './http/origins.js';
import { RateLimiter } from './http/rate-limit.js';
import { readBody } from './http/read-body.js';
import { Refusal } from './http/refusal.js';
import type { Settings } from './http/settings.js';
import { inTime } from './http/time-limit.js';
import { createMetricsOperation } from './metrics.js';
import { assertSoundOptions, type HandlerOptions } from './options.js';
import { memoryStore } from './stores/memory.js';

export type Handler = (request: Request) => Promise<Response>;

type HandlerSettings<User extends Identity> = HandlerOptions<User> & Settings;

// Enough to tell a developer what to list, and too few for a stranger to flood the log.
const maxObjectionsReported = 10;

function logError(error: unknown): void {
  console.error('genui:', error instanceof AnswerError ? error.message : error);
}

function settle<User extends Identity>(options: HandlerOptions<User>): HandlerSettings<User> {
  assertSoundOptions(options);
  const report = async (error: unknown): Promise<void> => (options.onError ?? logError)(error);
  return {
    ...options,
    registry: options.registry ?? defaultRegistry,
    store: options.store ?? memoryStore(),
    limits: resolveLimits(options.limits),
    // A reporter that fails must not cost the reader an answer.
    onError: (error) => void report(error).catch(logError),
  };
}

function createOperations<User extends Identity>(
  settings: HandlerSettings<User>,
  rates: RateLimiter<User>,
): Map<unknown, Operation<User>> {
  const { actions = {}, store, onError, registry, meter, limits } = settings;
  const conversations = new Conversations(store, limits);
  const { operations, offered } = createActionOperations<User>({
    actions,
    store,
    limits,
    rates,
    keepAlive() {},
    onError,
    onResult: ({ conversation, user, note }) => conversations.addNote(conversation, user, note),
  });
  return new Map(
    Object.entries({
      ...operations,
      chat: createChatOperation(settings, conversations, offered, rates),
      owner: ownerOperation,
      metrics: createMetricsOperation({ registry, meter }),
    }),
  );
}

/** The whole endpoint, as a function from a Fetch request to its response. It never rejects. */
export function createHandler<User extends Identity = Identity>(options: HandlerOptions<User> = {}): Handler {
  const settings = settle(options);
  const policy = new OriginPolicy(options.origins, options.hosts);
  const rates = new RateLimiter(settings);
  const operations = createOperations<User>(settings, rates);
  const reported = new Set<string>();

  const checkOrigin = (request: Request): void => {
    const objection = policy.objection(request);
    if (!objection) return;
    if (reported.size < maxObjectionsReported && !reported.has(objection)) {
      reported.add(objection);
      settings.onError(new AnswerError('forbidden', objection));
    }
    throw new Refusal(403, 'forbidden');
  };

  const identify = async (request: Request): Promise<User | undefined> => {
    const user = (await inTime('identify()', options.identify?.(request), settings.limits)) ?? undefined;
    // Users without an id would all own one another's conversations.
    if (user !== undefined && (typeof user.id !== 'string' || !user.id))
      throw new TypeError('identify() must return nothing, or an object whose id is a non-empty string.');
    return user;
  };

  const respond = async (request: Request): Promise<Response> => {
    // Until the body names its operation, only the Accept header tells what the caller can read.
    let isChat = !request.headers.get('accept')?.startsWith('application/json');
    try {
      checkOrigin(request);
      if (request.method === 'OPTIONS') return new Response(null, { status: 204 });
      if (request.method !== 'POST') throw new Refusal(405, 'failed', { allow: 'POST, OPTIONS' });
      const body = await readBody(request, settings.limits.bodyBytes);
      const op = body.op ?? 'chat';
      isChat = op === 'chat';
      const operation = operations.get(op);
      if (!operation) throw new Refusal(400, 'failed');

      const context = { request, user: await identify(request) };
      if (isChat && options.identify && !context.user) throw new Refusal(401, 'forbidden');
      await rates.admit(isChat ? 'messagesPerMinute' : 'requestsPerMinute', context);
      return await operation(body, context);
    } catch (error) {
      if (!(error instanceof Refusal)) settings.onError(error);
      const refusal = error instanceof Refusal ? error : new Refusal(503, 'unavailable');
      return refusal.toResponse(isChat ? 'events' : 'json');
    }
  };

  return async (request) => policy.share(request, await respond(request));
}

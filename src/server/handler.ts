import { defaultRegistry } from '../../registry/blocks/index.js';
import { AnswerError } from '../model/model.js';
import { fromLanguageModel } from '../providers/ai-sdk/model.js';
import { createActionOperations } from './actions/index.js';
import { createConversationsApi, type ConversationsApi } from './conversations/api.js';
import { Conversations, isOwn } from './conversations/conversations.js';
import type { ChatSettings } from './conversations/options.js';
import { keepResult } from './conversations/receipts.js';
import { Attachments } from './data/attachments.js';
import { resolveLimits } from './http/limits.js';
import type { Identity, Operation, OperationContext } from './http/operation.js';
import { OriginPolicy } from './http/origins.js';
import { RateLimiter } from './http/rate-limit.js';
import { readBody } from './http/read-body.js';
import { Refusal } from './http/refusal.js';
import { inTime } from './http/time-limit.js';
import { createMetricsOperation } from './metrics.js';
import { createChatOperation } from './operations/chat.js';
import { createFeedbackOperation } from './operations/feedback.js';
import { createHistoryOperations } from './operations/history.js';
import { assertSoundOptions, type HandlerOptions } from './options.js';
import { memoryStore } from './stores/memory.js';

export interface Handler {
  (request: Request): Promise<Response>;
  readonly conversations: ConversationsApi;
  /**
   * For a shutdown. Resolves when every running answer and action has ended and is saved. Answers that are still
   * running after `timeout` milliseconds are cut, and kept as far as they got.
   */
  drain(timeout?: number): Promise<void>;
}

export type HandlerSettings<User extends Identity> = Omit<HandlerOptions<User>, 'model'> & ChatSettings<User>;

// Enough to tell a developer what to list, and too few for a stranger to flood the log.
const maxObjectionsReported = 10;

function logError(error: unknown): void {
  console.error('genui:', error instanceof AnswerError ? error.message : error);
}

/** Checks the options and fills in their defaults. `working` collects the work that must be allowed to end. */
export function settle<User extends Identity>(
  options: HandlerOptions<User>,
  working: Set<Promise<unknown>>,
): HandlerSettings<User> {
  assertSoundOptions(options);
  const report = async (error: unknown): Promise<void> => (options.onError ?? logError)(error);
  return {
    ...options,
    model: options.model && 'doStream' in options.model ? fromLanguageModel(options.model) : options.model,
    registry: options.registry ?? defaultRegistry,
    store: options.store ?? memoryStore(),
    limits: resolveLimits(options.limits),
    keepAlive(work, context) {
      const settled: Promise<unknown> = work.catch(() => {}).then(() => working.delete(settled));
      working.add(settled);
      options.waitUntil?.(settled, context as OperationContext<User>);
    },
    // A reporter that fails must not cost the reader an answer.
    onError: (error) => void report(error).catch(logError),
  };
}

/** Waits for what `identify` returned. */
export async function checkedUser<User extends Identity>(
  identified: User | null | undefined | Promise<User | null | undefined>,
  { limits }: HandlerSettings<User>,
): Promise<User | undefined> {
  const user = (await inTime('identify()', identified, limits)) ?? undefined;
  // Users without an id would all own one another's conversations.
  if (user !== undefined && (typeof user.id !== 'string' || !user.id))
    throw new TypeError('identify() must return nothing, or an object whose id is a non-empty string.');
  return user;
}

function createOperations<User extends Identity>(
  settings: HandlerSettings<User>,
  conversations: Conversations,
  rates: RateLimiter<User>,
): Map<unknown, Operation<User>> {
  const { actions = {}, registry, meter } = settings;
  const { operations, offered } = createActionOperations<User>({
    ...settings,
    actions,
    rates,
    owns: async (user, id) => isOwn(await conversations.archive.head(id), user),
    onResult: (result) => keepResult(conversations, result),
  });
  const attachments = new Attachments(settings, conversations.archive.holders, rates);
  const features = { attachments: attachments.types, feedback: !!settings.onFeedback };
  return new Map(
    Object.entries({
      ...operations,
      ...createHistoryOperations(settings, conversations, rates, features),
      chat: createChatOperation(settings, conversations, offered, rates, attachments),
      upload: attachments.upload,
      download: attachments.download,
      rate_answer: createFeedbackOperation(settings, conversations),
      metrics: createMetricsOperation({ registry, meter }),
    }),
  );
}

/** The whole endpoint, as a function from a Fetch request to its response. It never rejects. */
export function createHandler<User extends Identity = Identity>(options: HandlerOptions<User> = {}): Handler {
  const working = new Set<Promise<unknown>>();
  const settings = settle(options, working);
  const conversations = new Conversations(settings);
  const policy = new OriginPolicy(options.origins, options.hosts);
  const rates = new RateLimiter(settings);
  const operations = createOperations<User>(settings, conversations, rates);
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

      const context = { request, user: await checkedUser(options.identify?.(request), settings) };
      if (isChat && options.identify && !context.user) throw new Refusal(401, 'forbidden');
      // `owner` needs no store, so a page can show what it has cached while the store is down.
      if (op !== 'owner') await rates.admit(isChat ? 'messagesPerMinute' : 'requestsPerMinute', context);
      return await operation(body, context);
    } catch (error) {
      // A refusal has a cause only if the app, and not its reader, must mend it.
      const cause = error instanceof Refusal ? error.cause : error;
      if (cause) settings.onError(cause);
      const refusal = error instanceof Refusal ? error : new Refusal(503, 'unavailable');
      return refusal.toResponse(isChat ? 'events' : 'json');
    }
  };

  const drain = async (timeout = 20_000): Promise<void> => {
    const cut = (): void => {
      for (const answer of conversations.running.values())
        answer.stop(new AnswerError('disconnected', 'The server was shut down.'));
    };
    const timer = setTimeout(cut, timeout);
    while (working.size) await Promise.all(working);
    clearTimeout(timer);
  };

  const handler = async (request: Request): Promise<Response> =>
    policy.share(request, await respond(request));
  return Object.assign(handler, {
    conversations: createConversationsApi(conversations, settings.store),
    drain,
  });
}

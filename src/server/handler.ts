import { imagesAndText } from '../model/files.js';
import { AnswerError } from '../model/model.js';
import { fromLanguageModel } from '../providers/ai-sdk/model.js';
import type { BodyOf, OperationName } from '../wire/operations.js';
import { createActionOperations } from './actions/index.js';
import { ModelAgent } from './agent/model-agent.js';
import { isOwn } from './conversations/records.js';
import { Repository } from './conversations/repository.js';
import { createConversationsApi, type ConversationsApi } from './conversations-api.js';
import type { Identity, Operations } from './http/operation.js';
import { OriginPolicy } from './http/origins.js';
import { ownerMark, userMark } from './http/owner.js';
import { checkBody, readBody } from './http/read-body.js';
import { malformed, Refusal, refusalResponse } from './http/refusal.js';
import { acceptedTypes, Attachments } from './operations/attachments.js';
import { createChatOperation } from './operations/chat.js';
import { createFeedbackOperation } from './operations/feedback.js';
import { createHistoryOperations } from './operations/history.js';
import { createMetricsOperation } from './operations/metrics.js';
import { createQueryOperation } from './operations/query.js';
import { keepResult } from './operations/receipts.js';
import { createSavedOperations } from './operations/saved.js';
import { assertSoundOptions, type HandlerOptions } from './options.js';
import { Runs } from './runs/runs.js';
import { Runtime } from './runtime.js';
import { SavedAnswers } from './saved/saved-answers.js';
import { McpServers } from './tools/mcp-servers.js';

export interface Handler {
  (request: Request): Promise<Response>;
  readonly conversations: ConversationsApi;
  /**
   * For a shutdown. Resolves when every running answer and action has ended and is saved. Answers that are still
   * running after `timeout` milliseconds are cut, and kept as far as they got. It also disconnects from `mcpServers`.
   */
  drain(timeout?: number): Promise<void>;
}

// Enough to tell a developer what to list, and too few for a stranger to flood the log.
const maxObjectionsReported = 10;

/** Where the app has `identify`, only these work without a user. An action's own `authorize` decides for it. */
const openToAll = new Set<OperationName>([
  'owner',
  'metrics',
  'check_actions',
  'prepare_action',
  'run_action',
  'note_action',
]);

function createOperations<User extends Identity>(
  options: HandlerOptions<User>,
  runtime: Runtime<User>,
  runs: Runs,
  mcpServers: McpServers<User>,
  saved: SavedAnswers,
): Operations<OperationName, User> {
  const { repository } = runs;
  const { operations, offered } = createActionOperations<User>({
    ...runtime,
    actions: options.actions ?? {},
    owns: async (context, id) => isOwn(await repository.head(id), context),
    onResult: (result) => keepResult(repository, result),
  });
  const model =
    options.model && 'doStream' in options.model ? fromLanguageModel(options.model) : options.model;
  if (model && options.agent) throw new TypeError('Give either "model" or "agent", not both.');
  const agent = options.agent ?? (model && new ModelAgent<User>(model));
  const attachments = new Attachments(
    runtime,
    acceptedTypes(options.attachments, agent?.fileTypes ?? imagesAndText),
  );
  return {
    ...operations,
    ...createHistoryOperations(runtime, runs, saved),
    ...createSavedOperations(options, runtime, repository, saved),
    chat: createChatOperation(options, { runtime, runs, agent, attachments, mcpServers, actions: offered }),
    upload: attachments.upload,
    download: attachments.download,
    rate_answer: createFeedbackOperation(options, runtime, repository),
    query: createQueryOperation(runtime, repository),
    metrics: createMetricsOperation(runtime.registry, options.meter),
    owner: async ({ conversation = '' }, { user }) =>
      Response.json({
        owner: (await ownerMark(conversation, user)) ?? null,
        user: await userMark(user),
        identifies: !!options.identify,
        attachments: attachments.types,
        feedback: !!options.onFeedback,
        saving: true,
        sharing: !!options.sharing,
      }),
  };
}

/** The whole endpoint, as a function from a Fetch request to its response. It never rejects. */
export function createHandler<User extends Identity = Identity>(options: HandlerOptions<User> = {}): Handler {
  assertSoundOptions(options);
  if (options.sharing && !options.identify)
    throw new TypeError('"sharing" needs "identify", as viewers sign in.');
  const runtime = new Runtime(options);
  const runs = new Runs(new Repository(runtime), runtime);
  const mcpServers = new McpServers(options.mcpServers ?? {}, runtime);
  const saved = new SavedAnswers(runtime);
  const operations = createOperations(options, runtime, runs, mcpServers, saved);
  const policy = new OriginPolicy(options.origins, options.hosts);
  const reported = new Set<string>();

  const checkOrigin = (request: Request): void => {
    const objection = policy.objection(request);
    if (!objection) return;
    if (reported.size < maxObjectionsReported && !reported.has(objection)) {
      reported.add(objection);
      runtime.onError(new AnswerError('forbidden', objection));
    }
    throw new Refusal(403, 'forbidden');
  };

  async function perform<Name extends OperationName>(
    name: Name,
    fields: object,
    request: Request,
  ): Promise<Response> {
    const user = await runtime.checkUser(options.identify?.(request));
    if (options.identify && !user && !openToAll.has(name)) throw new Refusal(401, 'forbidden');
    // `owner` needs no store, so a page can show what it has cached while the store is down.
    if (name !== 'owner')
      await runtime.rates.admit(name === 'chat' ? 'messagesPerMinute' : 'requestsPerMinute', {
        request,
        user,
      });
    const body = checkBody(name, fields);
    const { user: expected, visitor } = body as BodyOf<'owner'>;
    // The cookie changed under an open page, whose words must not be filed under the next user.
    if (name !== 'owner' && expected && expected !== (await userMark(user)))
      throw new Refusal(412, 'forbidden');
    return operations[name](body, { request, user, visitor });
  }

  async function respond(request: Request): Promise<Response> {
    // Until the body names its operation, only the Accept header tells what the client can read.
    let isChat = !request.headers.get('accept')?.startsWith('application/json');
    try {
      checkOrigin(request);
      if (request.method === 'OPTIONS') return new Response(null, { status: 204 });
      if (request.method !== 'POST') throw new Refusal(405, 'failed', { allow: 'POST, OPTIONS' });
      const body = await readBody(request, runtime.limits.bodyBytes);
      const name = body.op ?? 'chat';
      isChat = name === 'chat';
      if (typeof name !== 'string' || !Object.hasOwn(operations, name)) throw malformed();
      return await perform(name as OperationName, body, request);
    } catch (error) {
      // A refusal has a cause only if the app, and not its reader, must mend it.
      const cause = error instanceof Refusal ? error.cause : error;
      if (cause) runtime.onError(cause);
      return refusalResponse(error, isChat ? 'events' : 'json');
    }
  }

  async function drain(timeout = 20_000): Promise<void> {
    const timer = setTimeout(() => {
      for (const answer of runs.local.values())
        answer.stop(new AnswerError('disconnected', 'The server was shut down.'));
    }, timeout);
    await runtime.drain();
    clearTimeout(timer);
    await mcpServers.close();
  }

  const handler = async (request: Request): Promise<Response> =>
    policy.share(request, await respond(request));
  return Object.assign(handler, { conversations: createConversationsApi(runtime, runs, saved), drain });
}

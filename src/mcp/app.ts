import type {
  AuthInfo,
  CallToolResult,
  McpServer,
  ServerContext,
  StandardSchemaWithJSON,
  Tool,
} from '@modelcontextprotocol/server';
import { toolName } from '../../registry/names.js';
import { offersQueries, type Offer } from '../../registry/tool/offer.js';
import { toolSpecWithPrompt } from '../../registry/tool/spec.js';
import { offerActions } from '../actions/offer.js';
import { replyAction } from '../actions/page-action.js';
import { parseHosts } from '../answer/urls.js';
import type { SetCatalog } from '../server/data/catalog.js';
import type { Identity, OperationContext } from '../server/http/operation.js';
import { checkBody } from '../server/http/read-body.js';
import { Refusal, refusalResponse } from '../server/http/refusal.js';
import { readQueryBody } from '../server/operations/query.js';
import { assertSoundOptions, type HandlerOptions } from '../server/options.js';
import { queryToolSpec, readQuery, type QueryInput } from '../server/query/query-tool.js';
import { Runtime } from '../server/runtime.js';
import type { ToolError } from '../server/tools/tools.js';
import { failureEvent } from '../wire/failures.js';
import { mcpAnswerKey, mcpToolFor } from '../wire/tool-result.js';
import { ViewActions } from './actions.js';
import { textContent, viewResult } from './answer-tool.js';
import { drawableBlocks, viewResource, viewUri, type ViewOptions } from './document.js';
import { KeptAnswers } from './kept-answers.js';
import { signInChallenge, signInMetadata, type SignInOptions } from './sign-in.js';
import { supportOf, viewExtension, viewType, type Support } from './support.js';
import { ToolSets } from './tool-sets.js';

export interface McpAppOptions<User extends Identity = Identity>
  extends
    ViewOptions,
    Pick<
      HandlerOptions<User>,
      | 'registry'
      | 'tools'
      | 'data'
      | 'actions'
      | 'store'
      | 'limits'
      | 'clientAddress'
      | 'onError'
      | 'waitUntil'
    > {
  /** As the handler's. `auth` is the token that your server has verified. Over stdio the request is empty. */
  identify?(
    request: Request,
    auth: AuthInfo | undefined,
  ): ReturnType<NonNullable<HandlerOptions<User>['identify']>>;
}

type Serve<Rest extends unknown[]> = (request: Request, ...rest: Rest) => Promise<Response>;

export interface McpApp {
  /** Adds `generateUI`, its view, and the app's tools and actions to `server`. Call it before you connect each server. */
  register(server: McpServer): void;
  /** Wraps the `fetch` of the SDK's `createMcpHandler`. A request for which `identify` returns nothing gets a 401. */
  requireUser<Rest extends unknown[]>(serve: Serve<Rest>, options?: SignInOptions): Serve<Rest>;
  /** For a shutdown. Resolves when every running action has ended and is recorded. */
  drain(): Promise<void>;
}

type Body = Record<string, unknown>;

const actionOps = ['check_actions', 'prepare_action', 'run_action'] as const;
const readAnswerTool = mcpToolFor('read_answer');
/** The model's tool. Plain `query` may be taken on a server that has tools of its own. */
const queryDataTool = 'query_data';

/** Lists `schema` and lets all input through, as the product's own checks come next. */
const unchecked = (schema: object = { type: 'object' }): StandardSchemaWithJSON<Body, Body> => ({
  '~standard': {
    version: 1,
    vendor: 'genui-elements',
    validate: (value) => ({ value: value as Body }),
    jsonSchema: { input: () => ({ ...schema }), output: () => ({ ...schema }) },
  },
});

class GenuiApp<User extends Identity> implements McpApp {
  readonly #runtime: Runtime<User>;
  readonly #view: ViewOptions;
  readonly #actions: ViewActions<User>;
  readonly #kept: KeptAnswers;

  constructor(private readonly options: McpAppOptions<User>) {
    const { linkHosts, imageHosts, script, ...shared } = options;
    assertSoundOptions(shared);
    this.#runtime = new Runtime(shared);
    // A view has no origin of its own.
    const named = (hosts: ViewOptions['linkHosts']): string[] =>
      parseHosts(hosts).filter((host) => host !== 'self');
    this.#view = { linkHosts: named(linkHosts), imageHosts: named(imageHosts), script };
    this.#actions = new ViewActions(this.#runtime, options.actions);
    this.#kept = new KeptAnswers(this.#runtime);
  }

  register(server: McpServer): void {
    server.server.registerCapabilities({ extensions: { [viewExtension]: { mimeTypes: [viewType] } } });
    server.registerResource('Answer', viewUri, { mimeType: viewType }, () =>
      viewResource(this.#runtime.registry, this.#view),
    );
    server.registerTool(
      toolName,
      {
        title: 'Show an answer',
        inputSchema: unchecked(),
        annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
        _meta: { ui: { resourceUri: viewUri, visibility: ['model'] }, 'ui/resourceUri': viewUri },
      },
      (input, call) =>
        this.#serve(call, (context) => this.#answer(input, supportOf(server, call), context, call)),
    );
    for (const { name, description, schema } of this.#runtime.toolbox.specs) {
      // A host has no way to ask for the approval.
      if (this.options.tools![name]!.needsApproval === true) continue;
      server.registerTool(
        name,
        // A tool only reads: what changes anything is an action.
        {
          description,
          inputSchema: unchecked(schema),
          annotations: { readOnlyHint: true, destructiveHint: false },
          _meta: { ui: { visibility: ['model'] } },
        },
        (input, call) => this.#serve(call, (context) => this.#runTool(name, input, context, call)),
      );
    }
    if (this.options.data ?? this.options.tools) this.#registerQueries(server);
    // The reply is all in `_meta`, so a model that is shown this tool by mistake learns nothing from it.
    this.#registerForView(server, readAnswerTool, true, async ({ answer, part }, { user }) => ({
      _meta: { [mcpAnswerKey]: await this.#kept.read(answer, part, user) },
    }));
    for (const op of this.#actions.any ? actionOps : []) {
      this.#registerForView(server, mcpToolFor(op), op !== 'run_action', async (body, context) => ({
        structuredContent: await this.#actions.perform(op, body, context),
      }));
    }
    server.server.use('tools/list', async (request, call, next) => {
      const result = await next(request, call);
      return { ...result, tools: await this.#list(result.tools as Tool[], supportOf(server, call), call) };
    });
  }

  requireUser<Rest extends unknown[]>(serve: Serve<Rest>, options: SignInOptions = {}): Serve<Rest> {
    return async (request, ...rest) => {
      const metadata = signInMetadata(request, options);
      if (metadata) return metadata;
      const { authInfo } = Object(rest[0]) as { authInfo?: AuthInfo };
      try {
        await this.#identify(request, authInfo);
      } catch (error) {
        if (error instanceof Refusal) return signInChallenge(request, options);
        this.#runtime.onError(error);
        return refusalResponse(error, 'json');
      }
      return serve(request, ...rest);
    };
  }

  drain(): Promise<void> {
    return this.#runtime.drain();
  }

  #registerQueries(server: McpServer): void {
    const { dataRequests } = this.#runtime;
    server.registerTool(
      queryDataTool,
      {
        description: queryToolSpec.description,
        inputSchema: unchecked(queryToolSpec.params),
        annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
        _meta: { ui: { visibility: ['model'] } },
      },
      (input, call) =>
        this.#serve(call, async (context) => {
          const asker = { ...context, signal: call.mcpReq.signal };
          return readQuery(input as QueryInput, await this.#sets(context), dataRequests, asker).then(
            (result) => ({ content: [{ type: 'text', text: JSON.stringify(result) }] }),
            ({ message }: ToolError) => ({ content: [{ type: 'text', text: message }], isError: true }),
          );
        }),
    );
    this.#registerForView(server, mcpToolFor('query'), true, async (body, requester, signal) => {
      const { requests, timeZone } = readQueryBody(checkBody('query', body));
      const context = { ...requester, timeZone };
      const replies = await dataRequests.answer(requests, await this.#sets(context), { ...context, signal });
      return { structuredContent: { status: 200, body: replies } };
    });
  }

  #registerForView(
    server: McpServer,
    name: string,
    isReadOnly: boolean,
    reply: (
      body: Body,
      context: OperationContext<User>,
      signal: AbortSignal,
    ) => Promise<Partial<CallToolResult>>,
  ): void {
    server.registerTool(
      name,
      {
        description: 'For the view of an answer. A model cannot use it.',
        inputSchema: unchecked(),
        annotations: { readOnlyHint: isReadOnly, destructiveHint: !isReadOnly },
        _meta: { ui: { visibility: ['app'] } },
      },
      (body, call) =>
        this.#serve(call, async (context) => ({
          ...(await reply(body, context, call.mcpReq.signal)),
          content: [],
        })),
    );
  }

  /** A host that does not know MCP Apps would show its model the tools that are for a view. */
  async #list(tools: Tool[], support: Support, call: ServerContext): Promise<Tool[]> {
    const actionTools = actionOps.map(mcpToolFor);
    const offer = await this.#offer(support, call);
    const hidden: string[] = [
      ...{ view: [], unknown: actionTools, text: [...actionTools, readAnswerTool, mcpToolFor('query')] }[
        support
      ],
      ...(offersQueries(offer) ? [] : [queryDataTool]),
    ];
    // Hosts need not pass a server's instructions on, so the prompt is in the tool.
    const { description, schema } = toolSpecWithPrompt(offer);
    const described = { description, inputSchema: schema as Tool['inputSchema'] };
    return tools
      .filter(({ name }) => !hidden.includes(name))
      .map((tool) => (tool.name === toolName ? { ...tool, ...described } : tool));
  }

  async #offer(support: Support, call: ServerContext): Promise<Offer> {
    const runtime = this.#runtime;
    // Whatever goes wrong here must not cost the host the list of the server's other tools.
    const catalog = await this.#admit(call)
      .then((context) => runtime.catalog(context))
      .catch((error: unknown) => void (error instanceof Refusal || runtime.onError(error)));
    const reply = offerActions({ reply: replyAction(() => {}) });
    const page = {
      linkHosts: this.#view.linkHosts,
      imageHosts: this.#view.imageHosts,
      diagrams: false,
      buttons: support !== 'text',
      kinds: drawableBlocks(runtime.registry, this.#view).map(({ kind }) => kind),
      actions: { view: { ...this.#actions.offered, ...reply }, unknown: reply, text: undefined }[support],
    };
    return runtime.offer(page, catalog);
  }

  async #answer(
    input: Body,
    support: Support,
    context: OperationContext<User>,
    { mcpReq }: ServerContext,
  ): Promise<CallToolResult> {
    const catalog = await this.#sets(context);
    const presented = await this.#runtime.present(input, catalog, mcpReq.signal);
    const content =
      support === 'view'
        ? [{ type: 'text', text: presented.note } as const]
        : await textContent(input, presented, support, this.#runtime, catalog.asker(mcpReq.signal));
    if (support === 'text') return { content };
    const ticket =
      support === 'view' && this.#actions.any ? await this.#actions.issueTicket(context.user) : undefined;
    const answer = { at: presented.at, data: presented.data, ticket };
    return viewResult(content, answer, await this.#kept.keep(answer, context.user));
  }

  async #runTool(
    name: string,
    input: Body,
    context: OperationContext<User>,
    { mcpReq: { id, signal } }: ServerContext,
  ): Promise<CallToolResult> {
    const call = { type: 'tool_call', id: `${id}`, name, input } as const;
    const { text, failed } = await this.#runtime.toolbox.run(
      call,
      { ...context, signal },
      await this.#sets(context),
    );
    return { content: [{ type: 'text', text }], isError: failed };
  }

  /** The SDK would give the text of any error to the model. */
  async #serve(
    call: ServerContext,
    work: (context: OperationContext<User>) => Promise<CallToolResult>,
  ): Promise<CallToolResult> {
    try {
      return await work(await this.#admit(call));
    } catch (error) {
      if (!(error instanceof Refusal)) this.#runtime.onError(error);
      const { status, code } = error instanceof Refusal ? error : new Refusal(503, 'unavailable');
      const content = [{ type: 'text', text: failureEvent(code).message! } as const];
      return { content, structuredContent: { status }, isError: true };
    }
  }

  async #admit({ http }: ServerContext): Promise<OperationContext<User>> {
    const request = http?.req ?? new Request('http://localhost/');
    const user = await this.#identify(request, http?.authInfo);
    await this.#runtime.rates.admit('requestsPerMinute', { request, user });
    return { request, user };
  }

  async #identify(request: Request, auth: AuthInfo | undefined): Promise<User | undefined> {
    const user = await this.#runtime.checkUser(this.options.identify?.(request, auth));
    if (this.options.identify && !user) throw new Refusal(401, 'forbidden');
    return user;
  }

  async #sets(context: OperationContext<User>): Promise<SetCatalog<User>> {
    return (await this.#runtime.catalog(context)).withStorage(new ToolSets(context.user, this.#runtime));
  }
}

/** `generateUI` as an MCP App. It throws on an unsound option. Make one, and register it with each server. */
export function createMcpApp<User extends Identity = Identity>(options: McpAppOptions<User> = {}): McpApp {
  return new GenuiApp(options);
}

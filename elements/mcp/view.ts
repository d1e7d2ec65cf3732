import type { CallToolResult } from '@modelcontextprotocol/client';
import type { App } from '@modelcontextprotocol/ext-apps';
import { html } from 'lit';
import type { Registry } from '../../registry/registry.js';
import { replyAction, type PageActionContext, type PageActions } from '../../src/actions/page-action.js';
import { toolPartProps, type ToolPart } from '../../src/adapters/tool-part.js';
import { asSnapshot } from '../../src/answer/snapshot.js';
import type { WireEvent } from '../../src/wire/events.js';
import { failureEvent } from '../../src/wire/failures.js';
import { mcpToolFor, type McpActionResult } from '../../src/wire/tool-result.js';
import type { Environment } from '../base/context.js';
import { GenuiElement } from '../base/genui-element.js';
import { loadAnswer } from './load-answer.js';
import { Memory, type ViewState } from './memory.js';

/** A host may wait for its user's consent between the input and the result, and it reports a cancelled call. */
const timeout = 10 * 60_000;

interface Session {
  /** Absent where there are no server actions. */
  ticket: string | undefined;
  memory: Memory;
}

/** Draws the one `generateUI` call that an MCP host has opened this document for. */
export class McpView extends GenuiElement {
  static readonly tag = 'genui-mcp-view';

  readonly #stream = document.createElement('genui-stream');
  #part: ToolPart = { toolCallId: '' };
  /** There are none until the result has come. */
  #actions: PageActions | undefined;
  /** Requests wait for it, so that nothing is looked up before the host has made the call. */
  readonly #result: Promise<Session>;
  #onResult!: (session: Session) => void;
  #finished: Promise<void> | undefined;

  constructor(
    private readonly app: App,
    registry: Registry,
  ) {
    super();
    this.#result = new Promise((resolve) => (this.#onResult = resolve));
    // An action's key derives from the ticket, which comes with the result.
    this.append(Object.assign(this.#stream, { registry, timeout, holdActions: true }));
    app.addEventListener('toolinputpartial', ({ arguments: input }) => this.#draw(input, 'input-streaming'));
    app.addEventListener('toolinput', ({ arguments: input }) => this.#draw(input, 'input-available'));
    app.addEventListener('toolresult', (result) => void (this.#finished ??= this.#finish(result)));
    app.addEventListener('toolcancelled', () => this.#stream.abort());
  }

  protected override provided(): Partial<Environment> {
    return { pageActions: this.#actions, endpoint: 'mcp:', send: this.#send };
  }

  protected override render(): unknown {
    return html`<slot></slot>`;
  }

  get #saved(): ViewState | undefined {
    return asSnapshot(this.app.getHostContext()?.viewState);
  }

  #draw(input: object | undefined, state: string): void {
    this.#part = { toolCallId: '', state, input };
    // A view that is opened again is drawn once, with what its reader did.
    if (this.#saved || this.#stream.life?.open === false) return;
    const { value, streaming } = toolPartProps(this.#part, true);
    Object.assign(this.#stream, { value, streaming });
  }

  async #finish(result: CallToolResult): Promise<void> {
    const stream = this.#stream;
    const { ticket, at, data, isLost } = await loadAnswer(this.app, result);
    const saved = this.#saved;
    const text = toolPartProps(this.#part, false).value;
    const events: WireEvent[] = [
      { type: 'start', id: ticket, at },
      ...(result.isError ? [failureEvent('failed')] : []),
    ];
    const memory = new Memory(this.app, stream, saved);
    if (isLost)
      memory.fault = 'The page could not load this answer’s data, so blocks that need it were not shown.';
    this.app.onteardown = () => memory.save().then(() => ({}));
    this.#actions = this.#pageActions(memory);
    this.#onResult({ ticket, memory });
    this.requestUpdate();

    stream.data = data;
    if (saved)
      stream.value = { ...saved, events: [...events, { type: 'tool_input', delta: text }, ...saved.events] };
    else {
      Object.assign(stream, { value: text, streaming: true }).renderNow();
      for (const event of events) stream.life?.push(event);
      stream.streaming = false;
    }
    stream.holdActions = false;
  }

  #pageActions(memory: Memory): PageActions {
    const run = async (_: never, { message }: PageActionContext): Promise<void> => {
      await memory.save();
      const { isError } = await this.app.sendMessage({
        role: 'user',
        content: [{ type: 'text', text: message }],
      });
      if (isError) throw new Error('The host did not take the message.');
    };
    return { reply: { ...replyAction(() => {}), run } };
  }

  /** Carries queries and the action protocol in calls of tools. */
  readonly #send = async (_: string, { body: request, signal }: RequestInit): Promise<Response> => {
    const { ticket, memory } = await this.#result;
    const { op, ...call } = JSON.parse(request as string) as { op: string };
    // With no ticket there are no server actions, and this reply says so.
    if (!ticket && op !== 'query') return Response.json({});
    const result = await this.app
      .callServerTool({ name: mcpToolFor(op), arguments: { ...call, ticket } }, { signal: signal! })
      .finally(() => signal!.throwIfAborted());
    const { status = 503, body = {}, notes } = Object(result.structuredContent) as Partial<McpActionResult>;
    if (notes) memory.notes = notes;
    return Response.json(body, { status });
  };
}

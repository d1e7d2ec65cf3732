import type { Interrupt, ResumeEntry, RunAgentInput } from '@ag-ui/client';
import { toolPrompt } from '../../../../registry/tool/prompt.js';
import { toolSpec, type ToolSpec } from '../../../../registry/tool/spec.js';
import type { FilePart, ModelEvent } from '../../../model/model.js';
import { isObject } from '../../../parse/json.js';
import { appPreface } from '../../../wire/turn.js';
import type { Identity, OperationContext } from '../../http/operation.js';
import { forRequest, type PerRequest } from '../../http/settings.js';
import { inTime } from '../../http/time-limit.js';
import type { Activity } from '../../tools/activity.js';
import { requestApproval, type Agent, type AgentTurn } from '../agent.js';
import { describeOutcome, isUndelivered, type Approval } from '../approval.js';
import { relayReply } from '../relay.js';
import type { Call } from '../reply.js';
import { ToolLoop, type Step } from '../tool-loop.js';
import { loadFiles, type StoredMessage } from '../with-files.js';
import { fromThread, toThread } from './messages.js';
import { AgUiRun } from './run.js';

export interface AgUiAgentOptions<User extends Identity = Identity> {
  url: string;
  /** The only headers that the agent gets. None of the browser's is passed on. */
  headers?: PerRequest<Record<string, string>, User> | undefined;
  /** Added to the run's `forwardedProps`, beside the user's id. */
  forwardedProps?: PerRequest<Record<string, unknown>, User> | undefined;
  /** What the reader is told while one of the agent's own tools runs, by the tool's name. */
  labels?: Readonly<Record<string, string>> | undefined;
  /** The media types of the files that it reads. By default, images and text. */
  fileTypes?: readonly string[] | undefined;
}

/** Of the wire events that an agent may send for the page, those that cannot pose as the server's own. */
const relayedEvents = ['reserve', 'block', 'links', 'activity'];

function resumeEntry({ interrupt, approved }: Approval, message: string): ResumeEntry {
  const { id: interruptId, expects } = interrupt!;
  const decision = expects === 'object' && approved !== undefined ? { approved } : approved;
  const payload = expects === 'string' ? message || undefined : decision;
  return payload === undefined
    ? { interruptId, status: 'cancelled' }
    : { interruptId, status: 'resolved', payload };
}

/** One turn of a conversation with an AG-UI agent. */
class AgUiTurn<User extends Identity> {
  #files = new Map<string, FilePart>();

  constructor(
    private readonly turn: AgentTurn<User>,
    private readonly options: AgUiAgentOptions<User>,
  ) {}

  async answer(): Promise<void> {
    const { turn } = this;
    this.#files = await loadFiles([...turn.history, ...turn.messages], turn.settings.store, this.options);
    try {
      this.#recallOutcomes();
      await this.#cancelInterrupts();
      await new ToolLoop(turn).run((appTools) => this.#step(appTools));
    } finally {
      // The agent still waits on these, so the next message must cancel them.
      for (const { title, interrupt } of turn.decided.filter(isUndelivered))
        requestApproval(turn, { title, interrupt: interrupt! });
    }
  }

  /** A retry must not resume the agent again, so it goes on from what the first answer learnt. */
  #recallOutcomes(): void {
    const { messages, decided } = this.turn;
    if (messages.length) return;
    for (const approval of decided.filter(({ interrupt }) => interrupt?.delivered)) {
      const [id, text] = [approval.interrupt!.callId, describeOutcome(approval)];
      messages.push({
        role: 'user',
        parts: [id ? { type: 'tool_result', id, text } : { type: 'text', text: appPreface + text }],
      });
    }
  }

  /** In a run of its own, since an agent that is resumed may not read a new message. The reader sees none of it. */
  async #cancelInterrupts(): Promise<void> {
    const { turn } = this;
    const resume = this.#resume();
    if (!resume.length || resume.some(({ status }) => status === 'resolved')) return;
    const run = await this.#prepareRun(turn.history, [], resume);
    try {
      for await (const event of run.events(turn.watchdog.signal)) void event;
    } catch (error) {
      // An agent that has restarted no longer knows the interrupt.
      if (!run.acknowledged) throw error;
    }
    await this.#markDelivered();
    turn.messages.unshift(...fromThread(run.added, []));
  }

  async #step(appTools: ToolSpec[]): Promise<Step> {
    const { turn } = this;
    const spec = toolSpec(turn.offer);
    // Many agents give their model neither `context` nor a system message, but all give it the tools.
    const tools = [{ ...spec, description: `${spec.description} ${toolPrompt(turn.offer)}` }, ...appTools];
    const isOurs = (name: string): boolean => tools.some((tool) => tool.name === name);
    const run = await this.#prepareRun([...turn.history, ...turn.messages], tools, this.#resume());
    const { reply, failure } = await relayReply((signal) => this.#forReader(run, isOurs, signal), turn);
    await this.#keepResults(run);

    reply.close(turn.settings.registry);
    const calls = reply.calls.filter(({ part }) => isOurs(part.name));
    // Some agents give a front-end tool a stand-in result, and ours takes its place.
    const added = run.added.filter(
      (one) => one.role !== 'tool' || !calls.some(({ part }) => part.id === one.toolCallId),
    );
    turn.messages.push(
      ...fromThread(
        added,
        reply.calls.map(({ part }) => part),
      ),
    );
    const pending = reply.calls.filter(({ part }) => !isOurs(part.name) && !run.answered.has(part.id));
    for (const interrupt of run.interrupts) this.#ask(interrupt, pending, run.interrupts.length === 1);
    return { calls, failure };
  }

  #ask({ id, message, toolCallId, responseSchema }: Interrupt, pending: Call[], isOnly: boolean): void {
    const { turn } = this;
    const call = pending.find(({ part }) =>
      toolCallId ? part.id === toolCallId : isOnly && pending.length === 1,
    )?.part;
    const type: unknown = responseSchema?.type;
    const expects = type === 'boolean' || type === 'string' ? type : 'object';
    const title = message || call?.name || 'Go on?';
    // A question is plain text, which the reader's next message answers.
    if (expects === 'string')
      for (const event of [{ type: 'paragraph' }, { type: 'text', delta: title }] as const)
        turn.presenter.show(event);
    requestApproval(turn, { title, input: call?.input, interrupt: { id, callId: call?.id, expects } });
  }

  /** Shows the agent's own calls as activity, and turns the rows that it sends into data sets. */
  async *#forReader(
    run: AgUiRun,
    isOurs: (tool: string) => boolean,
    signal: AbortSignal,
  ): AsyncGenerator<ModelEvent> {
    const { presenter, catalog } = this.turn;
    const { labels = {} } = this.options;
    const working = new Map<string, Activity>();
    try {
      for await (const event of run.events(signal)) {
        await this.#markDelivered();
        if (event.type === 'tool_start' && !isOurs(event.name))
          working.set(
            event.id,
            presenter.beginActivity(Object.hasOwn(labels, event.name) ? labels[event.name] : undefined),
          );
        for (const [id, activity] of working)
          if (run.answered.has(id) && working.delete(id)) activity.end('done');
        if (event.type !== 'wire') yield event;
        else if (event.event.type === 'data') {
          catalog.addSource(event.event.name, event.event);
          presenter.sets.finder.add(event.event.name);
        } else if (relayedEvents.includes(event.event.type) && !('key' in event.event)) yield event;
        // Its tool may be silent for long. The limit on the whole answer still holds.
        if (working.size && event.type === 'progress') yield { type: 'buffering' };
        if (event.type === 'stop')
          for (const [id, activity] of working) if (working.delete(id)) activity.end('done');
      }
    } finally {
      for (const activity of working.values()) activity.end('failed');
    }
  }

  #resume(): ResumeEntry[] {
    return this.turn.decided
      .filter(isUndelivered)
      .map((approval) => resumeEntry(approval, this.turn.message));
  }

  /** As soon as the agent responds, so that not even a crash has it resumed twice. */
  async #markDelivered(): Promise<void> {
    const told = this.turn.decided.filter(isUndelivered);
    for (const { interrupt } of told) interrupt!.delivered = true;
    if (told.length) await this.turn.saveDecided();
  }

  async #keepResults({ added }: AgUiRun): Promise<void> {
    for (const approval of this.turn.decided) {
      const result = added.find(
        (one) => one.role === 'tool' && one.toolCallId === approval.interrupt?.callId,
      )?.content;
      if (typeof result !== 'string') continue;
      approval.result = result;
      await this.turn.saveDecided();
    }
  }

  async #prepareRun(
    stored: readonly StoredMessage[],
    tools: ToolSpec[],
    resume: ResumeEntry[],
  ): Promise<AgUiRun> {
    const { context, system, settings } = this.turn;
    const given = <Value extends object>(
      name: string,
      option: PerRequest<Value, User> | undefined,
    ): Promise<Value | undefined> =>
      inTime(`${name}()`, forRequest(option, context as OperationContext<User>), settings.limits);
    const { user, page, timeZone, locale } = context;
    const more = await given('forwardedProps', this.options.forwardedProps);
    const input: RunAgentInput = {
      threadId: context.conversation,
      runId: crypto.randomUUID(),
      state: {},
      messages: [
        ...(system ? [{ id: 'genui-system', role: 'system', content: system } as const] : []),
        ...(await toThread(stored, this.#files)),
      ],
      tools: tools.map(({ name, description, schema }) => ({ name, description, parameters: schema })),
      context: [],
      // What `identify` returns may hold a token.
      forwardedProps: { user: user && { id: user.id }, page, timeZone, locale, ...more },
      ...(resume.length && { resume }),
    };
    return new AgUiRun(
      { url: this.options.url, headers: (await given('headers', this.options.headers)) ?? {} },
      input,
    );
  }
}

/** An agent of your own that speaks AG-UI over HTTP, for the handler's `agent` option. */
export function agUiAgent<User extends Identity = Identity>(options: AgUiAgentOptions<User>): Agent<User> {
  if (!isObject(options) || !/^https?:\/\//.test(options.url))
    throw new TypeError('agUiAgent needs a url that starts with http:// or https://.');
  return {
    provider: 'ag-ui',
    fileTypes: options.fileTypes,
    answer: (turn) => new AgUiTurn(turn, options).answer(),
  };
}

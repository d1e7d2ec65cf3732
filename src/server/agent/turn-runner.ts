import type { Span } from '@opentelemetry/api';
import { toolName } from '../../../registry/names.js';
import { stoppedReason } from '../../answer/life-cycle.js';
import {
  AnswerError,
  type FilePart,
  type Model,
  type ModelEvent,
  type ModelRequest,
  type ToolResult,
  type Usage,
} from '../../model/model.js';
import { emptyAnswer, stopFailure } from '../../model/stop-reasons.js';
import type { WireEvent } from '../../wire/events.js';
import { failureEvent, type FailureCode } from '../../wire/failures.js';
import type { FinishedTurn } from '../conversations/api.js';
import type { ChatSettings } from '../conversations/options.js';
import type { StoredMessage } from '../conversations/records.js';
import type { DataSets } from '../data/data-sets.js';
import { hasFiles, loadFiles, withFiles } from '../data/with-files.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { untilAborted } from '../http/time-limit.js';
import type { Display } from '../present/display.js';
import type { Toolbox } from '../tools/toolbox.js';
import { DeltaBatcher } from './delta-batcher.js';
import { Reply, type Call } from './reply.js';
import { markFailed, TurnTrace, usageAttributes } from './tracing.js';
import { Watchdog } from './watchdog.js';

export interface TurnSetup<User extends Identity> {
  model: Model;
  prompt: Omit<ModelRequest, 'messages'>;
  /** The runner adds to `messages`. */
  turn: { history: StoredMessage[]; messages: StoredMessage[] };
  display: Display<User>;
  toolbox: Toolbox<User>;
  sets: DataSets<User>;
  context: OperationContext<User> & { conversation: string };
  settings: ChatSettings<User>;
}

const isDisplay = ({ part }: Call): boolean => part.name === toolName;
const maxCallsAtOnce = 16;

/** Answers one message: calls the model, runs its tools, and adds all of it to the turn however it ends. */
export class TurnRunner<User extends Identity> {
  readonly tools: FinishedTurn['tools'] = [];
  readonly usage: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
  readonly #watchdog: Watchdog;
  readonly #trace: TurnTrace;
  #files = new Map<string, FilePart>();
  #stopReason: string | undefined;
  /** Data sets on their way to the reader. The model's next event waits for them. */
  #sending: Promise<void> | undefined;

  constructor(
    private readonly setup: TurnSetup<User>,
    private readonly stop: AbortSignal,
  ) {
    this.#watchdog = new Watchdog(stop, setup.settings.limits);
    this.#trace = new TurnTrace(setup.model, setup.context.conversation, setup.settings.tracer);
  }

  /** Resolves to the events that close the answer. It never rejects. */
  run(): Promise<WireEvent[]> {
    return this.#trace.turn(async (span) => {
      try {
        await this.#loop();
        return [{ type: 'end', stop_reason: this.#stopReason }];
      } catch (error) {
        if (this.#isStop(error)) return [{ type: 'end', stop_reason: stoppedReason }];
        markFailed(span, error);
        this.setup.settings.onError(error);
        return [failureEvent(this.#giveUp(error)), { type: 'end', stop_reason: this.#stopReason }];
      } finally {
        this.#watchdog.stop();
        this.setup.display.listSources();
        span.setAttributes(usageAttributes(this.usage));
      }
    });
  }

  #isStop(error: unknown): boolean {
    return this.stop.aborted && !(error instanceof AnswerError);
  }

  /** Left in the history, what the provider refused would get every later message refused too. */
  #giveUp(error: unknown): FailureCode {
    const { messages } = this.setup.turn;
    const code = error instanceof AnswerError ? error.code : 'failed';
    const blamesFiles = hasFiles(messages) && (code === 'conversation_full' || code === 'unreadable_file');
    if (blamesFiles || (code === 'failed' && !this.usage.outputTokens))
      messages.splice(0, Infinity, ...withFiles(messages));
    else if (code === 'blocked' || code === 'conversation_full') messages.length = 0;
    return blamesFiles ? 'unreadable_file' : code;
  }

  async #loop(): Promise<void> {
    const { display, settings, turn, model, prompt } = this.setup;
    this.#files = await loadFiles([...turn.history, ...turn.messages], settings.store, model);
    for (let stepsLeft = settings.limits.steps - 1; ; stepsLeft--) {
      const reply = new Reply();
      let failure = await this.#trace.modelCall(prompt.maxTokens, (span) => this.#call(reply, span));
      // Showing blocks needs no further call. A lookup does, even one that came with blocks.
      const last = reply.calls.every(isDisplay);
      if (!last && stepsLeft <= 0)
        failure ??= new AnswerError('failed', 'The model was still calling tools at limits.steps.');

      const parts = reply.close(settings.registry);
      const results = await this.#results(reply.calls, !failure);
      if (!last && stepsLeft === 1) results.at(-1)!.text += '\n\nNo more lookups are possible. Answer now.';
      turn.messages.push({ role: 'assistant', parts }, { role: 'user', parts: results });

      if (failure) throw failure;
      if (last) break;
      this.#watchdog.signal.throwIfAborted();
      display.show({ type: 'paragraph' });
    }
    if (!display.hasContent) throw emptyAnswer();
  }

  /** Resolves to why the call failed, if it did. */
  async #call(reply: Reply, span: Span): Promise<unknown> {
    const { signal } = this.#watchdog;
    const batcher = new DeltaBatcher((event) => this.#take(event, reply));
    const failure = await untilAborted(this.#listen(batcher, span), signal).then(
      // A model that is aborted may end its stream without a word.
      () => (reply.stopReason ? undefined : signal.reason) ?? stopFailure(reply.stopReason),
      // Only the token counts follow a stop, and an answer is whole without them.
      (error: unknown) => (reply.stopReason ? undefined : error) ?? stopFailure(reply.stopReason),
    );
    batcher.close();
    this.#watchdog.rest();
    this.#stopReason = reply.stopReason;
    if (reply.stopReason) span.setAttribute('gen_ai.response.finish_reasons', [reply.stopReason]);
    if (failure && !this.#isStop(failure)) markFailed(span, failure);
    return failure;
  }

  #count(usage: Usage, span: Span): void {
    const { settings, context } = this.setup;
    for (const name of Object.keys(this.usage) as (keyof Usage)[]) this.usage[name] += usage[name] ?? 0;
    span.setAttributes(usageAttributes(usage));
    void Promise.resolve()
      .then(() => settings.onUsage?.(usage, context))
      .catch(settings.onError);
  }

  async #listen(batcher: DeltaBatcher, span: Span): Promise<void> {
    const { model, prompt, turn } = this.setup;
    const watchdog = this.#watchdog;
    const messages = withFiles([...turn.history, ...turn.messages], this.#files);
    watchdog.signal.throwIfAborted();
    watchdog.feed();
    for await (const event of model.stream({ ...prompt, messages }, watchdog.signal)) {
      if (watchdog.signal.aborted) return;
      if (event.type === 'buffering') watchdog.rest();
      else watchdog.feed();
      if (event.type === 'usage') this.#count(event.usage, span);
      batcher.push(event);
      if (this.#sending) {
        // A slow set is not the model's silence.
        watchdog.rest();
        await this.#sending;
        this.#sending = undefined;
        watchdog.feed();
      }
    }
  }

  /** It may run from a timer, where an exception would end the process. */
  #take(event: ModelEvent, reply: Reply): void {
    const { display } = this.setup;
    try {
      reply.take(event);
      if (display.show(event) && !this.#watchdog.signal.aborted) this.#sending = display.sendData();
    } catch (error) {
      this.#watchdog.stop(error);
    }
  }

  /** Every call gets a result, run or not: a history with an unanswered call is refused. */
  async #results(calls: Call[], mayRun: boolean): Promise<ToolResult[]> {
    const { display, toolbox, sets, context } = this.setup;
    const { signal } = this.#watchdog;
    return Promise.all(
      calls.map(async (call, index): Promise<ToolResult> => {
        const result = { type: 'tool_result', id: call.part.id } as const;
        if (isDisplay(call)) {
          const preface = mayRun || call.wellFormed ? '' : 'The answer stopped before this call was whole. ';
          return { ...result, text: preface + (await display.finish(call.part.id, signal)) };
        }
        const obstacle =
          ((!mayRun || signal.aborted) && 'the answer stopped first') ||
          (!call.wellFormed && 'the input is not a JSON object') ||
          (index >= maxCallsAtOnce && `at most ${maxCallsAtOnce} calls run at once`);
        if (obstacle) return { ...result, text: `Not run: ${obstacle}.`, failed: true };
        return this.#trace.tool(call.part, async (span) => {
          const outcome = await toolbox.run(call.part, { ...context, signal }, sets, display);
          const { text, failed = false } = outcome;
          if (failed) markFailed(span, undefined);
          this.tools.push({ name: call.part.name, input: call.part.input, result: text, failed });
          return outcome;
        });
      }),
    );
  }
}

import { toolName } from '../../../registry/names.js';
import { stoppedReason } from '../../answer/life-cycle.js';
import {
  AnswerError,
  type Message,
  type Model,
  type ModelRequest,
  type ToolResult,
} from '../../model/model.js';
import { emptyAnswer, stopFailure } from '../../model/stop-reasons.js';
import type { WireEvent } from '../../wire/events.js';
import { failureEvent } from '../../wire/failures.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { untilAborted } from '../http/time-limit.js';
import type { DataSets } from './data-sets.js';
import type { Display } from './display.js';
import type { ChatSettings } from './options.js';
import { Reply, type Call } from './reply.js';
import type { Toolbox } from './toolbox.js';
import { Watchdog } from './watchdog.js';

export interface TurnSetup<User extends Identity> {
  model: Model;
  prompt: Omit<ModelRequest, 'messages'>;
  /** The runner adds to `messages`. */
  turn: { history: Message[]; messages: Message[] };
  display: Display<User>;
  toolbox: Toolbox<User>;
  sets: DataSets<User>;
  context: OperationContext<User>;
  settings: ChatSettings<User>;
}

const isDisplay = ({ part }: Call): boolean => part.name === toolName;
const maxCallsAtOnce = 16;

/** Answers one message: calls the model, runs its tools, and adds all of it to the turn however it ends. */
export class TurnRunner<User extends Identity> {
  readonly #watchdog: Watchdog;
  #stopReason: string | undefined;

  constructor(
    private readonly setup: TurnSetup<User>,
    private readonly stop: AbortSignal,
  ) {
    this.#watchdog = new Watchdog(stop, setup.settings.limits);
  }

  /** Resolves to the events that close the answer. It never rejects. */
  async run(): Promise<WireEvent[]> {
    const { settings, turn } = this.setup;
    const closing: WireEvent[] = [];
    try {
      await this.#loop();
    } catch (error) {
      if (this.stop.aborted && !(error instanceof AnswerError))
        return [{ type: 'end', stop_reason: stoppedReason }];
      const code = error instanceof AnswerError ? error.code : 'failed';
      // Left in the history, such a message would get every later one refused too.
      if (code === 'blocked' || code === 'conversation_full') turn.messages.length = 0;
      settings.onError(error);
      closing.push(failureEvent(code));
    } finally {
      this.#watchdog.stop();
    }
    return [...closing, { type: 'end', stop_reason: this.#stopReason }];
  }

  async #loop(): Promise<void> {
    const { display, settings, turn } = this.setup;
    for (let stepsLeft = settings.limits.steps - 1; ; stepsLeft--) {
      const reply = new Reply();
      let failure = await untilAborted(this.#listen(reply), this.#watchdog.signal).then(
        // A model that is aborted may end its stream without a word.
        () => (reply.stopReason ? undefined : this.#watchdog.signal.reason) ?? stopFailure(reply.stopReason),
        // Only the token counts follow a stop, and an answer is whole without them.
        (error: unknown) => (reply.stopReason ? undefined : error) ?? stopFailure(reply.stopReason),
      );
      this.#watchdog.rest();
      this.#stopReason = reply.stopReason;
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

  async #listen(reply: Reply): Promise<void> {
    const { model, prompt, turn, display, settings, context } = this.setup;
    const watchdog = this.#watchdog;
    const messages = [...turn.history, ...turn.messages];
    watchdog.signal.throwIfAborted();
    watchdog.feed();
    for await (const event of model.stream({ ...prompt, messages }, watchdog.signal)) {
      if (watchdog.signal.aborted) return;
      if (event.type === 'buffering') watchdog.rest();
      else watchdog.feed();
      if (event.type === 'usage')
        void Promise.resolve()
          .then(() => settings.onUsage?.(event.usage, context))
          .catch(settings.onError);
      reply.take(event);
      if (display.show(event)) {
        // A slow set is not the model's silence.
        watchdog.rest();
        await display.sendData();
        watchdog.feed();
      }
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
        return toolbox.run(call.part, { ...context, signal }, sets);
      }),
    );
  }
}

import { toolName } from '../../../registry/names.js';
import type { Offer } from '../../../registry/tool/offer.js';
import { toolPrompt } from '../../../registry/tool/prompt.js';
import { toolSpec, type ToolSpec } from '../../../registry/tool/spec.js';
import {
  AnswerError,
  type Model,
  type ModelRequest,
  type ToolResult,
  type Usage,
} from '../../model/model.js';
import type { Identity, OperationContext } from '../http/operation.js';
import type { Settings } from '../http/settings.js';
import type { Toolbox } from '../tools/toolbox.js';
import type { Agent, AgentTurn } from './agent.js';
import { relayReply, reviewResult } from './relay.js';
import type { Call } from './reply.js';
import { markFailed, usageAttributes } from './tracing.js';
import { hasFiles, loadFiles, withFiles } from './with-files.js';

const maxCallsAtOnce = 16;

const showsBlocks = ({ part }: Call): boolean => part.name === toolName;

/** Left in the history, what the provider refused would get every later message refused too. */
function dropRefused(
  { messages, report }: Pick<AgentTurn<never>, 'messages' | 'report'>,
  error: unknown,
): unknown {
  const code = error instanceof AnswerError ? error.code : 'failed';
  const blamesFiles = hasFiles(messages) && (code === 'conversation_full' || code === 'unreadable_file');
  if (blamesFiles || (code === 'failed' && !report.usage.outputTokens))
    messages.splice(0, Infinity, ...withFiles(messages));
  else if (code === 'blocked' || code === 'conversation_full') messages.length = 0;
  return blamesFiles ? new AnswerError('unreadable_file', (error as Error).message, { cause: error }) : error;
}

/** Calls a model, runs the tools that it asks for, and calls it again with their results. */
export class ModelAgent<User extends Identity> implements Agent<User> {
  readonly provider: Model['provider'];
  readonly id: Model['id'];
  readonly fileTypes: Model['fileTypes'];
  #lastOffer: { key: string; spec: ToolSpec } | undefined;

  constructor(
    private readonly model: Model,
    private readonly settings: Settings & { toolbox: Toolbox<User> },
    private readonly onUsage?: (usage: Usage, context: OperationContext<User>) => unknown,
  ) {
    ({ provider: this.provider, id: this.id, fileTypes: this.fileTypes } = model);
  }

  async answer(turn: AgentTurn<User>): Promise<void> {
    try {
      await this.#loop(turn);
    } catch (error) {
      throw turn.watchdog.isStop(error) ? error : dropRefused(turn, error);
    }
  }

  async #loop(turn: AgentTurn<User>): Promise<void> {
    const { store, limits, registry, toolbox } = this.settings;
    const { system, offer, history, messages } = turn;
    const tools = [this.#specFor(offer), ...toolbox.specs];
    const prompt = { system, toolPrompt: toolPrompt(offer), tools, maxTokens: limits.outputTokens };
    const files = await loadFiles([...history, ...messages], store, this.model);

    for (let stepsLeft = limits.steps - 1; ; stepsLeft--) {
      const called = await this.#call(
        { ...prompt, messages: withFiles([...history, ...messages], files) },
        turn,
      );
      const { calls } = called.reply;
      let { failure } = called;
      // Showing blocks needs no further call. A lookup does, even one that came with blocks.
      const isLast = calls.every(showsBlocks);
      if (!isLast && stepsLeft <= 0)
        failure ??= new AnswerError('failed', 'The model was still calling tools at limits.steps.');

      const parts = called.reply.close(registry);
      const results = await Promise.all(calls.map((call, at) => this.#resultOf(call, at, turn, !!failure)));
      if (!isLast && stepsLeft === 1) results.at(-1)!.text += '\n\nNo more lookups are possible. Answer now.';
      messages.push({ role: 'assistant', parts }, { role: 'user', parts: results });

      if (failure) throw failure;
      if (isLast) return;
      turn.watchdog.signal.throwIfAborted();
      turn.presenter.show({ type: 'paragraph' });
    }
  }

  /** Most messages make the same offer, and their answers then share one schema. */
  #specFor(offer: Offer): ToolSpec {
    const key = JSON.stringify({ ...offer, registry: undefined });
    if (this.#lastOffer?.key !== key) this.#lastOffer = { key, spec: toolSpec(offer) };
    return this.#lastOffer.spec;
  }

  #call(request: ModelRequest, turn: AgentTurn<User>): ReturnType<typeof relayReply> {
    return turn.trace.modelCall(request.maxTokens, async (span) => {
      const onUsage = (usage: Usage): void => {
        span.setAttributes(usageAttributes(usage));
        Promise.resolve()
          .then(() => this.onUsage?.(usage, turn.context))
          .catch(this.settings.onError);
      };
      const { reply, failure } = await relayReply(
        (signal) => this.model.stream(request, signal),
        turn,
        onUsage,
      );
      if (reply.stopReason) span.setAttribute('gen_ai.response.finish_reasons', [reply.stopReason]);
      if (failure && !turn.watchdog.isStop(failure)) markFailed(span, failure);
      return { reply, failure };
    });
  }

  /** Every call gets a result, run or not: providers refuse a history with an unanswered call. */
  async #resultOf(
    call: Call,
    place: number,
    turn: AgentTurn<User>,
    replyFailed: boolean,
  ): Promise<ToolResult> {
    if (showsBlocks(call)) return reviewResult(call, turn, replyFailed);
    const { part } = call;
    const { signal } = turn.watchdog;
    const obstacle =
      ((replyFailed || signal.aborted) && 'the answer stopped first') ||
      (!call.wellFormed && 'the input is not a JSON object') ||
      (place >= maxCallsAtOnce && `at most ${maxCallsAtOnce} calls run at once`);
    if (obstacle) return { type: 'tool_result', id: part.id, text: `Not run: ${obstacle}.`, failed: true };
    return turn.trace.tool(part, async (span) => {
      const result = await this.settings.toolbox.run(
        part,
        { ...turn.context, signal },
        turn.catalog,
        turn.presenter,
      );
      const { text, failed = false } = result;
      if (failed) markFailed(span, undefined);
      turn.report.tools.push({ name: part.name, input: part.input, result: text, failed });
      return result;
    });
  }
}

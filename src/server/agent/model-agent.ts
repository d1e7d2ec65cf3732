import type { Offer } from '../../../registry/tool/offer.js';
import { toolPrompt } from '../../../registry/tool/prompt.js';
import { toolSpec, type ToolSpec } from '../../../registry/tool/spec.js';
import { AnswerError, type Model, type ModelRequest, type Usage } from '../../model/model.js';
import type { Identity } from '../http/operation.js';
import type { Agent, AgentTurn } from './agent.js';
import { relayReply } from './relay.js';
import { ToolLoop, type Step } from './tool-loop.js';
import { markFailed, usageAttributes } from './tracing.js';
import { hasFiles, loadFiles, withFiles } from './with-files.js';

const estimateTokens = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);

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

/** Answers with a model, the app's tools and `generateUI`. */
export class ModelAgent<User extends Identity> implements Agent<User> {
  readonly provider: Model['provider'];
  readonly id: Model['id'];
  readonly fileTypes: Model['fileTypes'];
  #lastOffer: { key: string; spec: ToolSpec } | undefined;

  constructor(private readonly model: Model) {
    ({ provider: this.provider, id: this.id, fileTypes: this.fileTypes } = model);
  }

  async answer(turn: AgentTurn<User>): Promise<void> {
    const { system, offer, history, messages, settings } = turn;
    const prompt = { system, toolPrompt: toolPrompt(offer), maxTokens: settings.limits.outputTokens };
    try {
      const files = await loadFiles([...history, ...messages], settings.store, this.model);
      await new ToolLoop(turn).run((appTools) => {
        const tools = [this.#specFor(offer), ...appTools];
        return this.#call({ ...prompt, tools, messages: withFiles([...history, ...messages], files) }, turn);
      });
    } catch (error) {
      throw turn.watchdog.isStop(error) ? error : dropRefused(turn, error);
    }
  }

  /** Most messages make the same offer, and their answers then share one schema. */
  #specFor(offer: Offer): ToolSpec {
    const key = JSON.stringify({ ...offer, registry: undefined });
    if (this.#lastOffer?.key !== key) this.#lastOffer = { key, spec: toolSpec(offer) };
    return this.#lastOffer.spec;
  }

  #call(request: ModelRequest, turn: AgentTurn<User>): Promise<Step> {
    return turn.trace.modelCall(request.maxTokens, async (span) => {
      let tokens: number | undefined;
      const onUsage = (usage: Usage): void => {
        span.setAttributes(usageAttributes(usage));
        tokens = Object.values(usage).reduce((sum: number, count) => sum + (Number(count) || 0), tokens ?? 0);
      };
      const { reply, failure } = await relayReply(
        (signal) => this.model.stream(request, signal, turn.context),
        turn,
        onUsage,
      );
      if (reply.stopReason) span.setAttribute('gen_ai.response.finish_reasons', [reply.stopReason]);
      if (failure && !turn.watchdog.isStop(failure)) markFailed(span, failure);
      turn.messages.push({ role: 'assistant', parts: reply.close(turn.settings.registry) });
      // A provider gives its counts last, so a call that is stopped has none, though it was paid for.
      const wasPaidFor = !failure || turn.watchdog.signal.aborted || turn.messages.at(-1)!.parts.length;
      turn.spend(
        tokens ??
          (wasPaidFor ? estimateTokens([turn.history, turn.messages, request.tools, request.system]) : 0),
      );
      return { calls: reply.calls, failure };
    });
  }
}

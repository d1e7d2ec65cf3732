import { toolName } from '../../../registry/names.js';
import type { ToolSpec } from '../../../registry/tool/spec.js';
import { AnswerError, type ToolCall, type ToolResult } from '../../model/model.js';
import type { Identity } from '../http/operation.js';
import { unexplainedFailure, type ApprovalRequest } from '../tools/toolbox.js';
import { requestApproval, type AgentTurn } from './agent.js';
import { approvalEvent, writeOutcome, type Approval } from './approval.js';
import type { Call } from './reply.js';
import { markFailed } from './tracing.js';

/** One reply of a model or an agent, which has already been added to the turn's messages. */
export interface Step {
  /** The calls that are ours to answer. */
  calls: Call[];
  failure: unknown;
}

const maxCallsAtOnce = 16;
const claimTtl = 24 * 60 * 60_000;

const showsBlocks = ({ part }: Call): boolean => part.name === toolName;

/** Answers a turn in steps: it runs the tools that a reply calls, and asks again with their results. */
export class ToolLoop<User extends Identity> {
  constructor(private readonly turn: AgentTurn<User>) {}

  async run(step: (appTools: ToolSpec[]) => Promise<Step>): Promise<void> {
    const { turn } = this;
    for (const approval of turn.decided) if (approval.state === 'running') await this.#runApproved(approval);

    for (let stepsLeft = turn.settings.limits.steps - 1; ; stepsLeft--) {
      turn.watchdog.signal.throwIfAborted();
      const { calls, ...reply } = await step(turn.toolbox.specs);
      // Showing blocks needs no further step. A lookup does, even one that came with blocks.
      const isLast = calls.every(showsBlocks);
      if (!isLast && stepsLeft <= 0)
        reply.failure ??= new AnswerError('failed', 'The model was still calling tools at limits.steps.');

      const results = await Promise.all(calls.map((call, at) => this.#resultOf(call, at, !!reply.failure)));
      if (!isLast && stepsLeft === 1) results.at(-1)!.text += '\n\nNo more lookups are possible. Answer now.';
      turn.messages.push({ role: 'user', parts: results });

      if (reply.failure) throw reply.failure;
      if (isLast) return;
      turn.watchdog.signal.throwIfAborted();
      if (turn.waiting.length) return;
      turn.presenter.show({ type: 'paragraph' });
    }
  }

  /** Every call gets a result, run or not: providers refuse a history with an unanswered call. */
  async #resultOf(call: Call, place: number, replyFailed: boolean): Promise<ToolResult> {
    const { part, wellFormed } = call;
    const { signal } = this.turn.watchdog;
    const result = { type: 'tool_result', id: part.id } as const;
    if (showsBlocks(call)) {
      const preface = replyFailed && !wellFormed ? 'The answer stopped before this call was whole. ' : '';
      return { ...result, text: preface + (await this.turn.presenter.review(part.id, signal)).note };
    }
    const obstacle =
      ((replyFailed || signal.aborted) && 'the answer stopped first') ||
      (!wellFormed && 'the input is not a JSON object') ||
      (place >= maxCallsAtOnce && `at most ${maxCallsAtOnce} calls run at once`);
    if (obstacle) return { ...result, text: `Not run: ${obstacle}.`, failed: true };
    return this.#runTool(part, (request) => requestApproval(this.turn, { ...request, call: part }));
  }

  #runTool(call: ToolCall, approval: 'granted' | ((request: ApprovalRequest) => void)): Promise<ToolResult> {
    const { trace, context, watchdog, catalog, presenter, report, toolbox } = this.turn;
    return trace.tool(call, async (span) => {
      const result = await toolbox.run(
        call,
        { ...context, signal: watchdog.signal },
        catalog,
        presenter,
        approval,
      );
      const { text, failed = false } = result;
      if (failed) markFailed(span, undefined);
      report.tools.push({ name: call.name, input: call.input, result: text, failed });
      return result;
    });
  }

  /** Until its outcome is saved, the conversation says that it is not known. So a crash leaves nothing false. */
  async #runApproved(approval: Approval): Promise<void> {
    const { turn } = this;
    approval.state = 'unknown';
    // The conversation's lock already bars a second run. A claim also outlasts a failover or a power cut.
    if (await turn.settings.store.add(`approval:${approval.id}`, '1', claimTtl)) {
      const { text, failed } = await this.#runTool(approval.call!, 'granted');
      if (!failed || text !== unexplainedFailure) approval.state = failed ? 'failed' : 'done';
      approval.result = text;
    }
    writeOutcome(turn.history, approval);
    await turn.saveDecided();
    turn.presenter.show({ type: 'wire', event: approvalEvent(approval) });
  }
}

import type { FailureCode } from '../../failures.js';
import { AnswerError } from '../model.js';

const complete = new Set(['end_turn', 'tool_use', 'stop_sequence']);

const failing = new Map<string, [FailureCode, string]>([
  ['max_tokens', ['truncated', 'Raise limits.outputTokens to allow longer answers.']],
  ['guardrail_intervened', ['blocked', 'Your guardrail blocked or masked the message or its answer.']],
  ['content_filtered', ['blocked', "The model's own content filter stopped it."]],
  ['malformed_model_output', ['failed', 'Its output could not be read.']],
  ['malformed_tool_use', ['failed', 'Its tool call could not be read.']],
  ['model_context_window_exceeded', ['conversation_full', 'Lower limits.historyLength for this model.']],
]);

/** The failure that a stop reason stands for, if any. An unknown reason is not taken for success. */
export function stopFailure(reason: string | undefined): AnswerError | undefined {
  if (reason === undefined)
    return new AnswerError('disconnected', "The model's stream ended before its message did.");
  if (complete.has(reason)) return undefined;
  const [code, advice] = failing.get(reason) ?? ['failed', 'That reason is not a known one.'];
  return new AnswerError(code, `The model stopped with ${reason}. ${advice}`);
}

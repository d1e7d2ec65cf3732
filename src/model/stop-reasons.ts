import type { FailureCode } from '../wire/failures.js';
import { AnswerError } from './model.js';

/** Every provider's words for an answer that is whole. */
const complete =
  /^(end_turn|stop|stop_sequence|eos|eos_token|tool_use|tool_calls|function_call|pause_turn|completed|success)$/;

const failing: [RegExp, FailureCode, advice: string][] = [
  [
    /^(length|max_tokens|max_output_tokens)$/,
    'truncated',
    'Raise limits.outputTokens to allow longer answers.',
  ],
  [/^guardrail_intervened$/, 'blocked', 'Your guardrail blocked the message or its answer.'],
  [/^(refusal|safety|content_filter(ed)?)$/, 'blocked', "The model's own content filter stopped it."],
  [/^model_context_window_exceeded$/, 'conversation_full', 'Lower limits.historyLength for this model.'],
  [/^(abort|cancelled|interrupted)$/, 'disconnected', 'It was ended before its answer was whole.'],
  [/^interrupt$/, 'paused', 'The agent waits for a run that resumes it.'],
  [/^malformed_/, 'failed', 'What it wrote could not be read.'],
  [/^(error|incomplete)$/, 'failed', 'The provider gave no cause.'],
];

/** The failure that a stop reason stands for, if any. An unknown reason is not taken for success. */
export function stopFailure(reason: string | undefined): AnswerError | undefined {
  if (reason === undefined)
    return new AnswerError('disconnected', "The model's stream ended before its message did.");
  const word = reason.toLowerCase().replaceAll('-', '_');
  if (complete.test(word)) return undefined;
  const [, code = 'failed', advice = 'That reason is not a known one.'] =
    failing.find(([words]) => words.test(word)) ?? [];
  return new AnswerError(code, `The model stopped with ${reason}. ${advice}`);
}

export const emptyAnswer = (): AnswerError => new AnswerError('failed', 'The model gave an empty answer.');

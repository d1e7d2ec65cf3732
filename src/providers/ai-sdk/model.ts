import type { APICallError, JSONSchema7, LanguageModelV3, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { isOutOfCredit } from '../../adapters/decoder.js';
import type { Habits } from '../../adapters/reply-text.js';
import { imagesAndText, mediaTypes } from '../../model/files.js';
import type { Model, ModelEvent, ModelRequest } from '../../model/model.js';
import { Backoff, sleep } from '../../timing/backoff.js';
import { PartDecoder } from './decoder.js';
import { accountOf, explain } from './explain.js';
import { isPrivate, toPrompt } from './prompt.js';

/** A language model of the AI SDK, of version 5 or later. */
export interface AiSdkModel {
  readonly specificationVersion: 'v2' | 'v3' | 'v4';
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

/** Further attempts after a failure that may pass. */
const maxRetries = 2;
/** A reader is told that the assistant is busy, sooner than wait longer than this many milliseconds. */
const longestWait = 10_000;
const wantsOtherLimitName = /unsupported param.*max_tokens/is;
const tooManyTokens =
  /max_(completion_)?tokens.*(too large|exceed|less than|at most|>)|maximum context length/is;

/** How many milliseconds the provider asks to be left alone, if it says. */
function retryAfter({ responseHeaders: headers = {} }: Partial<APICallError>): number | undefined {
  const value = headers['retry-after'] ?? '';
  const delays = [
    parseFloat(headers['retry-after-ms'] ?? ''),
    1000 * parseFloat(value),
    Date.parse(value) - Date.now(),
  ];
  return delays.find((delay) => !Number.isNaN(delay));
}

/** For each attempt, the first message that keeps its reasoning: the first of all, then this turn's, then none. */
function reasoningStarts({ messages }: ModelRequest): number[] {
  const turn = messages.findLastIndex(
    ({ role, parts }) => role === 'user' && parts[0]?.type !== 'tool_result',
  );
  const holdsAny = (start: number, end?: number): boolean =>
    messages.slice(start, end).some(({ parts }) => parts.some(isPrivate));
  return [0, ...(holdsAny(0, turn) ? [turn] : []), ...(holdsAny(turn) ? [Infinity] : [])];
}

/** With `slow`, silence is no stall: a local server may load its model first, and send a tool call in one piece. */
export function fromLanguageModel(given: AiSdkModel, { slow = false } = {}): Model {
  const { specificationVersion: version, provider, modelId } = given;
  const model = `${provider} ${modelId}`;
  const providerName = provider.split('.')[0]!;
  const habits: Habits = {};
  /** OpenAI's newer models take their limit only as `max_completion_tokens`. */
  let renamesLimit = false;
  const alive: ModelEvent = { type: slow ? 'buffering' : 'progress' };

  async function open(
    request: ModelRequest,
    abortSignal: AbortSignal,
  ): Promise<ReadableStream<LanguageModelV3StreamPart>> {
    const tools = request.tools.map(({ name, description, schema }) => ({
      type: 'function' as const,
      name,
      description,
      inputSchema: schema as JSONSchema7,
      // OpenAI's Responses API would otherwise make every optional field required.
      strict: false,
    }));
    const starts = reasoningStarts(request);
    let maxOutputTokens = Number.isFinite(request.maxTokens) ? request.maxTokens : undefined;
    for (const backoff = new Backoff({ first: 300, longest: longestWait }); ;) {
      const isRenamed = renamesLimit;
      const limit = isRenamed
        ? { providerOptions: { [providerName]: { max_completion_tokens: maxOutputTokens } } }
        : { maxOutputTokens };
      try {
        const prompt = toPrompt(request, { model, provider, version, privateFrom: starts[0]! });
        return (await (given as LanguageModelV3).doStream({ prompt, tools, abortSignal, ...limit })).stream;
      } catch (error) {
        const refusal = Object(error) as Partial<APICallError>;
        const { statusCode, isRetryable } = refusal;
        const account = statusCode === 400 ? accountOf(error) : '';
        if (!isRenamed && wantsOtherLimitName.test(account)) renamesLimit = true;
        else if (maxOutputTokens && tooManyTokens.test(account)) maxOutputTokens = undefined;
        // Providers refuse reasoning for many causes, such as a prompt that has been trimmed since it was signed.
        else if ((statusCode === 400 || statusCode === 422) && starts.length > 1) starts.shift();
        else {
          const delay = Math.max(backoff.next(), retryAfter(refusal) ?? 0);
          if (!isRetryable || isOutOfCredit(error) || backoff.attempts > maxRetries || delay > longestWait)
            throw error;
          await sleep(delay, abortSignal);
        }
        abortSignal.throwIfAborted();
      }
    }
  }

  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const decoder = new PartDecoder(model, provider, habits);
    try {
      yield alive;
      for await (const part of await open(request, signal)) {
        let last: ModelEvent | undefined;
        for (last of decoder.decode(part)) yield last;
        if (slow || !last) yield alive;
      }
    } catch (error) {
      signal.throwIfAborted();
      throw explain(error, model);
    }
  }

  return {
    provider: providerName,
    id: modelId,
    fileTypes: [...imagesAndText, mediaTypes.pdf],
    stream,
  };
}

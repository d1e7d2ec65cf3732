import type { JSONSchema7, LanguageModelV3, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { imagesAndText, mediaTypes } from '../../model/files.js';
import type { Model, ModelEvent, ModelRequest } from '../../model/model.js';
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

/** Milliseconds before each further attempt, after a failure that may pass. */
const pauses = [300, 1200];
const tooManyTokens =
  /max_(completion_)?tokens.*(too large|exceed|less than|at most|>)|maximum context length/is;

/** Where the messages that keep their reasoning begin: all of them, then this turn's, then none. */
function retreats({ messages }: ModelRequest): number[] {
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
    }));
    const starts = retreats(request);
    let maxOutputTokens = Number.isFinite(request.maxTokens) ? request.maxTokens : undefined;
    for (let retries = 0; ;) {
      try {
        const prompt = toPrompt(request, { model, version, privateFrom: starts[0]! });
        return (await (given as LanguageModelV3).doStream({ prompt, tools, maxOutputTokens, abortSignal }))
          .stream;
      } catch (error) {
        const { statusCode, isRetryable } = Object(error) as { statusCode?: number; isRetryable?: boolean };
        if (statusCode === 400 && maxOutputTokens && tooManyTokens.test(accountOf(error)))
          maxOutputTokens = undefined;
        // Providers refuse reasoning for many causes, such as a prompt that has been trimmed since it was signed.
        else if ((statusCode === 400 || statusCode === 422) && starts.length > 1) starts.shift();
        else if (isRetryable && retries < pauses.length)
          await new Promise((resolve) => setTimeout(resolve, pauses[retries++]));
        else throw error;
        abortSignal.throwIfAborted();
      }
    }
  }

  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const decoder = new PartDecoder(model);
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
    provider: provider.split('.')[0],
    id: modelId,
    fileTypes: [...imagesAndText, mediaTypes.pdf],
    stream,
  };
}

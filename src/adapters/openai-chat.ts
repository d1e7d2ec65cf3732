import { defineAdapter, type Adapter } from './adapter.js';
import { Calls, providerError, textEvents, type Decoder } from './decoder.js';
import { ReplyText } from './reply-text.js';

interface ToolCallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: string };
}

interface CompletionChunk {
  choices?: {
    index?: number;
    delta?: { content?: string | null; refusal?: string | null; tool_calls?: ToolCallDelta[] | null };
    finish_reason?: string | null;
  }[];
  error?: unknown;
}

function completionsDecoder(): Decoder<CompletionChunk> {
  const calls = new Calls();
  const text = new ReplyText();
  const byIndex = new Map<number, string>();
  const names = new Map<string | undefined, string>();
  let last: string | undefined;

  /**
   * Gemini sends no index, and sometimes no id. Some gateways give every call the index 0. So an id decides, then
   * a name that is not that of the call at this index, and only then the index.
   */
  const idOf = ({ id, index, function: called }: ToolCallDelta): string | undefined => {
    const known = index == null ? last : byIndex.get(index);
    const starts = called?.name && (index == null || called.name !== names.get(known));
    return id || (starts ? `call_${names.size}` : known);
  };

  return {
    *decode({ choices, error }) {
      if (error) throw providerError(error);
      const { delta, finish_reason } = choices?.find(({ index }) => !index) ?? {};
      if (delta?.content) yield* text.write(delta.content);
      if (delta?.tool_calls?.length || finish_reason) yield* text.flush();
      yield* textEvents(delta?.refusal);
      for (const piece of delta?.tool_calls ?? []) {
        const id = idOf(piece);
        if (!id) continue;
        const { name, arguments: input = '' } = piece.function ?? {};
        if (piece.index != null) byIndex.set(piece.index, id);
        if (name) names.set(id, name);
        last = id;
        yield* calls.start(id, name ?? undefined);
        yield* calls.input(id, input);
      }
      if (finish_reason) yield { type: 'stop', reason: finish_reason };
    },
    done: () => [...text.flush(), { type: 'stop', reason: 'stop' }],
  };
}

/** Reads the first choice of a stream of OpenAI's Chat Completions API. */
export const fromOpenAIChat: Adapter = /* @__PURE__ */ defineAdapter(completionsDecoder);

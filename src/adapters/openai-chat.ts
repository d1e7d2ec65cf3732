import { defineAdapter, type Adapter } from './adapter.js';

interface ToolCallDelta {
  index?: number;
  id?: string;
  function?: { name?: string; arguments?: string };
}

interface CompletionChunk {
  choices?: {
    index?: number;
    delta?: { content?: string | null; refusal?: string | null; tool_calls?: ToolCallDelta[] | null };
    finish_reason?: string | null;
  }[];
  error?: unknown;
}

/** Reads the first choice of a stream of OpenAI's Chat Completions API. */
export const fromOpenAIChat: Adapter = /* @__PURE__ */ defineAdapter<CompletionChunk>((output) => ({
  event({ choices, error }) {
    if (error) return output.fail(error);
    const { delta, finish_reason } = choices?.find(({ index }) => !index) ?? {};
    output.text(delta?.content);
    output.text(delta?.refusal);
    for (const { id, index = id, function: called } of delta?.tool_calls ?? []) {
      output.call(index, called?.name, id);
      output.input(index, called?.arguments);
    }
    if (finish_reason) output.finish(finish_reason);
  },
  done: () => output.finish(),
}));

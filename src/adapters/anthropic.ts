import { defineAdapter, type Adapter } from './adapter.js';

interface MessagesEvent {
  type: string;
  index?: number;
  content_block?: { type: string; id?: string; name?: string };
  delta?: { text?: string; partial_json?: string; stop_reason?: string | null };
  error?: unknown;
}

/** Reads a stream of Anthropic's Messages API. */
export const fromAnthropic: Adapter = /* @__PURE__ */ defineAdapter<MessagesEvent>((output) => {
  let stopReason: string | null | undefined;
  return {
    event({ type, index, content_block: block, delta, error }) {
      if (type === 'content_block_start' && block?.type !== 'text') {
        // Citations split one sentence into several text blocks, so only another kind of block ends a paragraph.
        output.paragraph();
        if (block?.type === 'tool_use') output.call(index, block.name, block.id);
      } else if (type === 'content_block_delta') {
        output.text(delta?.text);
        output.input(index, delta?.partial_json);
      } else if (type === 'message_delta') stopReason = delta?.stop_reason ?? stopReason;
      else if (type === 'message_stop') output.finish(stopReason);
      else if (type === 'error') output.fail(error);
    },
  };
});

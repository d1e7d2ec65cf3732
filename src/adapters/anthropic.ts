import { defineAdapter, type Adapter } from './adapter.js';
import { providerError, textEvents, type Decoder } from './decoder.js';

interface MessagesEvent {
  type: string;
  index?: number;
  content_block?: { type: string; id?: string; name?: string };
  delta?: { text?: string; partial_json?: string; stop_reason?: string | null };
  error?: unknown;
}

function messagesDecoder(): Decoder<MessagesEvent> {
  const calls = new Map<number | undefined, string>();
  let reason = 'end_turn';
  return {
    *decode({ type, index, content_block: block, delta, error }) {
      if (type === 'content_block_start' && block?.type !== 'text') {
        // Citations split one sentence into several text blocks, so only another kind of block ends a paragraph.
        yield { type: 'paragraph' };
        if (block?.type !== 'tool_use') return;
        calls.set(index, block.id ?? `${index}`);
        yield { type: 'tool_start', id: calls.get(index)!, name: block.name ?? '' };
      } else if (type === 'content_block_delta') {
        yield* textEvents(delta?.text);
        const id = calls.get(index);
        if (id && delta?.partial_json) yield { type: 'tool_input', id, delta: delta.partial_json };
      } else if (type === 'message_delta') reason = delta?.stop_reason ?? reason;
      else if (type === 'message_stop') yield { type: 'stop', reason };
      else if (type === 'error') throw providerError(error);
    },
  };
}

/** Reads a stream of Anthropic's Messages API. */
export const fromAnthropic: Adapter = /* @__PURE__ */ defineAdapter(messagesDecoder);

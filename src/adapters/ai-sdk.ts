import type { ModelEvent } from '../model/model.js';
import { defineAdapter, type Adapter } from './adapter.js';
import { Calls, providerError, textEvents, wireEvents, type Decoder } from './decoder.js';

interface MessageChunk {
  type: string;
  delta?: string;
  toolCallId?: string;
  toolName?: string;
  inputTextDelta?: string;
  input?: unknown;
  data?: unknown;
  errorText?: string;
  finishReason?: string;
}

function messageStreamDecoder(): Decoder<MessageChunk> {
  const calls = new Calls();
  return {
    decode(chunk): ModelEvent[] {
      const { toolCallId: id = '', toolName } = chunk;
      switch (chunk.type) {
        case 'start-step':
          return [{ type: 'checkpoint' }, { type: 'paragraph' }];
        case 'reset-step':
          calls.forget();
          return [{ type: 'rewind' }];
        case 'text-delta':
          return textEvents(chunk.delta);
        case 'tool-input-start':
          return calls.start(id, toolName);
        case 'tool-input-delta':
          return calls.input(id, chunk.inputTextDelta);
        // Input that the SDK rejects may still be worth drawing, block by block.
        case 'tool-input-error':
        case 'tool-input-available':
          return [...calls.start(id, toolName), ...calls.wholeInput(id, chunk.input)];
        case 'data-genui':
          return wireEvents(chunk.data);
        case 'finish':
          return [{ type: 'stop', reason: chunk.finishReason ?? 'stop' }];
        case 'abort':
          return [{ type: 'stop', reason: 'abort' }];
        case 'error':
          throw providerError(new Error(chunk.errorText));
        default:
          return [];
      }
    },
    done: () => [{ type: 'stop', reason: 'stop' }],
  };
}

/** Reads the AI SDK's UI message stream. A `data-genui` part carries one wire event. */
export const fromAiSdk: Adapter = /* @__PURE__ */ defineAdapter(messageStreamDecoder);

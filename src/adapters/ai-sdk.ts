import { defineAdapter, type Adapter } from './adapter.js';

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

/** Reads the AI SDK's UI message stream. A `data-genui` part carries one wire event. */
export const fromAiSdk: Adapter = /* @__PURE__ */ defineAdapter<MessageChunk>((output) => ({
  event(chunk) {
    const { toolCallId: id, toolName } = chunk;
    switch (chunk.type) {
      case 'start-step':
        return output.paragraph();
      case 'text-delta':
        return output.text(chunk.delta);
      case 'tool-input-start':
        return output.call(id, toolName, id);
      case 'tool-input-delta':
        return output.input(id, chunk.inputTextDelta);
      // Input that the SDK rejects may still be worth drawing, block by block.
      case 'tool-input-error':
      case 'tool-input-available':
        output.call(id, toolName, id);
        return output.wholeInput(id, chunk.input);
      case 'data-genui':
        return output.custom(chunk.data);
      case 'finish':
        return output.finish(chunk.finishReason);
      case 'abort':
        return output.finish('abort');
      case 'error':
        return output.fail(new Error(chunk.errorText));
    }
  },
  done: () => output.finish(),
}));

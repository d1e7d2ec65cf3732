import { defineAdapter, type Adapter } from './adapter.js';

interface AgentEvent {
  type: string;
  messageId?: string;
  role?: string;
  delta?: string;
  toolCallId?: string;
  toolCallName?: string;
  name?: string;
  value?: unknown;
}

/** Reads one AG-UI run. A `CUSTOM` event named `genui` carries one wire event. */
export const fromAgUi: Adapter = /* @__PURE__ */ defineAdapter<AgentEvent>((output) => {
  const notFromAssistant = new Set<string | undefined>();
  // Only the first chunk of a message or a call has to carry its id.
  let message: string | undefined;
  let call: string | undefined;
  return {
    event(event) {
      const { type, messageId = message, role = 'assistant', toolCallId = call, delta } = event;
      switch (type) {
        case 'TEXT_MESSAGE_START':
        case 'TEXT_MESSAGE_CONTENT':
        case 'TEXT_MESSAGE_CHUNK':
          if (messageId !== message) output.paragraph();
          message = messageId;
          if (role && role !== 'assistant') notFromAssistant.add(message);
          return notFromAssistant.has(message) ? undefined : output.text(delta);
        case 'TOOL_CALL_START':
        case 'TOOL_CALL_ARGS':
        case 'TOOL_CALL_CHUNK':
          call = toolCallId;
          output.call(call, event.toolCallName, call);
          return output.input(call, delta);
        case 'CUSTOM':
          return event.name === 'genui' ? output.custom(event.value) : undefined;
        case 'RUN_FINISHED':
          return output.finish();
        case 'RUN_ERROR':
          return output.fail(event);
      }
    },
  };
});

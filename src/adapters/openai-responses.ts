import { defineAdapter, type Adapter } from './adapter.js';

interface ResponsesEvent {
  type: string;
  output_index?: number;
  delta?: string;
  item?: { type: string; name?: string; call_id?: string; arguments?: string };
  response?: { error?: unknown; incomplete_details?: { reason?: string } | null };
  error?: unknown;
}

/** Reads a stream of OpenAI's Responses API. */
export const fromOpenAIResponses: Adapter = /* @__PURE__ */ defineAdapter<ResponsesEvent>((output) => ({
  event(event) {
    const { type, output_index: index, delta, item, response } = event;
    switch (type) {
      case 'response.output_item.added':
        return item?.type === 'function_call'
          ? output.call(index, item.name, item.call_id)
          : output.paragraph();
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        return output.text(delta);
      case 'response.function_call_arguments.delta':
        return output.input(index, delta);
      case 'response.output_item.done':
        return output.wholeInput(index, item?.arguments);
      case 'response.completed':
        return output.finish('completed');
      case 'response.incomplete':
        return output.finish(response?.incomplete_details?.reason ?? 'incomplete');
      case 'response.failed':
      case 'error':
        return output.fail(response?.error ?? event.error ?? event);
    }
  },
}));

import type { ModelEvent } from '../model/model.js';
import { defineAdapter, type Adapter } from './adapter.js';
import { Calls, providerError, textEvents, type Decoder } from './decoder.js';

interface ResponsesEvent {
  type: string;
  output_index?: number;
  delta?: string;
  item?: { type: string; name?: string; call_id?: string; arguments?: string };
  response?: { error?: unknown; incomplete_details?: { reason?: string } | null };
  error?: unknown;
}

function responsesDecoder(): Decoder<ResponsesEvent> {
  const calls = new Calls();
  const ids = new Map<number | undefined, string>();
  return {
    decode(event): ModelEvent[] {
      const { type, output_index: index, delta, item, response } = event;
      switch (type) {
        case 'response.output_item.added':
          if (item?.type !== 'function_call') return [{ type: 'paragraph' }];
          ids.set(index, item.call_id ?? `${index}`);
          return calls.start(ids.get(index)!, item.name);
        case 'response.output_text.delta':
        case 'response.refusal.delta':
          return textEvents(delta);
        case 'response.function_call_arguments.delta':
          return calls.input(ids.get(index), delta);
        case 'response.output_item.done':
          return calls.wholeInput(ids.get(index), item?.arguments);
        case 'response.completed':
          return [{ type: 'stop', reason: 'completed' }];
        case 'response.incomplete':
          return [{ type: 'stop', reason: response?.incomplete_details?.reason ?? 'incomplete' }];
        case 'response.failed':
        case 'error':
          throw providerError(response?.error ?? event.error ?? event);
        default:
          return [];
      }
    },
  };
}

/** Reads a stream of OpenAI's Responses API. */
export const fromOpenAIResponses: Adapter = /* @__PURE__ */ defineAdapter(responsesDecoder);

import type { Registry } from '../../../registry/registry.js';
import { toolName } from '../../../registry/tool.js';
import { isObject } from '../../parse/json.js';
import { parseExact } from '../../parse/parser.js';
import { createParser } from '../../resolve/block-list.js';
import type { WireEvent } from '../../wire/events.js';
import type { ModelEvent, Part, ToolCall } from '../model.js';

export interface Call {
  part: ToolCall;
  /** Its input as the model wrote it. */
  text: string;
  /** The input is one whole JSON object. Known once the reply is closed. */
  wellFormed: boolean;
}

/** What one model call has written so far. */
export class Reply {
  readonly calls: Call[] = [];
  stopReason: string | undefined;
  readonly #parts: Part[] = [];

  /** Returns the part of the event that the reader may see. */
  take(event: ModelEvent): WireEvent | undefined {
    const last = this.#parts.at(-1);
    if (event.type === 'text' && event.delta) {
      if (last?.type === 'text') last.text += event.delta;
      else this.#parts.push({ type: 'text', text: event.delta });
      return { type: 'text', delta: event.delta };
    }
    if (event.type === 'tool_input' && event.delta) {
      const call = this.calls.at(-1)!;
      call.text += event.delta;
      if (call.part.name === toolName) return { type: 'tool_input', id: call.part.id, delta: event.delta };
    } else if (event.type === 'tool_start') {
      const part: ToolCall = { type: 'tool_call', id: event.id, name: event.name, input: {} };
      this.#parts.push(part);
      this.calls.push({ part, text: '', wellFormed: false });
    } else if (event.type === 'reasoning') this.#parts.push(event);
    else if (event.type === 'stop') this.stopReason = event.reason;
    return undefined;
  }

  /** The reply for the history. A call's input must be an object there, so a cut one keeps what can be read. */
  close(registry: Registry): Part[] {
    for (const call of this.calls) {
      const exact = parseExact(call.text.trim() || '{}');
      call.wellFormed = isObject(exact);
      let input: unknown = exact;
      if (!call.wellFormed) {
        const parser = createParser(registry);
        parser.write(call.text);
        input = parser.roots.find((root) => isObject(root) && 'blocks' in root) ?? {};
      }
      call.part.input = JSON.parse(JSON.stringify(input)) as ToolCall['input'];
    }
    return this.#parts;
  }
}

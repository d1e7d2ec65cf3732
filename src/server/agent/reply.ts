import type { Registry } from '../../../registry/registry.js';
import type { ModelEvent, Part, ToolCall } from '../../model/model.js';
import { isObject, parseJson } from '../../parse/json.js';
import { createParser } from '../../resolve/block-list.js';
import { isWithinDepth } from '../http/read-body.js';

export interface Call {
  part: ToolCall;
  /** Its input as the model wrote it. */
  text: string;
  /** The input is one whole JSON object. Known once the reply is closed. */
  wellFormed: boolean;
}

function salvage(text: string, registry: Registry): unknown {
  const parser = createParser(registry);
  parser.write(text);
  return JSON.parse(JSON.stringify(parser.roots.find((root) => isObject(root) && 'blocks' in root) ?? {}));
}

/** What one model call has written so far. */
export class Reply {
  calls: Call[] = [];
  stopReason: string | undefined;
  #parts: Part<never>[] = [];
  #checkpoint: [Part<never>[], Call[]] = [[], []];

  take(event: ModelEvent): void {
    const last = this.#parts.at(-1);
    if (event.type === 'text' && event.delta) {
      if (last?.type === 'text' && !last.providerData) last.text += event.delta;
      else this.#parts.push({ type: 'text', text: event.delta });
    } else if (event.type === 'tool_input') {
      const call = this.calls.findLast(({ part }) => part.id === (event.id ?? part.id));
      if (call) call.text += event.delta;
    } else if (event.type === 'tool_start') {
      const part: ToolCall = { type: 'tool_call', id: event.id, name: event.name, input: {} };
      this.#parts.push(part);
      this.calls.push({ part, text: '', wellFormed: false });
    } else if (event.type === 'provider_data') {
      const part = event.id
        ? this.calls.findLast(({ part }) => part.id === event.id)?.part
        : this.#parts.findLast((part) => part.type === 'text');
      if (part) part.providerData ??= event.data;
    } else if (event.type === 'reasoning') this.#parts.push(event);
    else if (event.type === 'checkpoint') this.#checkpoint = structuredClone([this.#parts, this.calls]);
    else if (event.type === 'rewind') [this.#parts, this.calls] = structuredClone(this.#checkpoint);
    else if (event.type === 'stop') this.stopReason = event.reason;
  }

  /** The reply for the history. A call's input must be an object there, so a cut one keeps what can be read. */
  close(registry: Registry): Part<never>[] {
    for (const call of this.calls) {
      const input = parseJson(call.text.trim() || '{}');
      call.wellFormed = isObject(input) && isWithinDepth(input, registry.policy.maxJsonDepth);
      call.part.input = (call.wellFormed ? input : salvage(call.text, registry)) as ToolCall['input'];
    }
    return this.#parts;
  }
}

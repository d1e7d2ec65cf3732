import { toolName } from '../../registry/names.js';
import type { ModelEvent } from '../model/model.js';
import { textEvents } from './decoder.js';

/** How a call of `generateUI` begins in each family's text, without white space. Its input follows. */
const heads = ['', '<tool_call>', '[TOOL_CALLS][', '<|python_tag|>', '```', '```json'].flatMap((opening) =>
  ['', '"type":"function",'].flatMap((type) =>
    ['arguments', 'parameters'].map((key) => `${opening}{${type}"name":"${toolName}","${key}":`),
  ),
);
const maxHeadLength = 200;
const headStart = /[{<[`]/;
const closings = ['</tool_call>', '```'];

/** Nine letters and digits, as Mistral takes back no other id. */
const newCallId = (): string => `t${crypto.randomUUID().slice(0, 8)}`;

/**
 * Turns a call of `generateUI` that a model wrote as text into a call, however the text is cut. A call of any other
 * tool stays text: quoted words must never make a tool run.
 */
export class TextCalls {
  #state: 'text' | 'input' | 'closing' = 'text';
  /** What may be the start of a call, or its closing tag. */
  #held = '';
  #last = '';
  #lineIsBlank = true;
  #id = '';
  #depth = 0;
  #inString = false;
  #escaped = false;

  write(delta: string): ModelEvent[] {
    const events: ModelEvent[] = [];
    for (let rest = delta; rest;) {
      if (this.#state === 'text') rest = this.#readText(rest, events);
      else rest = this.#state === 'input' ? this.#readInput(rest, events) : this.#readClosing(rest);
    }
    return events;
  }

  /** What was held back and turned out not to be a call. */
  flush(): ModelEvent[] {
    const events = textEvents(this.#state === 'text' && this.#held);
    this.#held = '';
    this.#state = 'text';
    return events;
  }

  /** Each reader returns what it leaves for the next. */
  #readText(delta: string, events: ModelEvent[]): string {
    let shown = '';
    for (let at = 0; at < delta.length; at++) {
      const char = delta[at]!;
      // A tag may follow a sentence, but bare JSON or a fence in the middle of a line is being talked about.
      const mayStart = headStart.test(char) && (this.#lineIsBlank || (char === '<' && this.#last !== '`'));
      if (this.#held || mayStart) this.#held += char;
      else shown += char;
      this.#last = char;
      this.#lineIsBlank = char === '\n' || (this.#lineIsBlank && char === ' ');
      if (!this.#held) continue;
      const written = this.#held.replace(/\s/g, '');
      if (heads.includes(written)) {
        [this.#state, this.#held, this.#id] = ['input', '', newCallId()];
        [this.#depth, this.#inString, this.#escaped] = [0, false, false];
        events.push(...textEvents(shown), { type: 'tool_start', id: this.#id, name: toolName });
        return delta.slice(at + 1);
      }
      if (this.#held.length < maxHeadLength && heads.some((head) => head.startsWith(written))) continue;
      // The character that rules out one call may begin another, as after the fence that ends some code.
      const restarts = this.#held.length > 1 && mayStart;
      shown += restarts ? this.#held.slice(0, -1) : this.#held;
      this.#held = restarts ? char : '';
    }
    events.push(...textEvents(shown));
    return '';
  }

  #readInput(delta: string, events: ModelEvent[]): string {
    let end = 0;
    while (end < delta.length && this.#state === 'input') {
      const char = delta[end++]!;
      if (this.#escaped) this.#escaped = false;
      else if (char === '\\') this.#escaped = true;
      else if (char === '"') this.#inString = !this.#inString;
      else if (!this.#inString) this.#depth += Number('{['.includes(char)) - Number(']}'.includes(char));
      if (this.#depth <= 0 && !this.#inString && /["\]}]/.test(char)) this.#state = 'closing';
    }
    events.push({ type: 'tool_input', id: this.#id, delta: delta.slice(0, end) });
    return delta.slice(end);
  }

  #readClosing(delta: string): string {
    const rest = (this.#held + delta).replace(/^[\s\]}]+/, '');
    const closing = closings.find((tag) => rest.startsWith(tag)) ?? '';
    this.#held = !closing && closings.some((tag) => tag.startsWith(rest)) ? rest : '';
    if (!closing && this.#held === rest) return '';
    [this.#state, this.#lineIsBlank] = ['text', true];
    return rest.slice(closing.length);
  }
}

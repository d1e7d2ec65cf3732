import type { ModelEvent } from '../model/model.js';
import type { WireEvent } from '../wire/events.js';

/** Maps model events onto the part of them that a reader may see: text, and the input of one tool. */
export class WireMapper {
  /** Something has been sent that a reader can see. */
  hasContent = false;
  readonly #shownCalls = new Set<string>();
  #lastCall = '';
  /** Characters of text and input so far, which is how a `rewind` event names its place. */
  #length = 0;
  #afterText = false;
  #newParagraph = false;
  #checkpoint = { length: 0, afterText: false, hasContent: false };

  constructor(private readonly tool: string) {}

  map(event: ModelEvent): WireEvent | undefined {
    switch (event.type) {
      case 'text':
        return event.delta
          ? this.#send({ type: 'text', delta: (this.#newParagraph ? '\n\n' : '') + event.delta })
          : undefined;
      case 'tool_start':
        this.#lastCall = event.id;
        if (event.name === this.tool) this.#shownCalls.add(event.id);
        else this.#shownCalls.delete(event.id);
        this.#newParagraph = this.#afterText;
        return undefined;
      case 'tool_input': {
        const { delta, id = this.#lastCall } = event;
        return delta && this.#shownCalls.has(id) ? this.#send({ type: 'tool_input', id, delta }) : undefined;
      }
      case 'paragraph':
        this.#newParagraph = this.#afterText;
        return undefined;
      case 'checkpoint':
        this.#checkpoint = { length: this.#length, afterText: this.#afterText, hasContent: this.hasContent };
        return undefined;
      case 'rewind':
        if (this.#length === this.#checkpoint.length) return undefined;
        ({
          length: this.#length,
          afterText: this.#afterText,
          hasContent: this.hasContent,
        } = this.#checkpoint);
        this.#newParagraph = this.#afterText;
        return { type: 'rewind', length: this.#length };
      case 'wire':
        return this.#send(event.event);
      default:
        return undefined;
    }
  }

  #send(event: WireEvent): WireEvent {
    this.#afterText = event.type === 'text';
    this.#newParagraph = false;
    if ('delta' in event) this.#length += event.delta.length;
    this.hasContent ||= 'delta' in event ? /\S/.test(event.delta) : event.type !== 'start';
    return event;
  }
}

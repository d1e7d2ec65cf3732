import type { ModelEvent } from '../model/model.js';
import { TextCalls } from './text-calls.js';
import { ThinkingFilter } from './thinking-filter.js';

/** What has been learnt of a model from its earlier replies. */
export interface Habits {
  /** Its prompt template opens `<think>`, so its text begins with reasoning that has only a closing tag. */
  beginsThinking?: boolean;
}

/** The text of one reply, without its reasoning and with any `generateUI` call that was written in it made a call. */
export class ReplyText {
  readonly #thinking = new ThinkingFilter();
  #calls = new TextCalls();
  #begun = false;
  /** The text so far, while it is expected to turn out to be reasoning. */
  #withheld: string | undefined;

  constructor(private readonly habits: Habits = {}) {
    this.#withheld = habits.beginsThinking ? '' : undefined;
  }

  write(delta: string): ModelEvent[] {
    const events: ModelEvent[] = this.#begun ? [] : [{ type: 'checkpoint' }];
    this.#begun = true;
    const { text, wasReasoning } = this.#thinking.write(delta);
    if (wasReasoning) {
      if (this.#withheld === undefined) events.push({ type: 'rewind' });
      this.habits.beginsThinking = true;
      this.#withheld = undefined;
      this.#calls = new TextCalls();
    }
    if (this.#withheld === undefined) events.push(...this.#calls.write(text));
    else this.#withheld += text;
    return events;
  }

  /** Call it where the text ends. */
  flush(): ModelEvent[] {
    if (!this.#begun) return [];
    if (this.#withheld) this.habits.beginsThinking = false;
    const rest = (this.#withheld ?? '') + this.#thinking.flush();
    this.#withheld = undefined;
    return [...this.#calls.write(rest), ...this.#calls.flush()];
  }
}

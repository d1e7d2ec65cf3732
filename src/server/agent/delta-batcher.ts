import type { ModelEvent } from '../../model/model.js';

/** In milliseconds. Text still flows at this rate, and a fast model costs a fraction of the writes. */
const batchInterval = 50;

type Delta = { type: 'text' | 'tool_input'; delta: string; id?: string };

const isDelta = (event: ModelEvent): event is ModelEvent & Delta => 'delta' in event;

/** Passes events on in order, joining the deltas that come soon after another. One that follows a pause goes at once. */
export class DeltaBatcher {
  #held: (ModelEvent & Delta) | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly deliver: (event: ModelEvent) => void) {}

  push(event: ModelEvent): void {
    const held = this.#held;
    if (held && isDelta(event) && held.type === event.type && held.id === event.id) {
      held.delta += event.delta;
      return;
    }
    this.#flush();
    if (this.#timer && isDelta(event)) this.#held = { ...event };
    else this.deliver(event);
    if (isDelta(event))
      this.#timer ??= setInterval(() => (this.#held ? this.#flush() : this.close()), batchInterval);
  }

  /** Delivers what it holds, and leaves no timer behind. */
  close(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#flush();
  }

  #flush(): void {
    const held = this.#held;
    this.#held = undefined;
    if (held) this.deliver(held);
  }
}

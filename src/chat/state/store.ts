import { newConversation } from './conversation.js';
import type { ChatEvent } from './events.js';
import { reduce } from './reduce.js';
import type { ChatState } from './state.js';

type Listener = (event: ChatEvent) => void;

/** Holds a chat's state. Nothing but `dispatch` changes it. */
export class ChatStore {
  readonly state: Readonly<ChatState> = {
    conversation: newConversation(),
    arrivals: new Map(),
    changeCount: 0,
    draft: '',
    files: [],
    refusals: [],
  };
  readonly #listeners = new Set<Listener>();
  readonly #untold: ChatEvent[] = [];

  /** The state changes at once. If a listener dispatches, the others still hear the events in order. */
  dispatch(event: ChatEvent): void {
    reduce(this.state, event);
    if (this.#untold.push(event) > 1) return;
    try {
      for (const next of this.#untold) for (const listener of this.#listeners) listener(next);
    } finally {
      this.#untold.length = 0;
    }
  }

  /** Returns the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves as soon as `condition` holds. */
  async until(condition: () => boolean): Promise<void> {
    if (condition()) return;
    await new Promise<void>((resolve) => {
      const unsubscribe = this.subscribe(() => condition() && resolve(unsubscribe()));
    });
  }
}

import type { ChatClient } from '../../src/chat/client.js';
import { GenuiEvent } from '../base/events.js';
import type { ChatElement } from './chat-element.js';

export interface ConversationDetail {
  /** Absent for a new conversation, until its first answer starts. */
  id: string | undefined;
}

/** Keeps a chat's `conversation` property and its client's open conversation the same, whichever changes. */
export class Routing {
  /** The property as it was last read or written. */
  #value: ChatElement['conversation'];
  #opening: Promise<void> | undefined;

  constructor(
    private readonly host: ChatElement,
    private readonly client: ChatClient,
  ) {
    client.store.subscribe(({ type }) => type !== 'answer_grew' && this.#announce());
  }

  /** Opens the conversation that the page has set, if it has set one. */
  follow(): void {
    const { conversation } = this.host;
    if (conversation === this.#value) return;
    this.#value = conversation;
    const opening = (this.#opening = this.client.openById(conversation || undefined).then(() => {
      if (this.#opening !== opening) return;
      this.#opening = undefined;
      this.#announce();
    }));
  }

  #announce(): void {
    const { host, client } = this;
    const { id } = client.state.conversation;
    const isPageAhead = this.#opening || host.conversation !== this.#value;
    if (isPageAhead || client !== host.client || id === (this.#value || undefined)) return;
    host.conversation = this.#value = id;
    host.dispatchEvent(new GenuiEvent<ConversationDetail>('genui-conversation', { id }));
  }
}

declare global {
  interface GlobalEventHandlersEventMap {
    'genui-conversation': GenuiEvent<ConversationDetail>;
  }
}

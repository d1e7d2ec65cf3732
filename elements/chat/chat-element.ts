import type { PropertyDeclarations } from 'lit';
import type { ChatClient } from '../../src/chat/client.js';
import { sharedBase, upgradable } from '../base/placeholder.js';
import { ConnectedElement } from '../stream/connected-element.js';
import type { Transcript } from './log/transcript.js';
import type { TurnButton } from './turn/app-buttons.js';

/** The properties and methods of `<genui-chat>`, which a page can use before the rest has loaded. */
export class ChatElement extends upgradable(ConnectedElement) {
  static readonly tag = 'genui-chat';

  static override properties: PropertyDeclarations = {
    starters: { type: Array },
    launcher: { type: Boolean, reflect: true },
    open: { type: Boolean, reflect: true },
    sidebar: { type: Boolean },
    conversation: {},
    shareUrl: { attribute: 'share-url' },
    turnButtons: { attribute: false },
    context: { type: Object },
    storage: {},
    storageKey: { attribute: 'storage-key' },
  };

  /** Prompts to offer while the conversation is empty. */
  declare starters: readonly string[] | undefined;
  /** Floats in a corner behind a button, instead of sitting in the page. */
  declare launcher: boolean | undefined;
  /** Whether the floating chat is open. */
  declare open: boolean | undefined;
  /** Keeps the history beside the log, where the chat is wide enough. */
  declare sidebar: boolean | undefined;
  /** The id of the open conversation, once it has one. Setting it opens another, and `''` a new one. */
  declare conversation: string | null | undefined;
  /** The page that a link to a shared answer leads to. By default, this one. */
  declare shareUrl: string | undefined;
  /** The app's own buttons, under each answer. */
  declare turnButtons: readonly TurnButton[] | undefined;
  /** What the reader is looking at, for the model. A function is called for each message. */
  declare context: object | (() => object | undefined | Promise<object | undefined>) | undefined;
  /** Where conversations are cached. The default, `session`, lasts as long as the tab. */
  declare storage: 'session' | 'local' | 'none' | undefined;
  /** Tells conversations with one endpoint apart, such as by user. Changing it switches to that conversation. */
  declare storageKey: string | undefined;

  /** @internal */
  declare client: ChatClient | undefined;
  /** @internal */
  declare transcript: Transcript | undefined;

  /** Sends a message, after any answer that is still arriving. Resolves when its answer has committed. */
  send(text: string): Promise<void> {
    return this.updateComplete.then(() => this.transcript?.answered(this.client!.send(text)));
  }

  /** Asks again for the last answer. */
  retry(): Promise<void> {
    return this.updateComplete.then(() => this.transcript?.answered(this.client!.retry()));
  }

  /** Stops the answer that is arriving, and keeps what has come. */
  stop(): Promise<void> {
    return this.updateComplete.then(() => this.client?.stop()).then(() => this.transcript?.committed());
  }

  /** Starts a new conversation. The one before stays in the history. */
  newConversation(): Promise<void> {
    return this.updateComplete.then(() => this.client?.open());
  }

  /** Opens one of the reader's conversations. If it is not theirs or is gone, the chat says so and starts a new one. */
  async openConversation(id: string): Promise<void> {
    this.conversation = id;
    await this.updateComplete;
    await this.client?.openById(id || undefined);
    await this.client?.thread.sync.run();
    await this.transcript?.committed();
  }

  /** For a sign-out: starts a new conversation, and erases all that this browser has cached, in every tab. */
  reset(): Promise<void> {
    return this.updateComplete.then(() => this.client?.reset());
  }
}

export const ChatBase = /* @__PURE__ */ sharedBase(ChatElement.tag, () => ChatElement);

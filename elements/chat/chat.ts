import type { PropertyDeclarations } from 'lit';
import { ConnectedElement } from '../core/connected-element.js';
import { lazyView } from '../core/lazy-view.js';
import type { Session } from './session.js';

const view = /* @__PURE__ */ lazyView<GenuiChat>(() => import('./chat-view.js'));

/**
 * A whole chat with the handler at `endpoint`. Each message and its answer is a `<genui-turn>` inside it, and each
 * answer a `<genui-stream>` that inherits the chat's settings.
 *
 * @fires genui-block - A block is whole, or its level has changed.
 * @fires genui-commit - An answer has ended, failed, been stopped or timed out.
 * @fires genui-error - An answer has failed.
 * @fires genui-action - An action has changed state.
 * @slot heading - Replaces the title.
 * @slot welcome - Replaces the greeting of an empty conversation.
 * @csspart panel - The whole chat, without the launcher.
 * @csspart header
 * @csspart log - The area that scrolls.
 * @csspart starter - A starter prompt.
 * @csspart composer - The box around the input and its button.
 * @csspart input
 * @csspart send - The button that sends, or stops an answer.
 * @csspart launcher - The floating button.
 */
export class GenuiChat extends ConnectedElement {
  static readonly tag = 'genui-chat';

  static override properties: PropertyDeclarations = {
    starters: { type: Array },
    launcher: { type: Boolean, reflect: true },
    open: { type: Boolean, reflect: true },
    storage: {},
    storageKey: { attribute: 'storage-key' },
  };

  /** Prompts to offer while the conversation is empty. */
  declare starters: readonly string[] | undefined;
  /** Floats in a corner behind a button, instead of sitting in the page. */
  declare launcher: boolean | undefined;
  /** Whether the floating chat is open. */
  declare open: boolean | undefined;
  /** Where the conversation is kept. The default, `session`, lasts as long as the tab. */
  declare storage: 'session' | 'local' | 'none' | undefined;
  /** Tells conversations with one endpoint apart, such as by user. Changing it switches to that conversation. */
  declare storageKey: string | undefined;

  /** @internal */
  declare session: Session | undefined;

  /** Sends a message, after any answer that is still arriving. Resolves when its answer has committed. */
  send(text: string): Promise<void> {
    return this.updateComplete.then(() => this.session?.send(text));
  }

  /** Asks again for the last answer. */
  retry(): Promise<void> {
    return this.updateComplete.then(() => this.session?.retry());
  }

  /** Stops the answer that is arriving, and keeps what has come. */
  stop(): Promise<void> {
    return this.updateComplete.then(() => this.session?.stop());
  }

  /** Starts a new conversation, and erases the stored one. */
  reset(): Promise<void> {
    return this.updateComplete.then(() => this.session?.reset());
  }

  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-chat': GenuiChat;
  }
}

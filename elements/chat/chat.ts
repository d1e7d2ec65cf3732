import { html, nothing } from 'lit';
import { baseStyles } from '../base/base.styles.js';
import { ChatBase } from './chat-element.js';
import { chatStrings } from './chat.strings.js';
import { chatStyles } from './chat.styles.js';
import { isComposing, renderComposer } from './composer.js';
import { Follower } from './follower.js';
import { icon } from './icons.js';
import { Session } from './session.js';
import { ChatStorage } from './storage.js';
import { GenuiTurn } from './turn.js';
import { controlStyles } from './turn.styles.js';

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
export class GenuiChat extends ChatBase {
  static readonly uses = [GenuiTurn];
  static override styles = [baseStyles, controlStyles, chatStyles];

  #follower: Follower | undefined;
  #storedAs: string | undefined;
  #listening: AbortController | undefined;

  constructor() {
    super();
    this.addController({ hostConnected: () => this.#listen(), hostDisconnected: () => this.#leave() });
    this.addEventListener('keydown', (event) => this.#closeOnEscape(event));
  }

  #listen(): void {
    const { signal } = (this.#listening = new AbortController());
    const save = (): void => this.session?.save();
    addEventListener('pagehide', save, { signal });
    document.addEventListener('visibilitychange', () => document.hidden && save(), { signal });
  }

  #leave(): void {
    this.#listening?.abort();
    this.session?.save();
  }

  protected override updated(): void {
    this.#follower ??= new Follower(this.#find('[part=log]'), this.#find('.turns'), () =>
      this.requestUpdate(),
    );
  }

  protected override render(): unknown {
    const session = this.#currentSession();
    const empty = !session.turns.length;
    const title = this.say(chatStrings.chatTitle);
    return html`${this.launcher ? this.#renderLauncher() : nothing}
      <div part="panel" role=${this.launcher ? 'dialog' : 'group'} aria-labelledby="title">
        <div part="header">
          <div class="title" id="title"><slot name="heading">${title}</slot></div>
          <button
            class="quiet"
            type="button"
            ?hidden=${empty}
            @click=${() => this.#act(() => session.reset())}
          >
            ${icon('add')}${this.say(chatStrings.newConversation)}
          </button>
        </div>
        <div part="log" role="group" tabindex="0" aria-label=${this.say(chatStrings.conversation)}>
          <div class="turns" ?hidden=${empty}><slot></slot></div>
          ${empty && !session.checking ? this.#renderWelcome(session) : nothing}
        </div>
        <div class="foot">
          <button
            class="round latest"
            type="button"
            aria-label=${this.say(chatStrings.goToLatest)}
            ?hidden=${empty || !this.#follower?.behind}
            @click=${() => this.#act(() => this.#follower!.toEnd())}
          >
            ${icon('down')}
          </button>
          ${session.storage.incomplete ? html`<p class="muted">${this.say(chatStrings.notSaved)}</p>` : nothing}
          ${renderComposer(this, session)}
        </div>
      </div>`;
  }

  #renderWelcome(session: Session): unknown {
    const { starters } = this;
    return html`<div class="welcome">
      <slot name="welcome">${this.say(chatStrings.welcome)}</slot>
      ${(Array.isArray(starters) ? starters : []).map(
        (text) =>
          html`<button
            class="button"
            part="starter"
            type="button"
            @click=${() => this.#act(() => session.send(`${text}`))}
          >
            ${text}
          </button>`,
      )}
    </div>`;
  }

  #renderLauncher(): unknown {
    return html`<button
      class="round"
      part="launcher"
      type="button"
      aria-haspopup="dialog"
      aria-expanded=${!!this.open}
      aria-label=${this.say(this.open ? chatStrings.closeChat : chatStrings.openChat)}
      @click=${() => this.#setOpen(!this.open)}
    >
      ${icon(this.open ? 'close' : 'chat')}
    </button>`;
  }

  /** The session that the chat's properties name now. */
  #currentSession(): Session {
    const name = JSON.stringify([this.environment.endpoint ?? '', this.storageKey ?? '']);
    if (this.#storedAs !== `${this.storage}${name}`) {
      this.#storedAs = `${this.storage}${name}`;
      this.session?.save();
      this.session?.close();
      this.session = new Session(this, new ChatStorage(this.storage, name), {
        arriving: (arrival) => void this.#follower?.follow(arrival),
        retrying: () => this.#focusInput(),
      });
    }
    this.session!.configure();
    return this.session!;
  }

  /** For a button that goes away once it is used, and would take the focus with it. */
  #act(action: () => unknown): void {
    this.#focusInput();
    action();
  }

  /** On a touch screen the input would raise a keyboard over the answer. */
  #focusInput(): void {
    this.#find(matchMedia('(pointer: coarse)').matches ? '[part=log]' : 'textarea').focus({
      preventScroll: true,
    });
  }

  #setOpen(open: boolean): void {
    this.open = open;
    this.renderNow();
    if (open) this.#focusInput();
    else this.#find('[part=launcher]').focus();
  }

  #closeOnEscape(event: KeyboardEvent): void {
    const { launcher, open } = this;
    const taken =
      event.defaultPrevented ||
      isComposing(event) ||
      event.composedPath().some((node) => node instanceof HTMLDialogElement);
    if (event.key === 'Escape' && launcher && open && !taken) this.#setOpen(false);
  }

  #find(selector: string): HTMLElement {
    return this.renderRoot.querySelector(selector)!;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-chat': GenuiChat;
  }
}

import { html, nothing, type ReactiveController } from 'lit';
import { register } from '../core/register.js';
import type { View } from '../core/lazy-view.js';
import { chatStrings } from '../strings/chat.js';
import type { GenuiChat } from './chat.js';
import { chatStyles } from './chat.styles.js';
import { isComposing, renderComposer } from './composer.js';
import { Follower } from './follower.js';
import { icon } from './icons.js';
import { Session } from './session.js';
import { ChatStorage } from './storage.js';
import { GenuiTurn } from './turn.js';
import { controlStyles } from './turn.styles.js';

/** Draws a `<genui-chat>`, and ties its session to the page's life. */
export default class ChatView implements View, ReactiveController {
  static readonly styles = [controlStyles, chatStyles];

  #follower: Follower | undefined;
  #storedAs: string | undefined;
  #listening: AbortController | undefined;

  constructor(private readonly host: GenuiChat) {
    register(GenuiTurn);
    host.addController(this);
    host.addEventListener('keydown', (event) => this.#closeOnEscape(event));
  }

  hostConnected(): void {
    const { signal } = (this.#listening = new AbortController());
    const save = (): void => this.host.session?.save();
    addEventListener('pagehide', save, { signal });
    document.addEventListener('visibilitychange', () => document.hidden && save(), { signal });
  }

  hostDisconnected(): void {
    this.#listening?.abort();
    this.host.session?.save();
  }

  hostUpdated(): void {
    this.#follower ??= new Follower(this.#find('[part=log]'), this.#find('.turns'), () =>
      this.host.requestUpdate(),
    );
  }

  render(): unknown {
    const { host } = this;
    const session = this.#currentSession();
    const empty = !session.turns.length;
    const title = host.say(chatStrings.chatTitle);
    return html`${host.launcher ? this.#renderLauncher() : nothing}
      <div part="panel" role=${host.launcher ? 'dialog' : 'group'} aria-labelledby="title">
        <div part="header">
          <div class="title" id="title"><slot name="heading">${title}</slot></div>
          <button
            class="quiet"
            type="button"
            ?hidden=${empty}
            @click=${() => this.#act(() => session.reset())}
          >
            ${icon('add')}${host.say(chatStrings.newConversation)}
          </button>
        </div>
        <div part="log" role="group" tabindex="0" aria-label=${host.say(chatStrings.conversation)}>
          <div class="turns" ?hidden=${empty}><slot></slot></div>
          ${empty && !session.checking ? this.#renderWelcome(session) : nothing}
        </div>
        <div class="foot">
          <button
            class="round latest"
            type="button"
            aria-label=${host.say(chatStrings.goToLatest)}
            ?hidden=${empty || !this.#follower?.behind}
            @click=${() => this.#act(() => this.#follower!.toEnd())}
          >
            ${icon('down')}
          </button>
          ${session.storage.incomplete ? html`<p class="muted">${host.say(chatStrings.notSaved)}</p>` : nothing}
          ${renderComposer(host, session)}
        </div>
      </div>`;
  }

  #renderWelcome(session: Session): unknown {
    const { starters } = this.host;
    return html`<div class="welcome">
      <slot name="welcome">${this.host.say(chatStrings.welcome)}</slot>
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
    const { host } = this;
    return html`<button
      class="round"
      part="launcher"
      type="button"
      aria-haspopup="dialog"
      aria-expanded=${!!host.open}
      aria-label=${host.say(host.open ? chatStrings.closeChat : chatStrings.openChat)}
      @click=${() => this.#setOpen(!host.open)}
    >
      ${icon(host.open ? 'close' : 'chat')}
    </button>`;
  }

  /** The session that the chat's properties name now. */
  #currentSession(): Session {
    const { host } = this;
    const name = JSON.stringify([host.environment.endpoint ?? '', host.storageKey ?? '']);
    if (this.#storedAs !== `${host.storage}${name}`) {
      this.#storedAs = `${host.storage}${name}`;
      host.session?.save();
      host.session?.close();
      host.session = new Session(host, new ChatStorage(host.storage, name), {
        arriving: (arrival) => void this.#follower?.follow(arrival),
        retrying: () => this.#focusInput(),
      });
    }
    host.session!.configure();
    return host.session!;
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
    this.host.open = open;
    this.host.renderNow();
    if (open) this.#focusInput();
    else this.#find('[part=launcher]').focus();
  }

  #closeOnEscape(event: KeyboardEvent): void {
    const { launcher, open } = this.host;
    const taken =
      event.defaultPrevented ||
      isComposing(event) ||
      event.composedPath().some((node) => node instanceof HTMLDialogElement);
    if (event.key === 'Escape' && launcher && open && !taken) this.#setOpen(false);
  }

  #find(selector: string): HTMLElement {
    return this.host.renderRoot.querySelector(selector)!;
  }
}

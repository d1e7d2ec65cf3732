import { html, nothing } from 'lit';
import { baseStyles } from '../base/base.styles.js';
import type { Environment } from '../base/context.js';
import type { Phrase } from '../base/phrase.js';
import { ChatBase } from './chat-element.js';
import { chatStrings } from './chat.strings.js';
import { chatStyles } from './chat.styles.js';
import { isComposing, renderComposer } from './composer.js';
import { fileStyles } from './file-chip.js';
import { Follower } from './follower.js';
import { History } from './history.js';
import { historyStyles } from './history.styles.js';
import { icon } from './icons.js';
import { Session } from './session.js';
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
 * @csspart attach - The button that attaches files.
 * @csspart attachment - A file that will go with the next message.
 * @csspart send - The button that sends, or stops an answer.
 * @csspart notice - The line that says that the server cannot be reached, or that the reader is signed out.
 * @csspart history - The list of earlier conversations.
 * @csspart conversation - One of them.
 * @csspart launcher - The floating button.
 */
export class GenuiChat extends ChatBase {
  static readonly uses = [GenuiTurn];
  static override styles = [baseStyles, controlStyles, chatStyles, historyStyles, fileStyles];

  override sourceLinks = new Set<string>();

  #follower: Follower | undefined;
  #history: History | undefined;
  #storedAs: string | undefined;
  #listening: AbortController | undefined;
  #loadingEarlier = false;
  #dropping = false;

  constructor() {
    super();
    this.addController({ hostConnected: () => this.#listen(), hostDisconnected: () => this.#leave() });
  }

  #listen(): void {
    const { signal } = (this.#listening = new AbortController());
    addEventListener('pagehide', () => this.session?.save(), { signal });
    addEventListener('online', () => this.session?.refresh(), { signal });
    document.addEventListener(
      'visibilitychange',
      () => (document.hidden ? this.session?.save() : this.session?.refresh()),
      { signal },
    );
    document.addEventListener('keydown', (event) => this.#closeOnEscape(event), { signal });
    this.session?.resume();
  }

  #leave(): void {
    this.#listening?.abort();
    this.session?.save();
    // A move within the page is not a removal. This runs before the streams inside hear of it.
    queueMicrotask(() => this.isConnected || this.session?.close());
  }

  protected override provided(): Partial<Environment> {
    return { ...super.provided(), links: this.sourceLinks };
  }

  protected override updated(): void {
    if (!this.launcher || this.open) this.session!.introduce();
    if (this.#follower) return;
    const log = this.#find('[part=log]');
    const follower = (this.#follower = new Follower(log, this.#find('.turns'), () => this.requestUpdate()));
    log.addEventListener('scroll', () => follower.behind && log.scrollTop < 200 && void this.#showEarlier());
  }

  protected override render(): unknown {
    const session = this.#currentSession();
    const { thread, obstacle } = session;
    const empty = !thread.conversation.turns.length;
    const history = this.#history;
    const { refusals } = session.tray;
    const notice = this.#notice(session);
    return html`${this.launcher ? this.#renderLauncher() : nothing}
      <div
        part="panel"
        role=${this.launcher ? 'dialog' : 'group'}
        aria-labelledby="title"
        class=${this.#dropping ? 'dropping' : ''}
        @dragover=${this.#onDrag}
        @dragleave=${this.#onDrag}
        @drop=${this.#onDrag}
      >
        <div part="header">
          <div class="title" id="title"><slot name="heading">${this.say(chatStrings.chatTitle)}</slot></div>
          <button
            class="quiet"
            type="button"
            ?hidden=${empty && !history}
            @click=${() => this.#act(() => session.open())}
          >
            ${icon('add')}<span class="wide">${this.say(chatStrings.newConversation)}</span>
          </button>
          <button
            class="quiet history"
            type="button"
            aria-expanded=${!!history}
            @click=${() => this.#toggleHistory(session)}
          >
            ${icon('history')}<span class="wide">${this.say(chatStrings.history)}</span>
          </button>
        </div>
        <div class="body">
          <div class=${history ? 'main covered' : 'main'}>
            <div part="log" role="group" tabindex="0" aria-label=${this.say(chatStrings.conversation)}>
              <div class="turns" ?hidden=${empty}>
                <button
                  class="quiet earlier"
                  type="button"
                  ?hidden=${!thread.hasEarlier}
                  @click=${() => this.#showEarlier()}
                >
                  ${this.say(chatStrings.earlierMessages)}
                </button>
                <slot></slot>
              </div>
              ${empty && !obstacle && !thread.conversation.id ? this.#renderWelcome(session) : nothing}
            </div>
            <div class="foot">
              <button
                class="round latest"
                type="button"
                aria-label=${this.say(chatStrings.goToLatest)}
                ?hidden=${empty || !this.#follower?.behind}
                @click=${() => this.#act(() => this.#follower!.catchUp())}
              >
                ${icon('down')}
              </button>
              <p class=${notice ? 'muted' : 'visually-hidden'} part="notice" role="status">
                ${notice ? this.say(notice) : nothing}
              </p>
              <p class=${refusals.length ? 'muted refusal' : 'visually-hidden'} role="alert">
                ${refusals.map(({ phrase, values }) => this.say(phrase, values)).join('\n')}
              </p>
              ${renderComposer(this, session)}
            </div>
          </div>
          ${history?.render()}
        </div>
      </div>`;
  }

  readonly #onDrag = (event: DragEvent): void => {
    const { tray } = this.session!;
    if (!tray.types.length || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') this.#act(() => tray.add(event.dataTransfer!.files));
    this.#dropping = event.type === 'dragover';
    this.requestUpdate();
  };

  #notice({ obstacle, thread, cache }: Session): Phrase | undefined {
    if (obstacle === 'signed-out') return chatStrings.signedOut;
    if (obstacle === 'unreachable' || thread.disconnected) return chatStrings.unreachable;
    return cache.incomplete ? chatStrings.notSaved : undefined;
  }

  #toggleHistory(session: Session): void {
    this.#history = this.#history ? undefined : new History(this, session, () => this.#act(() => {}));
    this.requestUpdate();
  }

  /** The turns on show stay where they are on the screen while earlier ones are drawn above them. */
  async #showEarlier(): Promise<void> {
    const { thread } = this.session!;
    if (this.#loadingEarlier || !thread.hasEarlier) return;
    this.#loadingEarlier = true;
    const first = this.querySelector('genui-turn');
    await thread.loadEarlier();
    await this.#follower!.holdWhile(first!, () => {
      thread.show();
      return Promise.all(
        thread.transcript.elements.flatMap(({ streams }) => streams.map((stream) => stream.updateComplete)),
      );
    });
    this.#loadingEarlier = false;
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
      this.#history = undefined;
      this.session = new Session(this, name, {
        arriving: (arrival, start) => void this.#follower?.follow(arrival, start),
        retrying: () => this.#focusInput(),
        cleared: () => (this.#history = undefined),
      });
    }
    this.session!.configure();
    return this.session!;
  }

  /** For a button that goes away once it is used, and would take the focus with it. */
  #act(action: () => unknown): void {
    this.#history = undefined;
    this.requestUpdate();
    this.renderNow();
    this.#focusInput();
    action();
  }

  /** On a touch screen the input would raise a keyboard over the answer. */
  #focusInput(): void {
    this.#find(matchMedia('(pointer: coarse)').matches ? '[part=log]' : 'textarea').focus({
      preventScroll: true,
    });
  }

  /** Closing leaves the focus alone if the reader has taken it elsewhere on the page. */
  #setOpen(open: boolean, moveFocus = true): void {
    this.open = open;
    this.renderNow();
    if (open) this.#focusInput();
    else if (moveFocus) this.#find('[part=launcher]').focus();
  }

  #closeOnEscape(event: KeyboardEvent): void {
    const path = event.composedPath();
    const taken =
      event.defaultPrevented || isComposing(event) || path.some((node) => node instanceof HTMLDialogElement);
    if (event.key !== 'Escape' || taken) return;
    const inside = path.includes(this);
    if (this.#history && inside) {
      this.#toggleHistory(this.session!);
      this.#find('.history').focus();
    } else if (this.launcher && this.open) this.#setOpen(false, inside || event.target === document.body);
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

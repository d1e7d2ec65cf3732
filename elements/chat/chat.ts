import { html, nothing, type PropertyValues } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { ChatClient } from '../../src/chat/client.js';
import type { TabMessage } from '../../src/chat/page.js';
import type { ChatEvent } from '../../src/chat/state/events.js';
import { hasEarlierTurns, type ChatState } from '../../src/chat/state/state.js';
import { baseStyles } from '../base/base.styles.js';
import type { Environment } from '../base/context.js';
import type { Phrase } from '../base/phrase.js';
import { browserPage, storageNameOf } from './browser-page.js';
import { button, iconButton } from './button.js';
import { ChatBase } from './chat-element.js';
import { chatStrings } from './chat.strings.js';
import { chatStyles } from './chat.styles.js';
import { renderComposer } from './composer/composer.js';
import { controlStyles } from './control.styles.js';
import { EnlargedView } from './enlarged/enlarged.js';
import { enlargedStyles } from './enlarged/enlarged.styles.js';
import { linkParameter } from './enlarged/sharing.js';
import { fileStyles } from './file-chip.js';
import { HistoryView } from './history/history.js';
import { historyStyles } from './history/history.styles.js';
import { icon } from './icons.js';
import { isCancelKey } from './keys.js';
import { Scroller } from './log/scroller.js';
import { Transcript } from './log/transcript.js';
import { printStyles } from './print.styles.js';
import { Routing } from './routing.js';
import { GenuiTurn } from './turn/turn.js';

/** A side bar leaves too little room in a chat that is narrower than this, in pixels. */
const sidebarWidth = 720;

function noticeOf({
  conversationMissing,
  obstacle,
  disconnected,
  awaitingUploads,
  cacheIncomplete,
}: ChatState): Phrase | undefined {
  if (obstacle === 'signed-out') return chatStrings.signedOut;
  if (obstacle === 'unreachable' || disconnected) return chatStrings.unreachable;
  if (conversationMissing) return chatStrings.conversationMissing;
  if (awaitingUploads) return chatStrings.awaitingUploads;
  return cacheIncomplete ? chatStrings.notSaved : undefined;
}

/**
 * A whole chat with the handler at `endpoint`. Each message and its answer is a `<genui-turn>` inside it, and each
 * answer a `<genui-stream>` that inherits the chat's settings.
 *
 * @fires genui-block - A block is whole, or its level has changed.
 * @fires genui-commit - An answer has ended, failed, been stopped or timed out.
 * @fires genui-error - An answer has failed.
 * @fires genui-action - An action has changed state.
 * @fires genui-conversation - The reader has gone to another conversation, or a new one has got its id.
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
 * @csspart sheet - What was read of a spreadsheet.
 * @csspart send - The button that sends, or stops an answer.
 * @csspart notice - The line that says that the server cannot be reached, or that the reader is signed out.
 * @csspart history - The list of earlier conversations.
 * @csspart conversation - One of them.
 * @csspart saved-answer - A saved answer in that list.
 * @csspart sharing - Where its owner makes or withdraws a link to it.
 * @csspart search - The input that searches them.
 * @csspart enlarged - The wide panel for one answer.
 * @csspart launcher - The floating button.
 */
export class GenuiChat extends ChatBase {
  static readonly uses = [GenuiTurn];
  static override styles = [
    baseStyles,
    controlStyles,
    chatStyles,
    historyStyles,
    enlargedStyles,
    fileStyles,
    printStyles,
  ];

  readonly #links = new Set<string>();
  readonly #enlarged: EnlargedView = new EnlargedView(this);
  readonly #widthObserver = new ResizeObserver(() => {
    this.#width = undefined;
    // A size must not change while sizes are being reported.
    if (this.sidebar) requestAnimationFrame(() => this.requestUpdate());
  });
  #width: number | undefined;
  #hasSidebar = false;
  #routing: Routing | undefined;
  #scroller: Scroller | undefined;
  #historyView: HistoryView | undefined;
  #storedAs: string | undefined;
  #credentials: unknown;
  #channel: BroadcastChannel | undefined;
  #listening: AbortController | undefined;
  #isDropping = false;

  constructor() {
    super();
    this.addController({ hostConnected: () => this.#connect(), hostDisconnected: () => this.#disconnect() });
  }

  #connect(): void {
    const { signal } = (this.#listening = new AbortController());
    const onVisibility = (): void => (document.hidden ? this.client?.save() : this.client?.refresh());
    addEventListener('pagehide', () => this.client?.save(), { signal });
    addEventListener('online', () => this.client?.refresh(), { signal });
    document.addEventListener('visibilitychange', onVisibility, { signal });
    document.addEventListener('keydown', (event) => this.#closeOnEscape(event), { signal });
    this.#widthObserver.observe(this);
    if (this.client) this.#openChannel();
    this.client?.resume();
  }

  #disconnect(): void {
    this.#listening?.abort();
    this.#widthObserver.disconnect();
    this.#channel = void this.#channel?.close();
    this.client?.save();
    // A move within the page is not a removal. This runs before the streams inside hear of it.
    queueMicrotask(() => this.isConnected || this.client?.suspend());
  }

  #openChannel(): void {
    this.#channel = void this.#channel?.close();
    if (!this.isConnected) return;
    this.#channel = new BroadcastChannel(`genui-chat:${storageNameOf(this)}`);
    this.#channel.onmessage = ({ data }: MessageEvent<TabMessage>) => this.client!.hear(data);
  }

  /** Another endpoint or storage means another client. */
  #replaceClient(): void {
    this.client?.save();
    this.client?.suspend();
    // The id is that of another client's conversation, unless the page has set both at once.
    if (this.client && this.conversation === this.client.state.conversation.id) this.conversation = undefined;
    const client = new ChatClient(browserPage(this, (message) => this.#channel?.postMessage(message)));
    const transcript = new Transcript(this, client, this.#links, () => this.#focusInput());
    client.store.subscribe((event) => client === this.client && this.#onEvent(event));
    Object.assign(this, { client, transcript });
    this.#historyView = new HistoryView(this, client, () => this.#returnToInput());
    this.#routing = new Routing(this, client);
    this.#hasSidebar = false;
    const link = new URLSearchParams(location.search).get(linkParameter);
    if (link) void client.savedAnswers.open(link);
    if (link && this.launcher) this.open = true;
    this.#openChannel();
  }

  protected override provided(): Partial<Environment> {
    return { ...super.provided(), links: this.#links, visitor: this.#visitorId };
  }

  readonly #visitorId = (create: boolean): string | undefined => this.client?.endpoint.visitorId(create);

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { headers, credentials, storage } = this;
    const storedAs = `${storage}${storageNameOf(this)}`;
    // By value, as a framework may pass an equal object on each render.
    const given =
      typeof headers === 'function'
        ? headers
        : JSON.stringify([credentials, headers instanceof Headers ? [...headers] : headers]);
    if (storedAs !== this.#storedAs) this.#replaceClient();
    else if (given !== this.#credentials) this.client!.credentialsChanged();
    [this.#storedAs, this.#credentials] = [storedAs, given];
    this.transcript!.configure();
    this.#routing!.follow();
    const client = this.client!;
    if (!this.launcher || this.open) client.identity.introduce();
    else if (this.#enlarged.isOpen) client.enlarge(undefined);
    const hasSidebar =
      !!this.sidebar &&
      !this.launcher &&
      !this.#enlarged.isOpen &&
      (this.#width ??= this.offsetWidth) >= sidebarWidth;
    if (hasSidebar !== this.#hasSidebar) void (hasSidebar ? client.history.open() : client.history.close());
    this.#hasSidebar = hasSidebar;
  }

  protected override firstUpdated(): void {
    const showEarlier = (): unknown => this.client!.thread.showEarlier();
    const [log, content] = [this.#find('[part=log]'), this.#find('.turns')];
    this.#scroller = new Scroller(log, content, () => this.requestUpdate(), showEarlier);
  }

  #onEvent(event: ChatEvent): void {
    this.transcript!.update(event, this.#scroller);
    if (event.type !== 'answer_grew') this.requestUpdate();
  }

  protected override render(): unknown {
    const client = this.client!;
    const { state } = client;
    const { conversation, obstacle, history } = state;
    const empty = !conversation.turns.length;
    const hasSidebar = this.#hasSidebar;
    const isCovered = !!history && !hasSidebar;
    const historyList = history ? this.#historyView!.render(history) : nothing;
    const notice = noticeOf(state);
    const startNew = (): void => this.#returnToInput(() => client.open());
    const toggleHistory = (): unknown => (history ? client.history.close() : client.history.open());
    const showEarlier = (): unknown => client.thread.showEarlier();
    const catchUp = (): void => this.#returnToInput(() => this.#scroller!.catchUp());
    return html`${this.launcher ? this.#renderLauncher() : nothing}
      <div
        part="panel"
        role=${this.launcher ? 'dialog' : 'group'}
        aria-labelledby="title"
        class=${classMap({ dropping: this.#isDropping, 'has-sidebar': hasSidebar, 'is-enlarged': this.#enlarged.isOpen })}
        @dragover=${this.#onDrag}
        @dragleave=${this.#onDrag}
        @drop=${this.#onDrag}
      >
        <div part="header">
          <div class="title" id="title"><slot name="heading">${this.say(chatStrings.chatTitle)}</slot></div>
          ${button({ icon: 'add', label: this.say(chatStrings.newConversation), hidden: empty && !isCovered }, startNew)}
          ${button({ icon: 'history', label: this.say(chatStrings.history), class: 'quiet history', expanded: isCovered, hidden: hasSidebar }, toggleHistory)}
        </div>
        <div class="body">
          ${hasSidebar ? historyList : nothing}
          <div class=${isCovered ? 'main covered' : 'main'}>
            <div part="log" role="group" tabindex="0" aria-label=${this.say(chatStrings.conversation)}>
              <div class="turns" ?hidden=${empty}>
                ${button({ label: this.say(chatStrings.earlierMessages), class: 'quiet earlier', hidden: !hasEarlierTurns(state) }, showEarlier)}
                <p class="muted on-paper" ?hidden=${!hasEarlierTurns(state)}>
                  ${this.say(chatStrings.earlierNotPrinted)}
                </p>
                <slot></slot>
              </div>
              ${empty && !obstacle && !conversation.id ? this.#renderWelcome(client) : nothing}
            </div>
            <div class="foot">
              ${iconButton('down', this.say(chatStrings.goToLatest), catchUp, { class: 'round latest', hidden: empty || !this.#scroller?.isBehind })}
              <p class=${notice ? 'muted' : 'visually-hidden'} part="notice" role="status">
                ${notice ? this.say(notice) : nothing}
              </p>
              ${renderComposer(this, client)}
            </div>
            ${isCovered ? historyList : nothing}
          </div>
          ${this.#enlarged.render()}
        </div>
      </div>`;
  }

  #onDrag(event: DragEvent): void {
    const { uploads } = this.client!;
    if (!uploads.types.length || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'drop') this.#returnToInput(() => uploads.add(event.dataTransfer!.files));
    this.#isDropping = event.type === 'dragover';
    this.requestUpdate();
  }

  #renderWelcome(client: ChatClient): unknown {
    const starter = (label: string): unknown =>
      button({ label, class: 'button', part: 'starter' }, () =>
        this.#returnToInput(() => client.submit(label)),
      );
    return html`<div class="welcome">
      <slot name="welcome">${this.say(chatStrings.welcome)}</slot>
      ${(Array.isArray(this.starters) ? this.starters : []).map(String).map(starter)}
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

  /** For a button that goes away once it is used, and would take the focus with it. */
  #returnToInput(action?: () => unknown): void {
    if (!this.#hasSidebar) this.client!.history.close();
    this.renderNow();
    this.#focusInput();
    action?.();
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
    const taken = event.defaultPrevented || path.some((node) => node instanceof HTMLDialogElement);
    if (!isCancelKey(event) || taken) return;
    const inside = path.includes(this);
    if (this.client?.state.history && !this.#hasSidebar && inside) {
      this.client.history.close();
      this.#find('.history').focus();
    } else if (this.#enlarged.isOpen && (inside || event.target === document.body)) this.#enlarged.close();
    else if (this.launcher && this.open) this.#setOpen(false, inside || event.target === document.body);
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

import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { approvalsOf } from '../../../src/chat/approvals.js';
import {
  failureOf,
  shownVersion,
  type PageTurn,
  type PageVersion,
} from '../../../src/chat/state/conversation.js';
import type { SourceEvent } from '../../../src/wire/events.js';
import { baseStyles } from '../../base/base.styles.js';
import { environmentContext } from '../../base/context.js';
import { GenuiElement } from '../../base/genui-element.js';
import type { Phrase } from '../../base/phrase.js';
import { buttonLooks } from '../../shared/action-row/button.styles.js';
import { GenuiStream } from '../../stream/stream.js';
import { failureStrings } from '../../stream/stream.strings.js';
import { button } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { controlStyles } from '../control.styles.js';
import { fileStyles } from '../file-chip.js';
import { ActivityView } from './activity.js';
import { Answers } from './answers.js';
import { approvalStyles, renderApproval } from './approval.js';
import { MessageView } from './message.js';
import { RatingView } from './rating.js';
import { SavingView } from './saving.js';
import { renderAppButtons, renderTools } from './tools.js';
import type { TurnContext } from './turn-host.js';
import { turnStyles } from './turn.styles.js';

const flashTime = 2500;

/**
 * One message of a `<genui-chat>`, which creates it, around the `<genui-stream>` of its answer.
 *
 * @csspart message - What the reader sent.
 * @csspart attachment - A file that was sent with it.
 * @csspart sheet - What was read of a spreadsheet.
 * @csspart editor - The form that edits it.
 * @csspart approval - A tool's call that waits for the reader, or what became of it.
 * @csspart app-button - One of the chat's `turnButtons`.
 * @csspart tools - The row that tells what the server is doing, and afterwards has Copy, Retry and the rating.
 * @csspart steps - The list of what the server did.
 * @csspart save-form - The form for the name of an answer that is being saved.
 * @csspart comment - The form for a comment on a rating.
 */
export class GenuiTurn extends GenuiElement {
  static readonly tag = 'genui-turn';
  static readonly uses = [GenuiStream];
  static override styles = [baseStyles, controlStyles, buttonLooks, turnStyles, approvalStyles, fileStyles];

  /** @internal */
  declare context: TurnContext;
  /** @internal */
  declare turn: PageTurn;
  /** @internal */
  readonly answers: Answers = new Answers(this);

  readonly #message: MessageView = new MessageView(this);
  readonly #activity = new ActivityView(this);
  readonly #rating: RatingView = new RatingView(this);
  readonly #saving: SavingView = new SavingView(this);
  #drawn = '';
  #flash: string | undefined;
  #flashTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    // A new provider makes the one around it update all its consumers, which here is every earlier turn.
    this.addEventListener('context-provider', (event) => {
      if (event.context === environmentContext) event.stopPropagation();
    });
  }

  /** @internal Brings it up to date with the client's state. It renders only if its own part has changed. */
  refresh(): void {
    const { turn } = this;
    const { state } = this.context.client;
    this.answers.draw();
    if (!this.#canAskAgain) this.#message.closeEditor();
    const drawn = JSON.stringify([
      this.#canAskAgain,
      state.features,
      state.enlarged === turn,
      approvalsOf(state, turn, shownVersion(turn)).map(({ state }) => state),
      turn.unsent,
      turn.current,
      turn.origin && shownVersion(turn).message,
      turn.versions.map(({ state, rating, unsent }) => [state, rating, unsent]),
    ]);
    if (drawn !== this.#drawn) this.requestUpdate();
    this.#drawn = drawn;
  }

  /** @internal For each event of an answer that is arriving. */
  push(version: PageVersion, event: SourceEvent, cause: unknown): void {
    this.#activity.onEvent(event);
    this.answers.push(version, event, cause);
  }

  /** @internal */
  flash(text: string | undefined): void {
    clearTimeout(this.#flashTimer);
    if (text) this.#flashTimer = setTimeout(() => this.flash(undefined), flashTime);
    this.#flash = text;
    this.requestUpdate();
  }

  get #canAskAgain(): boolean {
    return !!this.turn.unsent || this.turn === this.context.client.state.conversation.turns.at(-1);
  }

  #note(shown: PageVersion, isUnsent: boolean): Phrase | undefined {
    const latest = this.turn.versions.at(-1)!;
    if (isUnsent) return chatStrings.notSent;
    if (latest === shown || latest.state !== 'failed' || latest.message !== shown.message)
      return shown.state === 'stopped' ? chatStrings.answerStopped : undefined;
    // A retry has failed, and the earlier answer has stayed.
    const code = failureOf(latest) ?? '';
    return Object.hasOwn(failureStrings, code)
      ? failureStrings[code as keyof typeof failureStrings]
      : undefined;
  }

  // The row of tools has one height, busy or not, so that nothing moves when the answer ends. It is unseen
  // while the answer pushes it down, and made anew at the end, where a last burst of text may have moved it.
  protected override render(): unknown {
    const { turn } = this;
    const { client } = this.context;
    const { version, stream, isBusy } = this.answers.last;
    const isUnsent = !isBusy && !!(turn.unsent || version.unsent);
    const note = this.#note(version, isUnsent);
    const [status, line] = isBusy
      ? this.#activity.status(version.events)
      : [this.#flash ?? (note && this.say(note))];
    const isPushed = isBusy && !!stream.firstChild && !this.#activity.isWaiting;
    const ended = { version, stream, isUnsent, canAskAgain: this.#canAskAgain };
    const tools = isBusy
      ? html`<i></i><span class="muted line" aria-hidden="true">${line}</span>`
      : [
          renderTools(this, ended),
          this.#saving.renderButton(version),
          this.#activity.renderButton(version.events),
          this.#rating.renderButtons(version),
          renderAppButtons(this, ended),
        ];
    const row = html`<div part="tools" class="${isBusy ? 'busy' : ''} ${isPushed ? 'unseen' : ''}">
      ${tools}<span class=${isBusy ? 'visually-hidden' : 'muted'} role="status">${status}</span>
    </div>`;
    const approvals = isBusy ? [] : approvalsOf(client.state, turn, version);
    // The stream would only say that it has nothing, or that its connection was lost.
    const isBlank = isUnsent
      ? (failureOf(version) ?? 'disconnected') === 'disconnected'
      : !version.length && !!approvals.length;
    const showHere = {
      icon: 'enlarge',
      label: this.say(chatStrings.shownEnlarged),
      class: 'quiet urged',
    } as const;
    return html`${this.#message.render(version, { isEditable: !isBusy && !turn.origin && this.#canAskAgain, isUnsent })}
      <slot ?hidden=${isBlank}></slot>
      ${client.state.enlarged === turn ? button(showHere, () => client.enlarge(undefined)) : nothing}
      ${approvals.map((approval) => renderApproval(this, version, approval))} ${keyed(isBusy, row)}
      ${isBusy ? nothing : [this.#activity.renderList(version.events), this.#rating.renderForm(version), this.#saving.renderForm(version)]}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-turn': GenuiTurn;
  }
}

import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { blocksToMarkdown } from '../../../src/answer/to-markdown.js';
import {
  failureOf,
  selectableVersions,
  shownVersion,
  type PageTurn,
  type PageVersion,
} from '../../../src/chat/state/conversation.js';
import type { SourceEvent } from '../../../src/wire/events.js';
import { baseStyles } from '../../base/base.styles.js';
import { environmentContext } from '../../base/context.js';
import { GenuiElement } from '../../base/genui-element.js';
import type { Phrase } from '../../base/phrase.js';
import { GenuiStream } from '../../stream/stream.js';
import { failureStrings } from '../../stream/stream.strings.js';
import { button, iconButton } from '../button.js';
import { chatStrings } from '../chat.strings.js';
import { controlStyles } from '../control.styles.js';
import { fileStyles } from '../file-chip.js';
import type { IconName } from '../icons.js';
import { ActivityView } from './activity.js';
import { Answers } from './answers.js';
import { MessageView } from './message.js';
import { RatingView } from './rating.js';
import type { TurnContext } from './turn-host.js';
import { turnStyles } from './turn.styles.js';

const flashTime = 2500;

/**
 * One message of a `<genui-chat>`, which creates it, around the `<genui-stream>` of its answer.
 *
 * @csspart message - What the reader sent.
 * @csspart attachment - A file that was sent with it.
 * @csspart editor - The form that edits it.
 * @csspart tools - The row that tells what the server is doing, and afterwards has Copy, Retry and the rating.
 * @csspart steps - The list of what the server did.
 * @csspart comment - The form for a comment on a rating.
 */
export class GenuiTurn extends GenuiElement {
  static readonly tag = 'genui-turn';
  static readonly uses = [GenuiStream];
  static override styles = [baseStyles, controlStyles, turnStyles, fileStyles];

  /** @internal */
  declare context: TurnContext;
  /** @internal */
  declare turn: PageTurn;
  /** @internal */
  readonly answers: Answers = new Answers(this);

  readonly #message: MessageView = new MessageView(this);
  readonly #activity = new ActivityView(this);
  readonly #rating: RatingView = new RatingView(this);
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
    const { turn, context } = this;
    this.answers.draw();
    if (!this.#canAskAgain) this.#message.closeEditor();
    const drawn = JSON.stringify([
      this.#canAskAgain,
      context.client.state.features?.feedback,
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

  async #copy(stream: GenuiStream): Promise<void> {
    const { locale, timeZone } = stream.environment;
    const options = { locale, timeZone, views: stream.snapshot().views };
    try {
      await navigator.clipboard.writeText(blocksToMarkdown(stream.life?.answer.blocks() ?? [], options));
      this.flash(this.say(chatStrings.answerCopied));
    } catch {
      this.flash(this.say(chatStrings.answerNotCopied));
    }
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
    const { version, stream, isBusy } = this.answers.last;
    const isUnsent = !isBusy && !!(turn.unsent || version.unsent);
    const note = this.#note(version, isUnsent);
    const [status, line] = isBusy
      ? this.#activity.status(version.events)
      : [this.#flash ?? (note && this.say(note))];
    const isPushed = isBusy && !!stream.firstChild && !this.#activity.isWaiting;
    const row = html`<div part="tools" class="${isBusy ? 'busy' : ''} ${isPushed ? 'unseen' : ''}">
      ${isBusy ? html`<i></i><span class="muted line" aria-hidden="true">${line}</span>` : this.#renderTools(version, stream, isUnsent)}
      <span class=${isBusy ? 'visually-hidden' : 'muted'} role="status">${status}</span>
    </div>`;
    return html`${this.#message.render(version, { isEditable: !isBusy && !turn.origin && this.#canAskAgain, isUnsent })}
      <slot ?hidden=${isUnsent && (failureOf(version) ?? 'disconnected') === 'disconnected'}></slot>
      ${keyed(isBusy, row)}
      ${isBusy ? nothing : [this.#activity.renderList(version.events), this.#rating.renderForm(version)]}`;
  }

  #renderTools(version: PageVersion, stream: GenuiStream, isUnsent: boolean): unknown {
    const { turn } = this;
    const { client, focusInput } = this.context;
    const tool = (icon: IconName, phrase: Phrase, act: () => unknown, look = 'quiet'): unknown =>
      button({ icon, label: this.say(phrase), class: look, once: true }, act);
    const retry = (): unknown => (focusInput(), client.retry(turn));
    const remove = (): unknown => (focusInput(), client.thread.removeUnsent(turn));
    const hasFailed = isUnsent || version.state === 'failed' || version.state === 'running';
    const hasContent = version.length || version.state === 'running';
    return [
      isUnsent ? nothing : this.#renderVersions(version),
      hasContent ? tool('copy', chatStrings.copyAnswer, () => this.#copy(stream)) : nothing,
      this.#canAskAgain
        ? tool('retry', chatStrings.retryAnswer, retry, hasFailed ? 'quiet urged' : 'quiet')
        : nothing,
      isUnsent && !turn.origin ? tool('delete', chatStrings.removeMessage, remove) : nothing,
      this.#activity.renderButton(version.events),
      this.#rating.renderButtons(version),
    ];
  }

  #renderVersions(shown: PageVersion): unknown {
    const { turn, context } = this;
    const versions = selectableVersions(turn);
    const at = versions.indexOf(shown);
    const step = (name: 'previous' | 'next', phrase: Phrase, version: PageVersion | undefined): unknown =>
      iconButton(name, this.say(phrase), () => context.client.thread.select(turn, version!), {
        disabled: !version,
      });
    return versions.length > 1 && at >= 0
      ? html`${step('previous', chatStrings.previousVersion, versions[at - 1])}
          <span class="muted count" dir="ltr">${at + 1} / ${versions.length}</span>
          ${step('next', chatStrings.nextVersion, versions[at + 1])}`
      : nothing;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-turn': GenuiTurn;
  }
}

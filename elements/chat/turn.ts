import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { statusOf, type ActionState } from '../../src/actions/state.js';
import type { LifeCycle } from '../../src/answer/life-cycle.js';
import { blocksToMarkdown } from '../../src/answer/to-markdown.js';
import { currentVersion, type Rating } from '../../src/answer/turn.js';
import type { WireEvent } from '../../src/wire/events.js';
import { baseStyles } from '../base/base.styles.js';
import { environmentContext } from '../base/context.js';
import { GenuiElement } from '../base/genui-element.js';
import type { Phrase } from '../base/phrase.js';
import { causeString } from '../shared/action-row/action-row.strings.js';
import { keepInPlace } from '../stream/keep-position.js';
import { GenuiStream } from '../stream/stream.js';
import { failureStrings } from '../stream/stream.strings.js';
import { chatStrings } from './chat.strings.js';
import { failureOf, type PageTurn, type PageVersion, type SavedInput } from './conversation.js';
import { fileStyles } from './file-chip.js';
import type { Files } from './files.js';
import { icon } from './icons.js';
import { carriedViews, inputSince, snapshotOf } from './reader-input.js';
import { orphanedReceipts } from './receipts.js';
import { ActivityView } from './turn-activity.js';
import { MessageView } from './turn-message.js';
import { RatingView } from './turn-rating.js';
import { controlStyles, turnStyles } from './turn.styles.js';

const flashTime = 2500;
/** How long after the reader's last keystroke or click it is saved, in milliseconds. */
const saveDelay = 400;

/** What a turn asks of its chat. */
export interface TurnOwner {
  /** The settings that a stream does not inherit as context. */
  readonly streamSettings: Partial<GenuiStream>;
  /** Gets the events of a version that the page does not have whole. Returns false if there is nobody to ask. */
  fetch(turn: PageTurn, version: PageVersion): boolean;
  readonly files: Files;
  readonly takesRatings: boolean;
  vouchFor(urls: string[]): void;
  retry(turn: PageTurn, edited?: string): void;
  /** Resolves to whether the server has it. */
  rate(turn: PageTurn, version: PageVersion, rating: Rating | undefined, comment?: string): Promise<boolean>;
  select(turn: PageTurn, version: PageVersion): void;
  saveInput(turn: PageTurn, version: PageVersion, input: SavedInput): void;
}

interface Shown {
  stream: GenuiStream;
  /** What the reader had done when it was last saved. */
  saved: SavedInput;
}

/**
 * One message of a `<genui-chat>`, which creates it, around the `<genui-stream>` of its answer.
 *
 * @csspart message - What the reader sent.
 * @csspart receipt - What an action did, where this version of the answer lacks its button.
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
  declare owner: TurnOwner;
  /** @internal */
  declare turn: PageTurn;
  /** @internal A held slot hides some of its block, so the commit will make the answer taller. */
  clipped = false;

  /** The current version and, during a retry, the new one below it. */
  readonly #shown = new Map<PageVersion, Shown>();
  readonly #growth = new MutationObserver(() => this.requestUpdate());
  #isLast = false;
  #drawn = '';
  readonly #message = new MessageView(this);
  readonly #activity = new ActivityView(this);
  readonly #rating = new RatingView(this);
  #flash: string | undefined;
  #flashTimer: ReturnType<typeof setTimeout> | undefined;
  #saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    this.addEventListener('genui-block', ({ target }) => {
      const held = (target as Element).closest('genui-slot[held]');
      this.clipped ||= !!held && held.scrollHeight > held.clientHeight + 1;
    });
    this.addEventListener('genui-commit', () => this.requestUpdate());
    // A new provider makes the one around it update all its consumers, which here is every earlier turn.
    this.addEventListener('context-provider', (event) => {
      if (event.context === environmentContext) event.stopPropagation();
    });
    this.addEventListener('genui-action', () => queueMicrotask(() => this.saveInput()));
    for (const type of ['input', 'change', 'click', 'keyup']) {
      this.addEventListener(type, () => {
        clearTimeout(this.#saveTimer);
        this.#saveTimer = setTimeout(() => this.saveInput(), saveDelay);
      });
    }
  }

  /** @internal */
  get streams(): GenuiStream[] {
    return Array.from(this.#shown.values(), ({ stream }) => stream);
  }

  /** @internal Brings it up to date with its turn. */
  refresh(isLast = this.#isLast): void {
    const { turn } = this;
    const current = currentVersion(turn);
    const coming = turn.versions.findLast((version) => version !== current && version.state === 'running');
    const wanted = coming
      ? [...(current.length && current.message === coming.message ? [current] : []), coming]
      : [current];
    for (const version of wanted) {
      if (this.#shown.has(version)) continue;
      const incomplete = version.state === 'running' || version.partial || !version.events;
      if (!incomplete || !this.owner.fetch(turn, version)) this.restore(version);
    }
    for (const [version, { stream }] of this.#shown) {
      if (!wanted.includes(version)) this.#drop(version, stream);
      else stream.inert = !!coming && version === current;
    }
    const drawn = JSON.stringify([
      isLast,
      turn.unsent,
      turn.current,
      turn.origin && current.message,
      turn.versions.map(({ state, rating }) => [state, rating]),
    ]);
    if (drawn !== this.#drawn) this.requestUpdate();
    [this.#drawn, this.#isLast] = [drawn, isLast];
  }

  /** @internal Makes a place for the events of `version`, which are about to arrive. */
  play(version: PageVersion): LifeCycle {
    const isRetry = version.state === 'running' && version !== currentVersion(this.turn);
    const earlier = isRetry ? this.#shown.get(currentVersion(this.turn))?.stream : undefined;
    const snapshot = { ...snapshotOf(this.turn, version), events: [] };
    const carried = earlier && {
      ...earlier.readerInput(),
      views: carriedViews(earlier),
      actions: this.turn.actions,
    };
    this.clipped = false;
    return this.#add(version, version.state !== 'running').begin({ ...snapshot, ...carried });
  }

  /** @internal For each event of an answer that is arriving. */
  hear(event: WireEvent): void {
    if (event.type === 'links') this.owner.vouchFor(event.urls);
    this.#activity.hear(event);
  }

  /** @internal Shows a few words for a moment. */
  flash(text: string | undefined): void {
    clearTimeout(this.#flashTimer);
    if (text) this.#flashTimer = setTimeout(() => this.flash(undefined), flashTime);
    this.#flash = text;
    this.requestUpdate();
  }

  /** @internal Hands over what the reader has done since the last time. */
  saveInput(): void {
    clearTimeout(this.#saveTimer);
    for (const [version, shown] of this.#shown) {
      const { change, now } = inputSince(shown.stream, shown.saved);
      shown.saved = now;
      if (change) this.owner.saveInput(this.turn, version, change);
    }
  }

  /** @internal Shows all that the page has of `version`. */
  restore(version: PageVersion): void {
    const snapshot = snapshotOf(this.turn, version);
    for (const event of snapshot.events) this.hear(event);
    // A stream ends a snapshot itself, after the results of actions.
    this.#add(version, true).value = {
      ...snapshot,
      events: snapshot.events.filter(({ type }) => type !== 'end'),
    };
  }

  /** The page has heard of a `restored` failure once already. */
  #add(version: PageVersion, restored: boolean): GenuiStream {
    const stream = Object.assign(document.createElement('genui-stream'), this.owner.streamSettings);
    if (restored) stream.addEventListener('genui-error', (event) => event.stopPropagation());
    this.#shown.get(version)?.stream.remove();
    this.#shown.set(version, {
      stream,
      saved: { views: version.views, values: version.values, actions: this.turn.actions },
    });
    this.#growth.observe(stream, { childList: true });
    this.requestUpdate();
    return this.appendChild(stream);
  }

  /** The answer below it, which the reader may be reading, stays where it is on the screen. */
  #drop(version: PageVersion, stream: GenuiStream): void {
    this.#shown.delete(version);
    const below = stream.nextElementSibling;
    if (below?.firstChild) keepInPlace(below, () => stream.remove());
    else stream.remove();
  }

  async #copy(markdown: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(markdown);
      this.flash(this.say(chatStrings.answerCopied));
    } catch {
      this.flash(this.say(chatStrings.answerNotCopied));
    }
  }

  #note(): Phrase | undefined {
    const { turn } = this;
    const [current, latest] = [currentVersion(turn), turn.versions.at(-1)!];
    if (turn.unsent) return chatStrings.notSent;
    if (latest === current || latest.state !== 'failed')
      return current.state === 'stopped' ? chatStrings.answerStopped : undefined;
    // A retry has failed, and the earlier answer has stayed.
    const code = failureOf(latest) ?? '';
    return Object.hasOwn(failureStrings, code)
      ? failureStrings[code as keyof typeof failureStrings]
      : undefined;
  }

  // The row of tools has one height, busy or not, so that nothing moves when the answer ends. It is unseen
  // while the answer pushes it down, and made anew at the end, where a last burst of text may have moved it.
  protected override render(): unknown {
    const [version = currentVersion(this.turn), { stream } = { stream: undefined }] =
      [...this.#shown].at(-1) ?? [];
    const busy = version.state === 'running' && !stream?.life?.committed;
    const phrase = this.#note();
    const [status, line] = busy
      ? this.#activity.status(version.events)
      : [this.#flash ?? (phrase && this.say(phrase))];
    const pushed = busy && !!stream?.firstChild && !this.#activity.waiting;
    const { unsent = false } = this.turn;
    const receipts =
      !busy && stream?.life?.committed
        ? orphanedReceipts(this.turn.actions, stream.life.answer.blocks())
        : [];
    const row = html`<div part="tools" class="${busy ? 'busy' : ''} ${pushed ? 'unseen' : ''}">
      ${busy ? html`<i></i><span class="muted line" aria-hidden="true">${line}</span>` : this.#renderTools(version, stream)}
      <span class=${busy ? 'visually-hidden' : 'muted'} role="status">${status}</span>
    </div>`;
    return html`${this.#message.render(version, { editable: !busy && !this.turn.origin && (this.#isLast || unsent), unsent: unsent && !busy })}
      <slot ?hidden=${unsent && failureOf(version) === 'disconnected'}></slot>
      ${receipts.map((state) => this.#renderReceipt(state))} ${keyed(busy, row)}
      ${busy ? nothing : [this.#activity.renderList(version.events), this.#rating.renderForm(version)]}`;
  }

  #renderReceipt({ cause, message, pressed }: ActionState): unknown {
    return html`<p part="receipt" class="muted ${statusOf[cause]}">
      ${icon(statusOf[cause] === 'done' ? 'done' : 'warning')}
      <span><bdi>${pressed!.label}</bdi>: <bdi>${message ?? this.say(causeString(cause))}</bdi></span>
    </p>`;
  }

  #renderTools(version: PageVersion, stream: GenuiStream | undefined): unknown {
    const { turn } = this;
    const copy = (): Promise<void> => {
      const options = { locale: stream?.environment.locale, views: stream?.snapshot().views };
      return this.#copy(blocksToMarkdown(stream?.life?.answer.blocks() ?? [], options));
    };
    const failed = turn.unsent || version.state === 'failed' || version.state === 'running';
    return html`${this.#renderVersions()}
      <button
        class="quiet"
        type="button"
        ?hidden=${!version.length && version.state !== 'running'}
        @click=${copy}
      >
        ${icon('copy')}${this.say(chatStrings.copyAnswer)}
      </button>
      <button
        class=${failed ? 'quiet urged' : 'quiet'}
        type="button"
        ?hidden=${!this.#isLast && !turn.unsent}
        @click=${({ detail }: MouseEvent) => detail < 2 && this.owner.retry(turn)}
      >
        ${icon('retry')}${this.say(chatStrings.retryAnswer)}
      </button>
      ${this.#activity.renderButton(version.events)} ${this.#rating.renderButtons(version)}`;
  }

  #renderVersions(): unknown {
    const { turn } = this;
    const versions = turn.versions.filter(
      ({ id, length, state }) => id === turn.current || (length && state !== 'running'),
    );
    const at = versions.indexOf(currentVersion(turn));
    const step = (name: 'previous' | 'next', phrase: Phrase, version: PageVersion | undefined): unknown =>
      html`<button
        class="quiet step"
        type="button"
        aria-label=${this.say(phrase)}
        aria-disabled=${!version}
        @click=${() => version && this.owner.select(turn, version)}
      >
        ${icon(name)}
      </button>`;
    return versions.length > 1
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

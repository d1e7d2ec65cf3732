import { html, nothing, type PropertyDeclarations } from 'lit';
import type { Snapshot } from '../../src/answer/snapshot.js';
import { blocksToMarkdown } from '../../src/answer/to-markdown.js';
import type { WireEvent } from '../../src/wire/events.js';
import { failureEvent } from '../../src/wire/failures.js';
import { baseStyles } from '../base/base.styles.js';
import { environmentContext } from '../base/context.js';
import type { CommitReason } from '../base/events.js';
import { GenuiElement } from '../base/genui-element.js';
import type { Phrase } from '../base/phrase.js';
import { GenuiStream } from '../stream/stream.js';
import { chatStrings } from './chat.strings.js';
import { icon } from './icons.js';
import type { SavedTurn } from './storage.js';
import { controlStyles, turnStyles } from './turn.styles.js';

const copyNoticeTime = 2000;

const closes = ({ type }: WireEvent): boolean => type === 'error' || type === 'end';
const hasContent = ({ events }: Snapshot): boolean =>
  events.some((event) => event.type !== 'start' && !closes(event));

/**
 * One message of a `<genui-chat>`, which creates it, around the `<genui-stream>` of its answer.
 *
 * @csspart message - What the reader sent.
 * @csspart tools - The row with Copy and Retry.
 */
export class GenuiTurn extends GenuiElement {
  static readonly tag = 'genui-turn';
  static readonly uses = [GenuiStream];
  static override styles = [baseStyles, controlStyles, turnStyles];
  static override properties: PropertyDeclarations = { onRetry: { state: true } };

  /** @internal Only the last turn has one. */
  declare onRetry: (() => void) | undefined;
  /** @internal */
  declare sent: Pick<SavedTurn, 'id' | 'at' | 'message'>;
  /** @internal */
  readonly stream = document.createElement('genui-stream');
  /** @internal A held slot hides some of its block, so the commit will make the answer taller. */
  clipped = false;

  #busy = false;
  #restored = false;
  #reason: CommitReason | undefined;
  #copied: Phrase | undefined;

  constructor() {
    super();
    new MutationObserver(() => this.requestUpdate()).observe(this.stream, { childList: true });
    this.addEventListener('genui-block', ({ target }) => {
      const held = (target as Element).closest('genui-slot[held]');
      this.clipped ||= !!held && held.scrollHeight > held.clientHeight + 1;
    });
    // A new provider makes the one around it update all its consumers, which here is every earlier turn.
    this.addEventListener('context-provider', (event) => {
      if (event.context === environmentContext) event.stopPropagation();
    });
    // The page has heard of a restored failure once already.
    this.addEventListener('genui-error', (event) => this.#restored && event.stopPropagation());
  }

  /** @internal */
  get saved(): SavedTurn {
    return { ...this.sent, answer: this.stream.snapshot(), stopped: this.#reason === 'abort' };
  }

  /** @internal An answer with no end was still arriving when the page went away. */
  restore({ answer, stopped }: SavedTurn): void {
    const events = answer.events.some(closes)
      ? answer.events
      : [...answer.events, failureEvent('disconnected')];
    this.#restored = true;
    this.stream.value = { ...answer, events: events.filter(({ type }) => type !== 'end') };
    this.#reason = stopped ? 'abort' : events.some(({ type }) => type === 'error') ? 'error' : 'end';
  }

  /** @internal Draws a new answer. If it fails with nothing to show, the one before it comes back. */
  async ask(open: (signal: AbortSignal) => Promise<Response>): Promise<void> {
    const { stream } = this;
    const before = stream.snapshot();
    const done = stream.consume(open);
    this.#busy = true;
    this.#reason = undefined;
    this.clipped = this.#restored = false;
    this.requestUpdate();
    stream.addEventListener('genui-commit', ({ detail }) => (this.#reason = detail.reason), { once: true });
    await done;
    const after = stream.snapshot();
    if (this.#reason !== 'timeout' && !hasContent(after) && hasContent(before)) {
      const events = [...before.events.filter((event) => !closes(event)), ...after.events.filter(closes)];
      this.#restored = true;
      stream.value = { ...before, events };
      await stream.updateComplete;
    }
    this.#busy = false;
    this.requestUpdate();
  }

  /** @internal A later turn follows. An answer that timed out is still waiting for more, and must give up. */
  retire(): void {
    this.onRetry = undefined;
    if (this.#reason !== 'timeout' || this.stream.snapshot().events.some(closes)) return;
    this.#reason = 'abort';
    this.stream.abort();
  }

  async #copy(): Promise<void> {
    const markdown = blocksToMarkdown(this.stream.life?.answer.blocks() ?? []);
    try {
      await navigator.clipboard.writeText(markdown);
      this.#copied = chatStrings.answerCopied;
    } catch {
      this.#copied = chatStrings.answerNotCopied;
    }
    this.requestUpdate();
    setTimeout(() => {
      this.#copied = undefined;
      this.requestUpdate();
    }, copyNoticeTime);
  }

  // The row of tools has one height, busy or not, so that nothing moves when the answer ends. It is unseen
  // while the answer pushes it down.
  protected override render(): unknown {
    const note = this.#copied ?? (this.#reason === 'abort' && chatStrings.answerStopped);
    return html`<p part="message">
        <span class="visually-hidden">${this.say(chatStrings.youSaid)}</span
        ><span class="text" dir="auto">${this.sent.message}</span>
      </p>
      <slot></slot>
      <div part="tools" class=${this.#busy && this.stream.firstChild ? 'unseen' : ''}>
        ${this.#busy ? html`<i role="img" aria-label=${this.say(chatStrings.answering)}></i>` : this.#renderTools()}
        <span class="muted" role="status">${note ? this.say(note) : nothing}</span>
      </div>`;
  }

  #renderTools(): unknown {
    const failed = this.#reason === 'error' || this.#reason === 'timeout';
    return html`<button class="quiet" type="button" @click=${() => this.#copy()}>
        ${icon('copy')}${this.say(chatStrings.copyAnswer)}
      </button>
      <button
        class=${failed ? 'quiet urged' : 'quiet'}
        type="button"
        ?hidden=${!this.onRetry}
        @click=${this.onRetry}
      >
        ${icon('retry')}${this.say(chatStrings.retryAnswer)}
      </button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-turn': GenuiTurn;
  }
}

import { ContextProvider } from '@lit/context';
import { html, nothing } from 'lit';
import { Lazy } from '../../registry/lazy.js';
import type { Reason } from '../../registry/policy.js';
import { componentOf, withFault } from '../../src/metrics/metrics.js';
import { isObject, printJson } from '../../src/parse/json.js';
import { loadTimeout } from '../../src/resolve/loads.js';
import { blockAsText } from '../../src/resolve/readable.js';
import { emptyBlock, hasFault, isIntact, type ResolvedBlock } from '../../src/resolve/resolved.js';
import { baseStyles } from '../base/base.styles.js';
import { faultEvent } from '../base/block-element.js';
import { blockContext, type BlockStatus } from '../base/context.js';
import { GenuiEvent, type BlockDetail } from '../base/events.js';
import { GenuiElement } from '../base/genui-element.js';
import type { Phrase } from '../base/phrase.js';
import { inline } from '../markdown/inline.js';
import { directionOfBlock } from './block-direction.js';
import { Content } from './content.js';
import { slotStyles } from './slot.styles.js';
import { streamStrings } from './stream.strings.js';

export interface SlotOwner {
  /** Asks for `show` to be called again. */
  redraw(): void;
  savedView(path: string, block: ResolvedBlock): unknown;
}

const provenance = /* @__PURE__ */ new Lazy(() => import('./query/provenance.js'));

function noticeFor(block: ResolvedBlock): Phrase | undefined {
  if (hasFault(block, 'never-filled')) return streamStrings.neverFilled;
  // The innermost block that was cut says so for those around it.
  const isCut = hasFault(block, 'cut') && !block.children.some((child) => hasFault(child, 'cut'));
  if (isCut || hasFault(block, 'compute-failed')) return streamStrings.incomplete;
  if (hasFault(block, 'data-missing')) return streamStrings.dataMissing;
  return block.level === 3 && !block.text ? streamStrings.notShown : undefined;
}

/**
 * The place of one block in a `<genui-stream>`, which creates it. It shows a skeleton, then the block's
 * element or its text.
 *
 * @attr type - The block's kind.
 * @attr state - `reserved`, `filling` or `done`.
 * @attr level - `1` (full), `2` (simplified) or `3` (text).
 * @attr stale - Its figures are from before a change, and new ones are on their way.
 * @csspart how - The button that opens "How this was computed".
 * @csspart provenance - What it opens.
 * @csspart skeleton
 * @csspart title - The title of a block that has no field for one.
 * @csspart text - What is shown as text.
 * @csspart notice - The sentence that says what is missing.
 * @csspart raw - The "View raw data" disclosure.
 */
export class GenuiSlot extends GenuiElement {
  static readonly tag = 'genui-slot';
  static override styles = [baseStyles, slotStyles];

  /** @internal */
  block: ResolvedBlock = emptyBlock;
  /** @internal */
  path = '';
  /** @internal A fault that showed only when the block was drawn. */
  fault: Reason | undefined;
  /** @internal */
  content: Content | undefined;
  /** @internal The slots of its child blocks. */
  readonly slots: GenuiSlot[] = [];
  /** @internal */
  owner!: SlotOwner;

  readonly #status = new ContextProvider(this, { context: blockContext });
  #shown: ResolvedBlock = emptyBlock;
  #dirty = false;
  #announced: ResolvedBlock | undefined;
  #awaited: unknown;
  #timedOut = false;
  #loading = false;
  #skeleton = false;
  /** The title came after the block had begun to show, so it goes below, where it pushes nothing. */
  #titleIsLate = false;

  constructor() {
    super();
    this.addEventListener(faultEvent, (event) => {
      event.stopPropagation();
      this.#fail((event as CustomEvent<Reason>).detail);
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (!this.content?.definition.mount) return;
    // A framework keeps a component alive until it is told otherwise. A move within the page is not a removal.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.content?.remove();
      this.#dirty = true;
    });
  }

  /** @internal True while its code is loading, so that its natural height is not known yet. */
  get unsettled(): boolean {
    return this.block.loading || (this.#loading && !this.#timedOut);
  }

  /** @internal */
  show(block: ResolvedBlock, path: string): void {
    if (block === this.block && path === this.path && !this.#dirty && !this.#loading) return;
    if (this.block.state === 'done' && block.raw !== this.block.raw) this.fault = undefined;
    this.block = block;
    this.path = path;
    this.#dirty = false;
    this.#loading = false;
    this.renderNow();
    // The element of a hidden block stays as it is, with all that the reader did to it.
    if (!(this.hidden = !!block.hidden)) {
      if (this.block.title && !this.#shown.title)
        this.#titleIsLate = !!this.content && this.#shown.state === 'filling';
      this.#followWords();
      this.#provideStatus();
      this.#drawContent();
    }

    const before = this.#shown;
    const failed = this.fault === 'element-failed';
    const shown = withFault(block, this.fault);
    const text =
      failed && block.state === 'done' && isObject(block.raw)
        ? blockAsText(block.raw, block.drawnBy?.schema)
        : undefined;
    this.#shown = failed ? { ...shown, text: text ?? (block.raw ? '' : String(block.props.text)) } : shown;
    for (const name of ['type', 'state', 'level'] as const) {
      if (shown[name] !== before[name] || before === emptyBlock)
        this.setAttribute(name, String(shown[name]).slice(0, 64));
    }
    this.ariaBusy = this.toggleAttribute('stale', !!block.live?.stale) ? 'true' : null;
    const flows = block.drawnBy?.flows ?? (block.raw && this.environment.registry?.find(block.type)?.flows);
    const waiting = (block.state !== 'done' || this.#loading) && !flows;
    this.style.minHeight = waiting ? `${block.height}px` : '';
    // A block that is on show already stays there while more of its code loads.
    const blank = this.#loading && !flows && (this.#skeleton || before === emptyBlock);
    const skeleton = (waiting || !block.raw) && (block.state === 'reserved' || blank);
    if (
      skeleton !== this.#skeleton ||
      shown.level > 1 ||
      before.level > 1 ||
      shown.text ||
      shown.title !== before.title ||
      (shown.live?.requests.length ?? 0) + (before.live?.requests.length ?? 0)
    ) {
      this.#skeleton = skeleton;
      this.requestUpdate();
      this.renderNow();
    }
    if (this.pending) this.#await(this.pending, this.pending);
    this.#announce();
  }

  /** @internal Unmounts what it holds and leaves the page. */
  discard(): void {
    this.remove();
    this.#dropContent();
  }

  #followWords(): void {
    const { drawnBy, props, title } = this.block;
    // Prose gives each of its paragraphs a direction.
    const direction = drawnBy && !drawnBy.flows && directionOfBlock({ title, ...props });
    if (direction) this.dir = direction;
    else this.removeAttribute('dir');
  }

  #provideStatus(): void {
    const { block, path } = this;
    const status: BlockStatus = {
      path,
      id: block.id,
      component: componentOf(block),
      streaming: block.state !== 'done',
      intact: isIntact(block),
      literal: block.literal,
      live: block.live,
    };
    const before = this.#status.value;
    if ((Object.keys(status) as (keyof BlockStatus)[]).some((key) => status[key] !== before?.[key]))
      this.#status.setValue(status);
  }

  #drawContent(): void {
    const { drawnBy, props, state } = this.block;
    const definition = this.fault === 'element-failed' ? undefined : drawnBy;
    if (this.content && this.content.definition !== definition) this.#dropContent();
    if (!definition) return;

    const { tag, mount } = definition;
    if (!mount && !(tag && customElements.get(tag))) {
      if (!tag || this.#timedOut) this.fault = 'element-failed';
      else this.#await(tag, customElements.whenDefined(tag));
      return;
    }
    try {
      this.content ??= new Content(definition, this, this.owner.savedView(this.path, this.block));
      this.content.update(props, state === 'done');
      const { pending, renderNow, updateComplete } = this.content.element!;
      if (pending) this.#await(pending, pending);
      if (pending || !renderNow)
        updateComplete?.catch((error: unknown) => this.#fail('element-failed', error));
    } catch (error) {
      this.#fail('element-failed', error);
      this.#dropContent();
    }
  }

  #await(subject: unknown, loading: Promise<unknown>): void {
    this.#loading = true;
    if (subject === this.#awaited) return;
    this.#awaited = subject;
    const settle = (timedOut: boolean): void => {
      clearTimeout(timer);
      // An element that is defined late takes over from its text.
      if (this.#timedOut && typeof subject === 'string') this.fault = undefined;
      this.#timedOut = timedOut;
      this.#dirty = true;
      this.owner.redraw();
    };
    const timer = setTimeout(settle, loadTimeout, true);
    void loading.then(() => settle(false));
  }

  #dropContent(): void {
    for (const slot of this.slots.splice(0)) slot.discard();
    this.content?.remove();
    this.content = undefined;
  }

  #fail(reason: Reason, error?: unknown): void {
    if (error) console.error(`genui-elements: the ${this.block.type} block became text.`, error);
    if (this.fault === 'element-failed' || hasFault(this.block, reason)) return;
    this.fault = reason;
    this.#dirty = true;
    this.owner.redraw();
  }

  #announce(): void {
    const { state, type, id, level, faults, raw } = this.#shown;
    const last = this.#announced;
    if (state !== 'done' || this.#loading || (last && last.raw === raw && last.level === level)) return;
    this.#announced = this.#shown;
    this.dispatchEvent(
      new GenuiEvent<BlockDetail>('genui-block', { type, id, path: this.path, level, faults }),
    );
  }

  protected override render(): unknown {
    const { title } = this.#shown;
    const heading = title
      ? html`<h3 class="title ${this.#titleIsLate ? 'late' : ''}" part="title">
          <bdi>${inline(this, title)}</bdi>
        </h3>`
      : nothing;
    const [above, below] = this.#titleIsLate ? [nothing, heading] : [heading, nothing];
    const rest = this.#skeleton ? html`<div class="skeleton" part="skeleton"></div>` : this.#renderText();
    return html`${this.whenLoaded(this.#skeleton ? nothing : above)}<slot
      ></slot
      >${this.whenLoaded(below)}${this.#skeleton ? rest : this.whenLoaded(rest)}${this.#renderProvenance()}`;
  }

  /** A field whose options or limits come from a query is no figure. */
  #renderProvenance(): unknown {
    const { live, type } = this.#shown;
    if (!live?.requests.length || /^(controls|form|action_bar)$/.test(type)) return nothing;
    return this.use(provenance)?.renderProvenance(this, live.requests);
  }

  #renderText(): unknown {
    const block = this.#shown;
    const { text, raw, level } = block;
    if (level === 1 ? !text : block.state !== 'done') return nothing;
    const notice = noticeFor(block);
    // The text of a block that has data or expressions may hold what the model did not write.
    const marked = block.literal || block.live ? text : inline(this, text);
    // An image or a recording fails after its block was placed, and through no fault of the JSON.
    const sound =
      level === 1 ||
      ((this.fault === 'image-failed' || this.fault === 'media-failed') && this.block.level === 1);
    return html`
      ${text ? html`<p class=${this.content ? 'text muted aside' : 'text'} part="text" dir="auto">${marked}</p>` : nothing}
      ${notice ? html`<p class=${this.content || text ? 'muted aside' : 'muted'} part="notice">${this.say(notice)}</p>` : nothing}
      ${
        raw === undefined || sound
          ? nothing
          : html`<details part="raw">
              <summary>${this.say(streamStrings.viewRawData)}</summary>
              <pre dir="ltr" tabindex="0">${printJson(raw)}</pre>
            </details>`
      }
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-slot': GenuiSlot;
  }
}

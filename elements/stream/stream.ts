import { html, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import { Lazy } from '../../registry/lazy.js';
import { Answer, type Values } from '../../src/answer/answer.js';
import { LifeCycle } from '../../src/answer/life-cycle.js';
import { snapshotFormat, type Snapshot } from '../../src/answer/snapshot.js';
import type { DataReplies, DataRequest } from '../../src/data/query/request.js';
import { systemTimeZone } from '../../src/data/time-zone.js';
import { emptyMetrics, type Metrics } from '../../src/metrics/metrics.js';
import type { Chunk } from '../../src/wire/read-source.js';
import { baseStyles } from '../base/base.styles.js';
import type { Environment } from '../base/context.js';
import { GenuiEvent, type CommitDetail, type ErrorDetail } from '../base/events.js';
import { request } from '../base/request.js';
import { pageRegistry } from '../blocks/catalog.js';
import type { Receipts } from '../shared/action-row/receipts.js';
import type { UnreadableInputEvent } from '../shared/fields/field-change.js';
import { AnswerView, type Surface } from './answer-view.js';
import { ConnectedElement } from './connected-element.js';
import { tally } from './page-metrics.js';
import { GenuiSlot } from './slot.js';
import { Sources, type Opener } from './sources.js';
import { failureStrings, streamStrings } from './stream.strings.js';
import { streamStyles } from './stream.styles.js';

const liveActions = /* @__PURE__ */ new Lazy(() => import('../shared/action-row/live-row.js'));
const savedAnswers = /* @__PURE__ */ new Lazy(() => import('./saved.js'));
const dataStatus = /* @__PURE__ */ new Lazy(() => import('./query/data-status.js'));

/**
 * Draws one answer as it arrives. Each new source replaces the answer before it.
 *
 * @fires genui-block - A block is whole, or its level has changed.
 * @fires genui-commit - The answer has ended, failed, been aborted or timed out. Once an answer.
 * @fires genui-error - The answer has failed.
 * @fires genui-change - The reader has changed a field, or picked a row or a label.
 * @fires genui-action - An action has changed state.
 * @csspart blocks - The column of slots.
 * @csspart notice - The sentence that says why the answer is missing or unfinished.
 * @csspart receipt - What became of a press whose button is no longer shown.
 * @csspart data-status - The line that says when the figures are from, with "Refresh".
 * @csspart more - The "Show N more" button.
 */
export class GenuiStream extends ConnectedElement {
  static readonly tag = 'genui-stream';
  static readonly uses = [GenuiSlot];
  static override styles = [baseStyles, streamStyles];
  static override properties: PropertyDeclarations = {
    value: {},
    streaming: { type: Boolean },
    src: {},
    saved: {},
    values: { type: Object },
    answerId: { attribute: 'answer-id' },
    answeredAt: { type: Number, attribute: 'answered-at' },
    holdActions: { type: Boolean, attribute: 'hold-actions' },
  };

  /** A whole answer or a snapshot, as an object or JSON text. */
  declare value: string | object | null | undefined;
  /** While true, `value` may be set again and again as it grows. */
  declare streaming: boolean | undefined;
  /** A URL to fetch the answer from. */
  declare src: string | null | undefined;
  /** The id of a saved answer, or of a link to one, to read from `endpoint`. */
  declare saved: string | null | undefined;
  /** Tells this answer from an equal one, so that each runs its own actions. It overrides an id in the answer. */
  declare answerId: string | null | undefined;
  /** When the answer was made, in milliseconds since 1970. A server action then expires with the server's record of it. */
  declare answeredAt: number | null | undefined;
  /** While true, server actions do not go live. Set it until `answerId` is known. */
  declare holdActions: boolean | undefined;

  #view: AnswerView | undefined;
  #receipts: Receipts | undefined;
  #dataVersion = 0;
  /** A restored action is announced as done too, but has changed nothing just now. */
  #hasPressed = false;
  /** Values from the page that no answer has taken yet. */
  #given: Values | undefined;
  readonly #sources = new Sources({
    start: (saved) => this.#start(saved),
    clear: () => this.#show(undefined),
    createAnswer: () => this.#createAnswer({ values: this.life!.answer.inputs }),
    fetch: (url, signal) => request(url, this, undefined, { signal }),
  });

  constructor() {
    super();
    // It captures, so that every listener of the page's finds `values` up to date.
    this.addEventListener(
      'genui-change',
      (event) =>
        this.#setValues((event as Partial<UnreadableInputEvent>).inputs ?? event.detail.values, false),
      true,
    );
    this.addEventListener('genui-action', ({ detail: { state } }) => {
      this.#hasPressed ||= state === 'pending';
      if (state === 'done' && this.#hasPressed && this.#asksServer) this.refresh();
      this.requestUpdate();
    });
  }

  /** The reader's inputs, by name. Setting it changes only the names that it has. */
  get values(): Values {
    // A new object each time, so Lit takes every assignment for a change.
    // Lit also reads it before the first update, when the link policy is not known yet.
    return { ...(this.hasUpdated ? this.life?.answer.values : this.life?.answer.inputs) };
  }

  set values(values: Values | undefined) {
    this.#given = { ...this.#given, ...values };
  }

  get metrics(): Metrics {
    return this.#view?.metrics ?? emptyMetrics();
  }

  /** @internal */
  get life(): LifeCycle | undefined {
    return this.#view?.life;
  }

  /** Adds a piece of the answer's JSON, or one wire event. The first call after `end()` starts a new answer. */
  write(chunk: Chunk): void {
    this.#sources.take(this);
    this.#sources.write(chunk);
  }

  /** Ends the answer. Resolves after the commit is drawn. */
  async end(): Promise<void> {
    this.#sources.take(this);
    await Promise.all([this.#sources.end(), this.updateComplete]);
  }

  /** Reads an answer from plain JSON or the wire protocol. Resolves after the commit, whatever went wrong. */
  consume(source: Opener): Promise<void> {
    this.#sources.take(this);
    return this.#sources.consume(source);
  }

  /** Stops the source, keeps what has arrived, and commits. */
  abort(): void {
    this.#sources.take(this);
    this.life?.finish('abort');
  }

  /** Runs the answer's queries and lookups again. */
  refresh(): void {
    this.#dataVersion++;
    this.life?.answer.live?.requests.refresh();
    this.requestUpdate();
  }

  /** The answer with what the reader did to it, as JSON that `value` restores. */
  snapshot(): Snapshot {
    this.#sources.take(this);
    return this.#view?.snapshot() ?? { genui_snapshot: snapshotFormat, events: [], views: {}, actions: {} };
  }

  /** @internal Starts an answer that takes over the reader's input from another. `views` may name blocks by `viewKey`. */
  begin(carried: Snapshot): LifeCycle {
    return this.#sources.begin(carried);
  }

  /** @internal A snapshot without its events. */
  readerInput(): Snapshot | undefined {
    return this.#view?.snapshot([]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#view?.redraw();
    // Its children may not have been parsed yet.
    if (document.readyState === 'loading')
      document.addEventListener('DOMContentLoaded', () => this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A move within the page is not a removal.
    queueMicrotask(() => this.isConnected || this.life?.finish('abort'));
  }

  protected override provided(): Partial<Environment> {
    const { life } = this;
    const { registry = this.registry, timeZone } = life?.answer ?? {};
    return {
      ...super.provided(),
      registry,
      timeZone,
      actionHost: life,
      holdActions: this.holdActions,
      ask: this.#ask,
      dataVersion: this.#dataVersion,
    };
  }

  protected override willUpdate(changed: PropertyValues): void {
    const { environment } = this;
    super.willUpdate(changed);
    if (this.saved || changed.get('saved')) this.use(savedAnswers)?.showSaved(this);
    const before = this.#view;
    this.#sources.take(this);
    if (!this.#view && document.readyState !== 'loading') {
      const script = this.querySelector(':scope > script[type="application/json"]');
      if (script) this.#sources.setValue(script.textContent, false);
    }
    if (before && before === this.#view) {
      const { answer } = before.life;
      if (changed.has('registry') && answer.registry !== this.registry)
        this.#sources.reread(() => before.snapshot());
      if (changed.has('data')) {
        answer.data = this.data;
        before.redraw();
      }
    }
    if (this.#view !== before) super.willUpdate(changed);
    const answer = this.life?.answer;
    const { locale } = this.environment;
    if (this.environment !== environment && answer?.reviewUrls()) this.#view!.redraw();
    const givenAt = this.answeredAt ?? undefined;
    if (answer) answer.givenId = this.answerId;
    if (answer && (this.#given || answer.locale !== locale || !Object.is(answer.givenAt, givenAt))) {
      Object.assign(answer, { locale, givenAt });
      this.#setValues(this.#given);
      this.#given = undefined;
    }
    this.ariaBusy = this.life && !this.life.committed ? 'true' : null;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const complete = await super.getUpdateComplete();
    await this.#view?.flush();
    return complete;
  }

  get #asksServer(): boolean {
    const { live, events = [] } = this.life?.answer ?? {};
    return !!live?.requests.status || events.some((event) => 'remote' in event);
  }

  readonly #ask = async (requests: DataRequest[], signal?: AbortSignal): Promise<DataReplies> => {
    const { answer } = this.life!;
    const { askServer } = await dataStatus.load();
    return askServer(this.environment, answer, requests, answer.timeZone ?? systemTimeZone(), signal);
  };

  #setValues(values: Values | undefined, show?: boolean): void {
    this.life?.answer.setValues(values, show);
    this.#view?.redraw();
  }

  #createAnswer(saved: Partial<Snapshot> = {}): Answer {
    return new Answer(this.registry ?? this.inherited?.registry ?? pageRegistry, {
      values: saved.values,
      timeZone: saved.time_zone,
      replies: saved.replies,
      ask: (requests, { signal }) => this.#ask(requests, signal),
      data: this.data,
      allowsUrl: (use, url) => !!this.allowed(use, url),
      onLoad: () => this.#view?.redraw(),
    });
  }

  #show(view: AnswerView | undefined): void {
    const before = this.#view;
    this.#view = view;
    this.#receipts?.clear();
    before?.discard();
    this.requestUpdate();
  }

  #start(saved?: Snapshot): LifeCycle {
    const life = new LifeCycle(
      this.#createAnswer(saved),
      () => this.timeout,
      structuredClone(saved?.actions),
    );
    const counted = (): void =>
      tally(life, view.metrics, this.report && !saved?.events.length ? this.environment : undefined);
    const surface: Surface = {
      host: this,
      counted,
      prepare: () => {
        const { timeZone } = life.answer;
        if (timeZone && timeZone !== this.environment.timeZone) this.requestUpdate();
        this.renderNow();
        return { fixed: this.layout === 'fixed' };
      },
      frame: () => {
        const frame = this.renderRoot.querySelector<HTMLElement>('.frame')!;
        return [frame, frame.firstElementChild as HTMLElement];
      },
      changed: () => {
        this.requestUpdate();
        if (view === this.#view) this.renderNow();
      },
      committed: () => {
        counted();
        this.#announceCommit(view);
      },
    };
    const view: AnswerView = new AnswerView(life, surface, saved?.views);
    this.#show(view);
    return life;
  }

  #announceCommit(view: AnswerView): void {
    const { answer, reason, cause } = view.life;
    if (reason === 'error') {
      const detail = { code: answer.failure?.code, message: this.#notice(view)!, cause };
      this.dispatchEvent(new GenuiEvent<ErrorDetail>('genui-error', detail));
    }
    this.dispatchEvent(
      new GenuiEvent<CommitDetail>('genui-commit', { reason: reason!, metrics: view.metrics }),
    );
  }

  #notice({ life: { answer, committed, reason }, summary: { empty } }: AnswerView): string | undefined {
    const { code = '', message } = answer.failure ?? {};
    if (!committed || !answer.final) return undefined;
    if (Object.hasOwn(failureStrings, code))
      return this.say(failureStrings[code as keyof typeof failureStrings]);
    if (answer.failure) return message || this.say(failureStrings.failed);
    if (reason === 'timeout') return this.say(failureStrings.stalled);
    return empty
      ? this.say(reason === 'abort' ? streamStrings.stopped : streamStrings.emptyAnswer)
      : undefined;
  }

  #renderReceipts(): unknown {
    const { life } = this;
    if (!life?.committed || !Object.keys(life.actionStates).length) return nothing;
    const module = this.use(liveActions);
    return module ? (this.#receipts ??= new module.Receipts(this)).render() : nothing;
  }

  protected override render(): unknown {
    const view = this.#view;
    const { folded = 0, streamed } = view?.summary ?? {};
    const notice = view && this.#notice(view);
    const announcement =
      view?.life.committed && streamed ? (notice ?? this.say(streamStrings.answerReady)) : '';
    return html`<div class="frame">
      <div class="blocks" part="blocks">
        <slot></slot>
        ${
          folded
            ? html`<button class="button" part="more" type="button" @click=${() => view!.unfold()}>
                ${this.say(streamStrings.showMore, { count: folded })}
              </button>`
            : nothing
        }
        ${this.#renderReceipts()}
        ${view?.life.committed && this.#asksServer ? this.use(dataStatus)?.renderDataStatus(this, view.life.answer) : nothing}
        ${notice ? html`<p class="muted" part="notice">${notice}</p>` : nothing}
      </div>
      <div class="visually-hidden" role="status">${announcement}</div>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-stream': GenuiStream;
  }
}

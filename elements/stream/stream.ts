import { css, html, nothing, type PropertyDeclarations, type PropertyValues } from 'lit';
import { defaultRegistry } from '../../registry/registry.js';
import { Answer } from '../../src/answer.js';
import { failureEvent } from '../../src/failures.js';
import { emptyMetrics, type Metrics } from '../../src/metrics.js';
import { asSnapshot, snapshotFormat, type Snapshot } from '../../src/snapshot.js';
import { valueText } from '../../src/value-text.js';
import type { Chunk, Source } from '../../src/wire/read-source.js';
import { baseStyles } from '../core/base.styles.js';
import { ConnectedElement } from '../core/connected-element.js';
import type { Environment } from '../core/context.js';
import { request } from '../core/request.js';
import { GenuiEvent, type CommitDetail, type CommitReason, type ErrorDetail } from '../events.js';
import { failureStrings, streamStrings } from '../strings/stream.js';
import { tally } from './page-metrics.js';
import { Run } from './run.js';

/**
 * Draws one answer as it arrives. Each new source replaces the answer before it.
 *
 * @fires genui-block - A block is whole, or its level has changed.
 * @fires genui-commit - The answer has ended, failed, been aborted or timed out. Once an answer.
 * @fires genui-error - The answer has failed.
 * @fires genui-action - An action has changed state.
 * @csspart blocks - The column of slots.
 * @csspart notice - The sentence that says why the answer is missing or unfinished.
 * @csspart more - The "Show N more" button.
 */
export class GenuiStream extends ConnectedElement {
  static readonly tag = 'genui-stream';
  static override styles = [
    baseStyles,
    css`
      .frame {
        position: relative;
        line-height: 1.5;
        text-align: start;
        text-indent: 0;
        white-space: normal;
      }
      .button {
        align-self: start;
      }
    `,
  ];

  static override properties: PropertyDeclarations = { value: {}, streaming: { type: Boolean }, src: {} };

  /** A whole answer or a snapshot, as an object or JSON text. */
  declare value: string | object | null | undefined;
  /** While true, `value` may be set again and again as it grows. */
  declare streaming: boolean | undefined;
  /** A URL to fetch the answer from. */
  declare src: string | null | undefined;

  #run: Run | undefined;
  /** The run that `write` feeds, until `end`. */
  #writing: { run: Run; decoder: TextDecoder } | undefined;
  /** The run that `value` feeds, and the text that it has been given. */
  #growing: { run: Run; text: string } | undefined;
  #taken: Pick<GenuiStream, 'value' | 'streaming' | 'src'> = {
    value: undefined,
    streaming: undefined,
    src: undefined,
  };

  get metrics(): Metrics {
    return this.#current()?.metrics ?? emptyMetrics();
  }

  /** Adds a piece of the answer's JSON, or one wire event. The first call after `end()` starts a new answer. */
  write(chunk: Chunk): void {
    this.#takeProperties();
    const { run, decoder } = (this.#writing ??= { run: this.#start(), decoder: new TextDecoder() });
    if (ArrayBuffer.isView(chunk)) chunk = decoder.decode(chunk, { stream: true });
    run.push(typeof chunk === 'string' ? { type: 'tool_input', delta: chunk } : chunk);
  }

  /** Ends the answer. Resolves after the commit is drawn. */
  async end(): Promise<void> {
    this.#takeProperties();
    const run = this.#writing?.run ?? this.#run ?? this.#start();
    this.#writing = undefined;
    run.push({ type: 'end' });
    await Promise.all([run.done, this.updateComplete]);
  }

  /** Reads an answer from plain JSON or the wire protocol. Resolves after the commit, whatever went wrong. */
  async consume(
    source: Source | Promise<Source> | ((signal: AbortSignal) => Source | Promise<Source>),
  ): Promise<void> {
    this.#takeProperties();
    this.#writing = undefined;
    const run = this.#start();
    const { signal } = run;
    const open = async (): Promise<Source> => (typeof source === 'function' ? source(signal) : source);
    const { policy } = run.answer.registry;
    const maxLength = Math.max(policy.maxLength, policy.maxDataLength);
    const onError = (cause: unknown): void => void (run.cause = cause);
    // The reader loads while the source opens.
    const opening = open();
    opening.catch(onError);
    import('../../src/wire/read-source.js').then(
      ({ readSource }) => readSource(opening, (event) => run.push(event), { signal, maxLength, onError }),
      (cause: unknown) => {
        onError(cause);
        run.push(failureEvent('disconnected'));
        run.finish('error');
      },
    );
    await run.done;
  }

  /** Stops the source, keeps what has arrived, and commits. */
  abort(): void {
    this.#current()?.finish('abort');
  }

  /** The answer with what the reader did to it, as JSON that `value` restores. */
  snapshot(): Snapshot {
    return (
      this.#current()?.snapshot() ?? { genui_snapshot: snapshotFormat, events: [], views: {}, actions: {} }
    );
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#run?.redraw();
    // Its children may not have been parsed yet.
    if (document.readyState === 'loading')
      document.addEventListener('DOMContentLoaded', () => this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A move within the page is not a removal.
    queueMicrotask(() => this.isConnected || this.#run?.finish('abort'));
  }

  /** @internal The element that keeps the answer's height, and the one inside it that holds the slots. */
  frame(): [HTMLElement, HTMLElement] {
    const frame = this.renderRoot.querySelector<HTMLElement>('.frame')!;
    return [frame, frame.firstElementChild as HTMLElement];
  }

  protected override provided(): Partial<Environment> {
    return {
      ...super.provided(),
      registry: this.#run?.answer.registry ?? this.registry,
      actionHost: this.#run,
    };
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const before = this.#run;
    this.#takeProperties();
    if (!this.#run && document.readyState !== 'loading') {
      const script = this.querySelector(':scope > script[type="application/json"]');
      if (script) this.#setValue(script.textContent, false);
    }
    const run = this.#run;
    if (
      run &&
      changed.has('registry') &&
      run === before &&
      this.#growing?.run === run &&
      run.answer.registry !== this.registry
    ) {
      this.#growing = undefined;
      this.#setValue(this.value ?? run.snapshot(), !!this.streaming);
    } else if (run && changed.has('data')) {
      run.answer.data = this.data;
      run.redraw();
    }
    if (this.#run !== before) super.willUpdate(changed);
    this.ariaBusy = this.#run && !this.#run.committed ? 'true' : null;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const complete = await super.getUpdateComplete();
    await this.#run?.drawn;
    return complete;
  }

  #current(): Run | undefined {
    this.#takeProperties();
    return this.#run;
  }

  /** Properties are taken together, as a framework sets `value` and `streaming` in either order. */
  #takeProperties(): void {
    const { value, streaming, src } = this;
    const last = this.#taken;
    if (value === last.value && streaming === last.streaming && src === last.src) return;
    this.#taken = { value, streaming, src };
    if (src && src !== last.src) {
      void this.consume((signal) => request(src, this, undefined, { signal }));
    } else if (value != null && value !== '') {
      if (value !== last.value || this.#growing?.run === this.#run) this.#setValue(value, !!streaming);
    } else if (last.value || (last.src && !src)) {
      this.#run?.discard();
      this.#run = this.#growing = undefined;
    }
  }

  #setValue(value: string | object, streaming: boolean): void {
    this.#writing = undefined;
    const snapshot = streaming ? undefined : asSnapshot(value);
    const last = this.#growing?.run === this.#run ? this.#growing : undefined;
    if (snapshot) {
      const run = this.#start(snapshot);
      this.#growing = { run, text: '' };
      for (const event of snapshot.events) run.answer.push(event);
      return run.finish(run.answer.failure ? 'error' : 'end');
    }
    const text = valueText(value, streaming);
    const continues = !!last?.text && text.startsWith(last.text);
    if (last?.run.ended && (text === last.text || (continues && last.run.reason !== 'end'))) return;
    const run = last && !last.run.ended ? last.run : this.#start();
    // An earlier part has changed. The slots stay, and are filled from a fresh reading.
    if (run === last?.run && !continues) run.answer = this.#newAnswer();
    this.#growing = { run, text };
    run.push({
      type: 'tool_input',
      delta: run === last?.run && continues ? text.slice(last.text.length) : text,
    });
    if (!streaming) run.push({ type: 'end' });
  }

  #newAnswer(): Answer {
    const registry = this.registry ?? this.inherited?.registry ?? defaultRegistry;
    return new Answer({ registry, data: this.data, allowsUrl: (use, url) => !!this.allowed(use, url) });
  }

  #start(saved?: Snapshot): Run {
    this.#run?.discard();
    const counted = (): void => tally(run, run.metrics, this.report && !saved ? this.environment : undefined);
    const committed = (reason: CommitReason): void => {
      counted();
      if (reason === 'error') {
        const detail = { code: run.answer.failure?.code, message: this.#notice(run)!, cause: run.cause };
        this.dispatchEvent(new GenuiEvent<ErrorDetail>('genui-error', detail));
      }
      this.dispatchEvent(new GenuiEvent<CommitDetail>('genui-commit', { reason, metrics: run.metrics }));
    };
    const changed = (): void => {
      this.requestUpdate();
      if (run === this.#run && !run.discarded) this.renderNow();
    };
    const run: Run = new Run(this, this.#newAnswer(), { changed, committed, counted }, saved);
    this.requestUpdate();
    return (this.#run = run);
  }

  #notice({ answer, committed, reason, empty }: Run): string | undefined {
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

  protected override render(): unknown {
    const run = this.#run;
    const notice = run && this.#notice(run);
    const announcement =
      run?.committed && run.streamed ? (notice ?? this.say(streamStrings.answerReady)) : '';
    return html`<div class="frame">
      <div class="stack" part="blocks">
        <slot></slot>
        ${
          run?.folded
            ? html`<button class="button" part="more" type="button" @click=${() => run.unfold()}>
                ${this.say(streamStrings.showMore, { count: run.folded })}
              </button>`
            : nothing
        }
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

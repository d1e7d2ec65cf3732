import type { Answer } from '../../src/answer.js';
import {
  addMetrics,
  countsFor,
  emptyMetrics,
  measure,
  type BlockCounter,
  type Metrics,
} from '../../src/metrics.js';
import { fold } from '../../src/resolve/fold.js';
import { snapshotFormat, type Snapshot } from '../../src/snapshot.js';
import type { SourceEvent } from '../../src/wire/events.js';
import type { ActionHost } from '../core/context.js';
import type { CommitReason } from '../events.js';
import type { GenuiSlot, SlotOwner } from '../slot/slot.js';
import { Frames } from './frames.js';
import { Holds } from './holds.js';
import { keepPosition } from './keep-position.js';
import { place, walkSlots, type Pass } from './place.js';
import type { GenuiStream } from './stream.js';

const defaultTimeout = 30_000;

export interface RunListener {
  /** Something that the stream itself shows has changed. */
  changed(): void;
  committed(reason: CommitReason): void;
  /** The metrics have changed since the commit. */
  counted(): void;
}

/** The life of one answer in a `<genui-stream>`: its slots, its timeout and its one commit. */
export class Run implements ActionHost, SlotOwner {
  readonly actionStates: Record<string, unknown>;
  /** Resolves once the commit is drawn. */
  readonly done: Promise<void>;
  /** Why it commits. Set before the commit is drawn. */
  reason: CommitReason | undefined;
  committed = false;
  ended = false;
  discarded = false;
  /** It was drawn at least once before it ended. */
  streamed = false;
  empty = true;
  folded = 0;
  /** What the source threw. */
  cause: unknown;

  readonly #slots: GenuiSlot[] = [];
  readonly #frames = new Frames(() => this.#draw());
  readonly #abort = new AbortController();
  readonly #observed = emptyMetrics();
  readonly #views: Snapshot['views'];
  #holds: Holds | undefined;
  #resolveDone!: () => void;
  #limit: number;
  #unfolding = false;
  #lastSign = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: GenuiStream,
    public answer: Answer,
    private readonly listener: RunListener,
    saved?: Snapshot,
  ) {
    this.actionStates = structuredClone(saved?.actions ?? {});
    this.#views = saved?.views ?? {};
    this.#limit = answer.registry.policy.maxBlocks;
    this.done = new Promise((resolve) => (this.#resolveDone = resolve));
    void answer.registry.loading?.then(() => this.redraw());
    this.#watchSilence();
  }

  /** Aborts when its source should stop. */
  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** Resolves once all that has arrived is drawn. */
  get drawn(): Promise<unknown> {
    return Promise.all([this.#frames.next, this.reason && this.done]);
  }

  get metrics(): Metrics {
    const faults = new Map([...walkSlots(this.#slots)].map((slot) => [slot.path, slot.fault]));
    return addMetrics(
      measure(this.answer, undefined, (path) => faults.get(path)),
      this.#observed,
    );
  }

  push(event: SourceEvent): void {
    if (this.ended) return;
    this.#lastSign = performance.now();
    if (event.type === 'heartbeat') return;
    if (event.type === 'end') return this.finish(this.answer.failure ? 'error' : 'end', event);
    if (this.answer.final) {
      this.answer.final = false;
      this.#observed.lateAnswers = 1;
      this.#watchSilence();
    }
    this.answer.push(event);
    if (this.answer.overflowed) this.finish('error');
    else if (event.type === 'text' || event.type === 'tool_input') this.#frames.request(this.#holds?.tallest);
    else this.redraw();
  }

  finish(reason: CommitReason, event: { type: 'end'; stop_reason?: string } = { type: 'end' }): void {
    if (this.ended) return;
    this.ended = true;
    this.reason = reason;
    this.answer.push(event);
    clearTimeout(this.#timer);
    this.#abort.abort();
    this.redraw();
  }

  /** Gives way to another answer. If it has not committed, it does so now, with nothing left to draw. */
  discard(): void {
    this.finish('abort');
    this.discarded = true;
    this.#frames.cancel();
    for (const slot of this.#slots.splice(0)) slot.discard();
    if (!this.committed) this.#commit();
  }

  unfold(): void {
    this.#unfolding = true;
    this.redraw();
  }

  snapshot(): Snapshot {
    const views = { ...this.#views };
    for (const { path, content } of walkSlots(this.#slots)) views[path] = content?.element?.viewState;
    const snapshot = {
      genui_snapshot: snapshotFormat,
      events: this.answer.events,
      views,
      actions: this.actionStates,
    };
    return JSON.parse(JSON.stringify(snapshot)) as Snapshot;
  }

  redraw(): void {
    if (!this.discarded) this.#frames.demand();
  }

  savedView(path: string): unknown {
    return structuredClone(this.#views[path]);
  }

  replace(id: string, block: unknown): void {
    this.answer.push({ type: 'block', id, block });
    this.redraw();
  }

  count(component: string, counter: BlockCounter): void {
    countsFor(this.#observed, component)[counter]++;
    if (this.committed) this.listener.counted();
  }

  /** One timer that is set again when it fires early costs less than a new one for each chunk. */
  #watchSilence(): void {
    const timeout = this.host.timeout ?? defaultTimeout;
    const left = this.#lastSign + timeout - performance.now();
    clearTimeout(this.#timer);
    if (!(timeout > 0)) return;
    if (left > 0) this.#timer = setTimeout(() => this.#watchSilence(), Math.min(left, defaultTimeout));
    else {
      this.answer.final = true;
      this.reason = 'timeout';
      this.#observed.timeouts = 1;
      this.redraw();
    }
  }

  #draw(): void {
    const { host, answer } = this;
    host.renderNow();
    if (this.discarded || (answer.registry.loading && this.reason)) return;
    const pass: Pass = { owner: this, holds: undefined, fixed: host.layout === 'fixed', waiting: false };
    // Unfolding adds one batch a frame, so that a huge answer never blocks the page.
    if (this.#unfolding) this.#limit += answer.registry.policy.maxBlocks;
    const { shown, folded } = fold(answer.blocks(), this.#limit);
    if (host.isConnected) {
      if (!this.reason) this.#holds ??= new Holds(...host.frame());
      pass.holds = this.committed ? undefined : this.#holds;
      place(host, this.#slots, { children: shown, childSlots: [] }, '', pass);
    }
    this.streamed ||= !this.reason;
    this.#frames.watch(this.reason ? undefined : pass.tail);
    if (this.#unfolding && folded) this.redraw();

    const remaining = this.#unfolding ? 0 : folded;
    const changed = remaining !== this.folded || this.empty !== !shown.length || this.committed;
    this.folded = remaining;
    this.empty = !shown.length;
    if (changed) this.listener.changed();
    if (this.committed && answer.final) this.listener.counted();
    if (this.reason && !this.committed && !pass.waiting) this.#commit();
  }

  #commit(): void {
    const holds = this.#holds;
    const release = (): void => {
      this.committed = true;
      holds?.release();
      this.listener.changed();
    };
    if (holds?.tallest && this.host.isConnected && !this.discarded)
      keepPosition(this.host, this.#slots, release);
    else release();
    this.#frames.watch(undefined);
    this.#observed.layoutCommits = 1 + (holds?.shifts ?? 0);
    this.listener.committed(this.reason!);
    this.#resolveDone();
  }
}

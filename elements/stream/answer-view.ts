import type { Change, LifeCycle } from '../../src/answer/life-cycle.js';
import { snapshotFormat, viewKey, type Snapshot } from '../../src/answer/snapshot.js';
import { systemTimeZone } from '../../src/data/time-zone.js';
import type { Metrics } from '../../src/metrics/metrics.js';
import { fold } from '../../src/resolve/fold.js';
import type { ResolvedBlock } from '../../src/resolve/resolved.js';
import { Frames } from './frames.js';
import { Holds } from './holds.js';
import { keepPosition } from './keep-position.js';
import { place, walkSlots, type Pass } from './place.js';
import type { GenuiSlot, SlotOwner } from './slot.js';

/** What an answer is drawn into, and who hears of it. */
export interface Surface {
  /** The parent of the slots. */
  host: HTMLElement;
  /** Brings the host up to date. Returns whether slots keep their declared heights. */
  prepare(): { fixed: boolean };
  /** The element that keeps the answer's height, and the one inside it that holds the slots. */
  frame(): [HTMLElement, HTMLElement];
  /** `summary` or the phase has changed. */
  changed(): void;
  committed(): void;
  /** The metrics have changed since the commit. */
  counted(): void;
}

/** What the stream itself shows of an answer. */
export interface Summary {
  empty: boolean;
  /** How many blocks are behind "Show more". */
  folded: number;
  /** It was drawn at least once before it ended. */
  streamed: boolean;
}

/** Draws one answer into slots, frame by frame, and commits it once its end is drawn. */
export class AnswerView implements SlotOwner {
  summary: Readonly<Summary> = { empty: true, folded: 0, streamed: false };
  readonly #slots: GenuiSlot[] = [];
  readonly #frames = new Frames(() => this.#draw());
  #holds: Holds | undefined;
  #limit: number;
  #unfolding = false;
  #discarded = false;

  constructor(
    readonly life: LifeCycle,
    private readonly surface: Surface,
    private readonly savedViews: Snapshot['views'] = {},
  ) {
    this.#limit = life.answer.registry.policy.maxBlocks;
    life.onChange = (change) => this.#follow(change);
  }

  get metrics(): Metrics {
    const faults = new Map([...walkSlots(this.#slots)].map((slot) => [slot.path, slot.fault]));
    return this.life.metrics((path) => faults.get(path));
  }

  /** Draws all that has arrived without delay, and resolves when it has. */
  async flush(): Promise<void> {
    const { life } = this;
    await life.answer.load();
    await Promise.all([this.#frames.flush(), life.reason && life.done]);
  }

  /** Gives way to another answer. If it has not committed, it does so now, with nothing left to draw. */
  discard(): void {
    this.life.finish('abort');
    this.#discarded = true;
    this.#frames.cancel();
    for (const slot of this.#slots.splice(0)) slot.discard();
    if (!this.life.committed) this.#commit();
  }

  unfold(): void {
    this.#unfolding = true;
    this.redraw();
  }

  snapshot(events = this.life.answer.events): Snapshot {
    const { actionStates } = this.life;
    const views = { ...this.savedViews };
    for (const { path, content } of walkSlots(this.#slots)) if (content) views[path] = content.viewState;
    const { inputs: values, timeZone: time_zone = systemTimeZone() } = this.life.answer;
    const snapshot = {
      genui_snapshot: snapshotFormat,
      events,
      views,
      actions: actionStates,
      values,
      time_zone,
      // Without the events, it carries the reader's input to another answer, which asks for its own.
      replies: events.length ? this.life.answer.live?.requests.kept : undefined,
    };
    return JSON.parse(JSON.stringify(snapshot)) as Snapshot;
  }

  redraw(): void {
    if (!this.#discarded) this.#frames.demand();
  }

  savedView(path: string, block: ResolvedBlock): unknown {
    const key = viewKey(block, path);
    return structuredClone(
      this.savedViews[path] ?? this.savedViews[key] ?? this.life.answer.carried?.views?.[key],
    );
  }

  #follow(change: Change): void {
    if (change === 'grown') this.#frames.request(this.#holds?.tallest);
    else if (change === 'changed') this.redraw();
    else if (this.life.committed) this.surface.counted();
  }

  #draw(): void {
    const { surface, life } = this;
    const pass: Pass = { ...surface.prepare(), owner: this, holds: undefined, waiting: false };
    if (this.#discarded) return;
    const { answer, reason, committed } = life;
    // Unfolding adds one batch a frame, so that a huge answer never blocks the page.
    if (this.#unfolding) this.#limit += answer.registry.policy.maxBlocks;
    const { shown, folded } = fold(answer.blocks(), this.#limit);
    if (surface.host.isConnected) {
      if (!reason) this.#holds ??= new Holds(...surface.frame());
      pass.holds = committed ? undefined : this.#holds;
      place(surface.host, this.#slots, { children: shown, childSlots: [] }, '', pass);
    }
    this.#frames.watch(reason ? undefined : pass.tail);
    if (this.#unfolding && folded) this.redraw();

    const before = this.summary;
    this.summary = {
      empty: !shown.length,
      folded: this.#unfolding ? 0 : folded,
      streamed: before.streamed || !reason,
    };
    if (committed || before.empty !== this.summary.empty || before.folded !== this.summary.folded)
      surface.changed();
    if (committed && answer.final) surface.counted();
    if (reason && !life.committed && !pass.waiting && !answer.loading) this.#commit();
  }

  #commit(): void {
    const { surface, life } = this;
    const holds = this.#holds;
    const release = (): void => {
      life.commit(holds?.shifts ?? 0);
      holds?.release();
      surface.changed();
    };
    if (holds?.tallest && surface.host.isConnected && !this.#discarded)
      keepPosition(surface.host, this.#slots, release);
    else release();
    this.#frames.watch(undefined);
    surface.committed();
  }
}

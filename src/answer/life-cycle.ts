import type { Reason } from '../../registry/policy.js';
import {
  addMetrics,
  countsFor,
  emptyMetrics,
  measure,
  type BlockCounter,
  type Metrics,
} from '../metrics/metrics.js';
import { stoppedReason, type EventOf, type SourceEvent } from '../wire/events.js';
import type { Answer } from './answer.js';

export type CommitReason = 'end' | 'error' | 'abort' | 'timeout';

/**
 * - `streaming`: more may come.
 * - `stalling`, then `stalled` once it has committed: its source fell silent. What comes later is still taken.
 * - `ending`, then `ended` once it has committed: nothing more is taken.
 */
export type Phase = 'streaming' | 'stalling' | 'stalled' | 'ending' | 'ended';

/** `grown`: more text at the end, which can wait for a frame. `counted`: the metrics alone have changed. */
export type Change = 'grown' | 'changed' | 'counted';

/** What the action client needs of the answer that its buttons belong to. One object an answer. */
export interface ActionHost {
  readonly answer: Answer;
  readonly committed: boolean;
  /** Saved in snapshots and restored from them. It must stay plain JSON. */
  readonly actionStates: Record<string, unknown>;
  /** Replaces the block with this id. */
  replace(id: string, block: unknown): void;
  count(component: string, counter: BlockCounter): void;
}

const defaultTimeout = 30_000;

/** The life of one answer, from its first event to its one commit. It has no DOM: a view listens and commits. */
export class LifeCycle implements ActionHost {
  onChange: (change: Change) => void = () => {};
  /** What the source threw. */
  cause: unknown;
  /** Resolves at the commit. */
  readonly done: Promise<void>;

  /** The blocks that actions have put in it. */
  readonly results: EventOf<'block'>[] = [];

  readonly #abort = new AbortController();
  readonly #observed = emptyMetrics();
  #phase: Phase = 'streaming';
  #reason: CommitReason | undefined;
  #resolveDone!: () => void;
  #hasCarried = false;
  #lastEvent = performance.now();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `timeout` gives the milliseconds of silence after which the answer stalls. */
  constructor(
    public answer: Answer,
    private readonly timeout: () => number | undefined,
    private readonly ownStates: Record<string, unknown> = {},
  ) {
    this.done = new Promise((resolve) => (this.#resolveDone = resolve));
    this.#watchSilence();
  }

  /** A revision starts with the states of the answer that it revises. */
  get actionStates(): Record<string, unknown> {
    const { actions } = this.answer.carried ?? {};
    if (actions && !this.#hasCarried) {
      this.#hasCarried = true;
      Object.assign(this.ownStates, { ...structuredClone(actions), ...this.ownStates });
    }
    return this.ownStates;
  }

  get phase(): Phase {
    return this.#phase;
  }

  /** Why it is no longer streaming. */
  get reason(): CommitReason | undefined {
    return this.#reason;
  }

  get open(): boolean {
    return this.#phase !== 'ending' && this.#phase !== 'ended';
  }

  get committed(): boolean {
    return this.#phase === 'stalled' || this.#phase === 'ended';
  }

  /** Aborts when its source should stop. */
  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  /** `faultAt` gives what a page saw while it drew the block at a path. */
  metrics(faultAt?: (path: string) => Reason | undefined): Metrics {
    return addMetrics(measure(this.answer, undefined, faultAt), this.#observed);
  }

  push(event: SourceEvent): void {
    if (!this.open) return;
    this.#lastEvent = performance.now();
    if (event.type === 'heartbeat') return;
    if (event.type === 'end')
      return this.finish(
        this.answer.failure ? 'error' : event.stop_reason === stoppedReason ? 'abort' : 'end',
        event,
      );
    if (this.answer.final) {
      this.answer.final = false;
      this.#observed.lateAnswers = 1;
      this.#watchSilence();
    }
    this.answer.push(event);
    if (this.answer.overflowed) this.finish('error');
    else this.onChange('delta' in event ? 'grown' : 'changed');
  }

  finish(reason: CommitReason, event: EventOf<'end'> = { type: 'end' }): void {
    if (!this.open) return;
    this.#phase = this.committed ? 'ended' : 'ending';
    this.#reason = reason;
    this.answer.push(event);
    clearTimeout(this.#timer);
    this.#abort.abort();
    this.onChange('changed');
  }

  /** For the view, once it has drawn the end. `shifts` counts the times that the layout moved before that. */
  commit(shifts: number): void {
    this.#phase = this.open ? 'stalled' : 'ended';
    this.#observed.layoutCommits = 1 + shifts;
    this.#resolveDone();
  }

  replace(id: string, block: unknown): void {
    this.results.push({ type: 'block', id, block });
    this.answer.push(this.results.at(-1)!);
    this.onChange('changed');
  }

  count(component: string, counter: BlockCounter): void {
    countsFor(this.#observed, component)[counter]++;
    this.onChange('counted');
  }

  /** One timer that is set again when it fires early costs less than a new one for each chunk. */
  #watchSilence(): void {
    const timeout = this.timeout() ?? defaultTimeout;
    const left = this.#lastEvent + timeout - performance.now();
    clearTimeout(this.#timer);
    if (!(timeout > 0)) return;
    if (left > 0) this.#timer = setTimeout(() => this.#watchSilence(), Math.min(left, defaultTimeout));
    else {
      if (!this.committed) this.#phase = 'stalling';
      this.answer.final = true;
      this.#reason = 'timeout';
      this.#observed.timeouts = 1;
      this.onChange('changed');
    }
  }
}

import { EventLog, eventsAfter } from '../../wire/event-log.js';
import type { Emit } from '../../wire/event-response.js';
import type { WireEvent } from '../../wire/events.js';
import { keyOf, partTtl, type Head, type StoredEvent } from '../conversations/records.js';
import type { PackedSet } from '../data/packed-set.js';
import { readJson } from '../stores/json.js';
import type { Store } from '../stores/store.js';

/** How often an answer is written to the store, in milliseconds. A crash loses no more than this. */
const writeInterval = 250;
/** The last part of a log is written again and again until it is this long. */
const partLength = 4000;

/** One part of the log of an answer that is still running, or whose process has died. */
export interface LogPart {
  start: number;
  events: StoredEvent[];
  /** The log goes on in the next part. */
  full: boolean;
}

export const readLogPart = (
  store: Pick<Store, 'get'>,
  id: string,
  answer: string,
  part: number,
): Promise<LogPart | undefined> => readJson(store, keyOf.log(id, answer, part));

/** An answer that this process is making. It belongs to no request: any number of readers follow it. */
export class RunningAnswer {
  /** As they are stored, with large data sets by their keys. */
  readonly stored = new EventLog<StoredEvent>();
  /** Resolves when its last event has gone out. */
  readonly ended: Promise<void>;
  /** The data events that the stored ones stand for, by name. */
  readonly #sets = new Map<string, Uint8Array[]>();
  readonly #listeners = new Set<Emit>();
  readonly #stop = new AbortController();
  readonly #timer: ReturnType<typeof setInterval>;
  #resolveEnded!: () => void;
  /** The parts that the store does not have in full. Cutting each from the whole log would copy all of it every time. */
  readonly #parts = [{ number: 0, start: 0, log: new EventLog<StoredEvent>() }];
  #written = 0;
  #writing: Promise<unknown> | undefined;

  constructor(
    readonly id: string,
    private readonly conversation: Pick<Head, 'id' | 'keepUntil'>,
    private readonly store: Store,
  ) {
    this.ended = new Promise((resolve) => (this.#resolveEnded = resolve));
    this.#timer = setInterval(() => this.#tick(), writeInterval);
  }

  /** Aborts when it is stopped. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  stop(reason?: unknown): void {
    this.#stop.abort(reason);
  }

  /** Sends a set whose rows are stored under `key`. */
  emitSet(name: string, set: PackedSet, key: string): void {
    this.#sets.set(name, set.toEvent(name));
    this.emit({ type: 'data', name, key });
  }

  emit(event: StoredEvent): void {
    this.stored.push(event);
    this.#parts.at(-1)!.log.push(event);
    for (const listener of this.#listeners) listener(this.#forReader(event), this.stored.position);
    if (event.type !== 'end') return;
    this.#listeners.clear();
    this.#resolveEnded();
  }

  /** Gives `listener` all that comes after the id `after`. Returns a function that ends that. */
  follow(after: number, listener: Emit): () => void {
    for (const [event, id] of eventsAfter(this.stored.events, after)) listener(this.#forReader(event), id);
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Resolves when no more of the log will be written. */
  async closeLog(): Promise<void> {
    clearInterval(this.#timer);
    await this.#writing;
  }

  /** For when the turn holds the whole answer. */
  async deleteLog(): Promise<void> {
    // The first part goes last, as it is what leads to the others.
    for (let part = this.#written && this.#parts[0]!.number + 1; part--;)
      await this.store.delete(keyOf.log(this.conversation.id, this.id, part));
  }

  #forReader(event: StoredEvent): WireEvent | Uint8Array[] {
    return 'key' in event ? this.#sets.get(event.name)! : event;
  }

  /** A write that fails is made up for by the next one. */
  #tick(): void {
    this.#writing ??= Promise.allSettled([this.#write(), this.#checkStop()]).then(
      () => (this.#writing = undefined),
    );
  }

  async #write(): Promise<void> {
    const { number, start, log } = this.#parts[0]!;
    const { position, events } = log;
    if (position === this.#written) return;
    const part: LogPart = { start, events, full: position - start >= partLength };
    if (part.full) this.#parts[1] ??= { number: number + 1, start: position, log: new EventLog(position) };
    await this.store.set(
      keyOf.log(this.conversation.id, this.id, number),
      JSON.stringify(part),
      partTtl(this.conversation),
    );
    this.#written = position;
    if (part.full) this.#parts.shift();
  }

  /** Stop may have reached another instance. */
  async #checkStop(): Promise<void> {
    if (await this.store.get(keyOf.stop(this.id))) this.stop();
  }
}

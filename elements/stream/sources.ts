import type { Answer } from '../../src/answer/answer.js';
import type { LifeCycle } from '../../src/answer/life-cycle.js';
import { asSnapshot, type Snapshot } from '../../src/answer/snapshot.js';
import { valueText } from '../../src/parse/value-text.js';
import { isWireEvent } from '../../src/wire/events.js';
import { readSource, type Chunk, type Source } from '../../src/wire/read-source.js';

export type Opener = Source | Promise<Source> | ((signal: AbortSignal) => Source | Promise<Source>);

/** The properties through which an answer can be given. */
export interface Inputs {
  value?: string | object | null | undefined;
  streaming?: boolean | undefined;
  src?: string | null | undefined;
  answerId?: string | null | undefined;
}

/** Where sources put their answers. */
export interface Target {
  /** Starts a new answer in the place of the one before. */
  start(saved?: Snapshot): LifeCycle;
  clear(): void;
  createAnswer(): Answer;
  fetch(url: string, signal: AbortSignal): Promise<Response>;
}

/** The way in that feeds the current answer. */
type Feed =
  | { by: 'write'; life: LifeCycle; decoder: TextDecoder }
  | { by: 'value'; life: LifeCycle; text: string; given?: string }
  | { by: 'other'; life: LifeCycle };

/** Every way into a `<genui-stream>`. Each new source replaces the answer before it. */
export class Sources {
  #feed: Feed | undefined;
  #inputs: Inputs = {};

  constructor(private readonly target: Target) {}

  write(chunk: Chunk): void {
    if (this.#feed?.by !== 'write')
      this.#feed = { by: 'write', life: this.target.start(), decoder: new TextDecoder() };
    const { life, decoder } = this.#feed;
    if (ArrayBuffer.isView(chunk)) chunk = decoder.decode(chunk, { stream: true });
    life.push(typeof chunk === 'string' ? { type: 'tool_input', delta: chunk } : chunk);
  }

  /** Starts an answer for `write` to feed, with what the reader did to an earlier one. */
  begin(carried: Snapshot): LifeCycle {
    return (this.#feed = { by: 'write', life: this.target.start(carried), decoder: new TextDecoder() }).life;
  }

  end(): Promise<void> {
    const life = this.#feed?.life ?? this.target.start();
    if (this.#feed?.by !== 'value') this.#feed = { by: 'other', life };
    life.push({ type: 'end' });
    return life.done;
  }

  consume(source: Opener): Promise<void> {
    const { life } = (this.#feed = { by: 'other', life: this.target.start() });
    const { signal, answer } = life;
    const { maxLength, maxDataLength } = answer.registry.policy;
    const open = async (): Promise<Source> => (typeof source === 'function' ? source(signal) : source);
    void readSource(open(), (event) => life.push(event), {
      signal,
      maxLength: Math.max(maxLength, maxDataLength),
      onError: (cause) => (life.cause = cause),
    });
    return life.done;
  }

  /** Takes the properties together, as a framework sets `value` and `streaming` in either order. */
  take({ value, streaming, src, answerId }: Inputs): void {
    const last = this.#inputs;
    this.#inputs = { value, streaming, src, answerId };
    // Under another id, even an equal value is another answer.
    if (last.answerId && answerId !== last.answerId && this.#feed?.by === 'value') this.#feed = undefined;
    else if (value === last.value && streaming === last.streaming && src === last.src) return;
    if (src && src !== last.src) void this.consume((signal) => this.target.fetch(src, signal));
    else if (value != null && value !== '') {
      if (value !== last.value || !this.#feed || this.#feed.by === 'value') this.setValue(value, !!streaming);
    } else if (last.value || (last.src && !src)) {
      this.#feed = undefined;
      this.target.clear();
    }
  }

  /** Reads a `value` again, as when the registry has changed. A source that has been consumed cannot be. */
  reread(snapshot: () => Snapshot): void {
    if (this.#feed?.by !== 'value') return;
    const value = this.#inputs.value ?? snapshot();
    this.#feed = undefined;
    this.setValue(value, !!this.#inputs.streaming);
  }

  setValue(value: string | object, streaming: boolean): void {
    const snapshot = streaming ? undefined : asSnapshot(value);
    if (snapshot) return this.#restore(snapshot);
    const last = this.#feed?.by === 'value' ? this.#feed : undefined;
    const text = valueText(value, streaming, last?.given);
    const continues = !!last?.text && text.startsWith(last.text);
    if (last && !last.life.open && (text === last.text || (continues && last.life.reason !== 'end'))) return;
    const growing = last?.life.open ? last : undefined;
    const life = growing?.life ?? this.target.start();
    // An earlier part has changed. The slots stay, and are filled from a fresh reading.
    if (growing && !continues) life.answer = this.target.createAnswer();
    this.#feed = { by: 'value', life, text, given: typeof value === 'string' ? value : '' };
    life.push({ type: 'tool_input', delta: growing && continues ? text.slice(growing.text.length) : text });
    if (!streaming) life.push({ type: 'end' });
  }

  #restore(snapshot: Snapshot): void {
    const life = this.target.start(snapshot);
    this.#feed = { by: 'value', life, text: '' };
    for (const event of snapshot.events) life.answer.push(event);
    life.push(snapshot.events.find((event) => isWireEvent(event) && event.type === 'end') ?? { type: 'end' });
  }
}

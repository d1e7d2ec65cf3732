import { shownAnswers, type PageVersion, type SavedInput } from '../../../src/chat/state/conversation.js';
import type { Arrival } from '../../../src/chat/state/state.js';
import type { SourceEvent } from '../../../src/wire/events.js';
import { currentVersion } from '../../../src/wire/turn.js';
import { keepInPlace } from '../../stream/keep-position.js';
import type { GenuiStream } from '../../stream/stream.js';
import { carriedViews, inputSince, snapshotOf } from './reader-input.js';
import type { TurnHost } from './turn-host.js';

/** How long after the reader's last keystroke or click it is saved, in milliseconds. */
const saveDelay = 400;

interface Shown {
  stream: GenuiStream;
  /** What the reader had done when it was last saved. */
  saved: SavedInput;
  /** Set if the stream is fed event by event. */
  arrival: Arrival | undefined;
  /** It was being made when it was first drawn. */
  isNew: boolean;
}

/** The `<genui-stream>` of a turn's answer and, during a retry, that of the new one below it. */
export class Answers {
  /** A held slot hides some of its block, so the commit will make the answer taller. */
  isClipped = false;
  readonly #shown = new Map<PageVersion, Shown>();
  readonly #growth = new MutationObserver(() => this.host.requestUpdate());
  #saveTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: TurnHost) {}

  get streams(): GenuiStream[] {
    return Array.from(this.#shown.values(), ({ stream }) => stream);
  }

  /** The lowest answer. It is busy from its message until its commit. */
  get last(): { version: PageVersion; stream: GenuiStream; isBusy: boolean } {
    const [version, { stream, isNew }] = [...this.#shown].at(-1)!;
    return { version, stream, isBusy: isNew && !stream.life!.committed };
  }

  async committed(): Promise<void> {
    await Promise.all(this.streams.map((stream) => stream.updateComplete));
    await Promise.all(this.streams.map(({ life }) => life?.done));
    await this.host.updateComplete;
  }

  /** Puts the streams in the turn, or in the chat's wide panel while the turn is enlarged. */
  place(): void {
    const { turn, context } = this.host;
    const isEnlarged = context.client.state.enlarged === turn;
    const parent = isEnlarged ? context.host : this.host;
    for (const stream of this.streams.filter(({ parentNode }) => parentNode !== parent)) {
      if (isEnlarged) stream.slot = 'enlarged';
      else stream.removeAttribute('slot');
      parent.append(stream);
    }
  }

  draw(): void {
    const { turn, context } = this.host;
    this.place();
    // An answer that has ended stays until its commit, whose events must reach the page.
    if ([...this.#shown.values()].some(({ arrival, stream }) => arrival && stream.life!.phase === 'ending'))
      return;
    const wanted = shownAnswers(turn);
    for (const version of wanted) {
      const [shown, arrival] = [this.#shown.get(version), context.client.state.arrivals.get(version)];
      // If the rest of an answer could not be fetched, the page's own part is better than none.
      const failed = shown?.arrival && version.events && version.events !== shown.arrival.log.events;
      if (arrival && arrival !== shown?.arrival) this.#play(version, arrival);
      else if (!shown || (failed && !arrival)) this.#restore(version);
    }
    for (const [version, { stream }] of this.#shown) {
      if (wanted.includes(version)) stream.inert = version !== wanted.at(-1);
      else this.#drop(version, stream);
    }
  }

  push(version: PageVersion, event: SourceEvent, cause?: unknown): void {
    const { arrival, stream } = this.#shown.get(version) ?? {};
    const life = arrival && stream!.life;
    if (!life?.open) return;
    this.#allowLinks(event);
    life.cause ??= cause;
    life.push(event);
    if (event.type === 'end') for (const result of version.results ?? []) life.answer.push(result);
  }

  /** Hands the client what the reader has done since the last time. */
  flushInput(): void {
    clearTimeout(this.#saveTimer);
    for (const [version, shown] of this.#shown) {
      const { change, now } = inputSince(shown.stream, shown.saved);
      shown.saved = now;
      if (change) this.host.context.client.thread.saveInput(this.host.turn, version, change);
    }
  }

  #onCommit(stream: GenuiStream): void {
    const { turn, context, isConnected } = this.host;
    const [version, shown] = [...this.#shown].find(([, one]) => one.stream === stream) ?? [];
    if (!version || !shown?.arrival || !isConnected) return;
    // The stream can end by itself: when it times out, grows too large or is aborted by the page.
    if (shown.stream.life!.open) context.client.thread.markStalled(turn, version);
    else if (version.state === 'running') void context.client.stop();
    // A retry's forms hold what was typed into the answer before it.
    if (shown.isNew && turn.versions.length > 1) this.flushInput();
    this.host.requestUpdate();
    // Not before the event has bubbled, as this may take the stream off the page.
    queueMicrotask(() => this.host.isConnected && this.draw());
  }

  #play(version: PageVersion, arrival: Arrival): void {
    const { turn } = this.host;
    const current = currentVersion(turn);
    const isRetry = version.state === 'running' && version !== current && version.message === current.message;
    const earlier = isRetry ? this.#shown.get(current)?.stream : undefined;
    const carried = earlier && {
      ...earlier.readerInput(),
      views: carriedViews(earlier),
      actions: turn.actions,
    };
    this.isClipped = false;
    this.#add(version, arrival).begin({ ...snapshotOf(turn, version), events: [], ...carried });
    for (const event of arrival.log.events) this.push(version, event);
  }

  #restore(version: PageVersion): void {
    const snapshot = snapshotOf(this.host.turn, version);
    for (const event of snapshot.events) this.#allowLinks(event);
    this.#add(version).value = snapshot;
  }

  #add(version: PageVersion, arrival?: Arrival): GenuiStream {
    const { host } = this;
    const stream = Object.assign(document.createElement('genui-stream'), host.context.streamSettings);
    const isNew = !!arrival && version.state === 'running';
    // The page has heard of an earlier failure once already.
    if (!isNew) stream.addEventListener('genui-error', (event) => event.stopPropagation());
    const saved = { views: version.views, values: version.values, actions: host.turn.actions };
    this.#shown.get(version)?.stream.remove();
    this.#shown.set(version, { stream, saved, arrival, isNew });
    this.#growth.observe(stream, { childList: true });
    host.requestUpdate();
    this.#listenTo(stream);
    this.place();
    return stream;
  }

  #listenTo(stream: GenuiStream): void {
    stream.addEventListener('genui-block', ({ target }) => {
      const held = (target as Element).closest('genui-slot[held]');
      this.isClipped ||= !!held && held.scrollHeight > held.clientHeight + 1;
    });
    stream.addEventListener('genui-commit', () => this.#onCommit(stream));
    stream.addEventListener('genui-action', () => queueMicrotask(() => this.flushInput()));
    for (const type of ['input', 'change', 'click', 'keyup']) {
      stream.addEventListener(type, () => {
        clearTimeout(this.#saveTimer);
        this.#saveTimer = setTimeout(() => this.flushInput(), saveDelay);
      });
    }
  }

  /** The answer below it, which the reader may be reading, stays where it is on the screen. */
  #drop(version: PageVersion, stream: GenuiStream): void {
    this.#shown.delete(version);
    const below = stream.nextElementSibling;
    if (below?.firstChild) keepInPlace(below, () => stream.remove());
    else stream.remove();
    this.host.requestUpdate();
  }

  #allowLinks(event: SourceEvent): void {
    const { baseURI, context } = this.host;
    for (const url of event.type === 'links' ? event.urls : [])
      if (URL.canParse(url, baseURI)) context.links.add(new URL(url, baseURI).href);
  }
}

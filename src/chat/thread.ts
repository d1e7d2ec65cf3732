import { randomId } from '../actions/keys.js';
import { stoppedReason, type EventOf, type SourceEvent, type WireEvent } from '../wire/events.js';
import { failureEvent } from '../wire/failures.js';
import { editMark, type Attachment, type Rating, type TurnOrigin } from '../wire/turn.js';
import { isDecisionTurn } from './approvals.js';
import { followUpMessage } from './follow-ups.js';
import { receive } from './receive.js';
import type { Services } from './services.js';
import {
  failureOf,
  hasUnsent,
  shownAnswers,
  shownVersion,
  type Conversation,
  type PageTurn,
  type PageVersion,
  type SavedInput,
} from './state/conversation.js';
import type { ChatEvent } from './state/events.js';
import { activeVersion, hasEarlierTurns, shownTurns } from './state/state.js';
import { Sync } from './sync.js';
import type { Transport } from './transports/transport.js';

/** How long Stop waits for the server to end the answer, in milliseconds. */
const stopTimeout = 1500;

const stopped: WireEvent[] = [{ type: 'end', stop_reason: stoppedReason }];

/** After these failures, the request may yet arrive. */
const isInconclusive = (version: PageVersion): boolean =>
  /^(disconnected|unavailable)$/.test(failureOf(version) ?? '');

/** The open conversation's requests: its messages go out, and its answers come in. */
export class Thread {
  readonly conversation: Conversation;
  readonly sync: Sync;
  readonly #closed = new AbortController();
  readonly #connections = new Map<PageVersion, AbortController>();
  /** Answers that the server no longer has. */
  readonly #lost = new WeakSet<PageVersion>();
  #isReadingEarlier = false;
  /** Ratings reach the server in the order in which they were given. */
  #rating = Promise.resolve(false);

  /** `confirmSameUser` is told how each answer starts, and returns false if the reader is someone else now. */
  constructor(
    private readonly services: Services,
    private readonly confirmSameUser: (start: EventOf<'start'> | undefined) => boolean,
  ) {
    this.conversation = services.store.state.conversation;
    this.sync = new Sync(services, this.conversation, this.#closed.signal);
    for (const turn of this.conversation.turns.filter(hasUnsent)) this.#watchUnsent(turn);
  }

  get isOpen(): boolean {
    return !this.#closed.signal.aborted;
  }

  /** It changes nothing from now on. An answer that the server keeps goes on there. */
  close(): void {
    this.#closed.abort();
    for (const connection of this.#connections.values()) connection.abort();
  }

  /** Starts a turn. With an `origin`, only one tab's `id` gets through. */
  send(message: string, files: Attachment[], id = randomId(), origin?: TurnOrigin): PageTurn {
    // The reader has moved on from an edit that was not sent, or has shortened a message that was too long.
    for (const turn of this.conversation.turns.filter(hasUnsent))
      if (!turn.unsent || failureOf(shownVersion(turn)) === 'message_too_long') this.removeUnsent(turn);
    const turn = { id, at: 0, origin, scope: id, versions: [], current: '', actions: {}, unsent: true };
    this.#request(turn, randomId(), message, files);
    return turn;
  }

  /** Asks for another answer to a turn's message, or for one to `edited` in its place. */
  retry(turn: PageTurn, edited?: string): void {
    const shown = shownVersion(turn);
    const last = turn.versions.at(-1)!;
    const message = edited ?? shown.message;
    // If a message that seemed unsent did arrive, the same id gets its answer and makes no second one.
    const isResent = hasUnsent(turn) && last.message === message && last.state !== 'stopped';
    this.#request(turn, isResent ? last.id : randomId(), message, shown.attachments);
  }

  async stop(): Promise<void> {
    const { store } = this.services;
    const version = activeVersion(store.state);
    if (!version) return;
    const { turn, requestId, started } = store.state.arrivals.get(version)!;
    // A form's answer may be one that another tab asked for.
    const isOwn = requestId && !(started && turn.origin);
    const answer = { conversation: this.conversation.id, answer: version.id };
    this.#transport.stop(isOwn ? { request_id: requestId } : answer, this.#closed.signal);
    // With the server's own end, the page shows just what the model will remember.
    if (started && turn.index !== undefined) setTimeout(() => this.#end(version, stopped), stopTimeout);
    else this.#end(version, stopped);
    await store.until(() => !store.state.arrivals.has(version));
  }

  /** The reader no longer waits for this answer, though more of it is still taken. */
  markStalled(turn: PageTurn, version: PageVersion): void {
    if (this.#connections.has(version)) this.#dispatch({ type: 'answer_stalled', turn, version });
  }

  removeUnsent(turn: PageTurn): void {
    const version = turn.versions.at(-1)!;
    this.#end(version, stopped);
    if (hasUnsent(turn)) this.#dispatch({ type: 'unsent_removed', turn, version });
  }

  select(turn: PageTurn, version: PageVersion): void {
    const { page } = this.services;
    page.flushInput();
    this.#dispatch({ type: 'version_selected', turn, version });
    if (turn.index === undefined) return;
    this.#transport.select({ conversation: this.conversation, turn, version }, this.#closed.signal);
    void this.sync.run().then(() => page.broadcast('changed'));
  }

  /** Resolves to whether the server has it. */
  async rate(turn: PageTurn, version: PageVersion, rating?: Rating, comment?: string): Promise<boolean> {
    const answer = { conversation: this.conversation, turn, version };
    const rated = await (this.#rating = this.#rating.then(() =>
      this.#transport.rate(answer, rating, comment),
    ));
    if (rated) this.#dispatch({ type: 'version_rated', turn, version, rating });
    return rated;
  }

  saveInput(turn: PageTurn, version: PageVersion, input: SavedInput): void {
    // A timer or an action can outlast its conversation.
    if (!this.conversation.turns.includes(turn)) return;
    this.#dispatch({ type: 'input_changed', turn, version, input });
    void this.sync.saveInput(turn, version);
  }

  async showEarlier(): Promise<void> {
    const { conversation } = this;
    const { state } = this.services.store;
    if (!hasEarlierTurns(state) || this.#isReadingEarlier) return;
    const first = state.firstShown!;
    const previous = conversation.turns[conversation.turns.indexOf(first) - 1];
    const hasGap = first.index && previous?.index !== first.index - 1;
    this.#isReadingEarlier = true;
    const turns = hasGap ? (await this.#transport.read(conversation, first.index)).body?.turns : [];
    this.#isReadingEarlier = false;
    if (turns && first === state.firstShown) this.#dispatch({ type: 'earlier_turns_shown', turns });
  }

  /** Fetches each answer that is on show and that the page does not have whole. */
  fetchMissing(): void {
    for (const turn of shownTurns(this.services.store.state).filter(({ index }) => index !== undefined)) {
      for (const version of shownAnswers(turn)) {
        const isWhole = version.state !== 'running' && !version.partial && version.events;
        if (isWhole || this.services.store.state.arrivals.has(version) || this.#lost.has(version)) continue;
        this.#dispatch({ type: 'answer_followed', turn, version });
        void this.#receive(turn, version);
      }
    }
  }

  get #transport(): Transport {
    return this.services.transportFor(this.conversation);
  }

  #dispatch(event: ChatEvent): void {
    if (this.isOpen) this.services.store.dispatch(event);
  }

  #request(turn: PageTurn, id: string, message: string, files: Attachment[] | undefined): void {
    const { store, page } = this.services;
    page.flushInput();
    for (const [version, { stalled }] of store.state.arrivals) if (stalled) this.#end(version, stopped);
    const attachments = files?.length ? files : undefined;
    const unsent = turn.unsent ? undefined : true;
    const version: PageVersion = { id, message, attachments, unsent, state: 'running', length: 0 };
    const isTyped = !turn.versions.length && !turn.origin;
    const edit = unsent && editMark(turn, message);
    const fields = {
      message: turn.origin === 'action' ? followUpMessage(this.conversation.turns, turn.id) : message,
      attachments: attachments?.map(({ id }) => id),
      message_id: turn.id,
      request_id: id,
      approvals: turn.unsent && isDecisionTurn(turn) ? store.state.decisions?.byCall : undefined,
      origin: turn.unsent ? turn.origin : undefined,
    };
    this.#dispatch({ type: 'answer_requested', turn, version });
    const open = async (signal: AbortSignal): Promise<Response> => {
      const body = { ...fields, ...(await page.describe(turn)) };
      const response = await this.#transport.send(this.conversation, body, signal);
      // Someone else has signed in, and the conversation is gone. Whoever just typed this decides what becomes of it.
      if (response.status === 412 && isTyped && !this.isOpen)
        store.dispatch({ type: 'message_returned', text: message, files: [] });
      return response;
    };
    void this.#receive(turn, version, open, edit);
  }

  async #receive(
    turn: PageTurn,
    version: PageVersion,
    open?: (signal: AbortSignal) => Promise<Response>,
    edit?: string,
  ): Promise<void> {
    const { conversation, services, sync } = this;
    const arrival = services.store.state.arrivals.get(version);
    if (!arrival || !this.isOpen) return;
    const { signal } = this.#connections.set(version, new AbortController()).get(version)!;
    const wasRunning = version.state === 'running';
    let isInStep = false;
    const emit = (event: SourceEvent, position: number, cause: unknown): void => {
      if (!arrival.started && !/^(heartbeat|error|end)$/.test(event.type)) {
        isInStep = this.#start(turn, version, event.type === 'start' ? event : undefined);
        if (event.type !== 'start') emit({ type: 'start' }, position, cause);
      }
      // Every version of a turn derives the same keys for its actions, whatever the back end.
      if (event.type === 'start')
        event = { ...(!conversation.durable && { edit }), ...event, scope: turn.scope };
      this.#dispatch({ type: 'answer_grew', turn, version, event, position, cause });
      if (event.type === 'end') this.#end(version, []);
    };
    await receive({
      open,
      resume: (after, signal) => this.#transport.follow({ conversation, turn, version }, after, signal),
      after: version.position ?? 0,
      emit,
      onConnection: (connected) => sync.setConnected(connected),
      pause: (backoff) => services.endpoint.pause(backoff, signal),
      signal,
    });
    if (!signal.aborted) this.#lost.add(version);
    this.#end(version, [failureEvent('disconnected'), { type: 'end' }]);
    if (!wasRunning || !this.isOpen) return;
    if (open) services.page.broadcast('changed');
    if (!isInStep || version.state !== 'whole') void sync.run();
    if (!arrival.started) this.#watchUnsent(turn);
  }

  /** Returns whether the answer comes just where the page expects it in the server's conversation. */
  #start(turn: PageTurn, version: PageVersion, start: EventOf<'start'> | undefined): boolean {
    const { id, durable, turns } = this.conversation;
    const previous = turns.findLast((other) => other !== turn && !other.unsent);
    const expected = turn.index ?? (previous ? previous.index! + 1 : 0);
    const wasDeleted = !!durable && start?.turn !== undefined && id !== start.conversation;
    const isAlone = !this.confirmSameUser(start) || wasDeleted;
    this.#dispatch({ type: 'answer_started', turn, version, start, isAlone });
    this.services.page.broadcast('changed');
    return start?.turn === expected;
  }

  /** Ends an answer with these last events, unless it has ended. */
  #end(version: PageVersion, closing: WireEvent[]): void {
    const arrival = this.services.store.state.arrivals.get(version);
    if (!arrival || !this.isOpen) return;
    const { turn } = arrival;
    this.#connections.get(version)?.abort();
    this.#connections.delete(version);
    for (const event of closing) this.#dispatch({ type: 'answer_grew', turn, version, event });
    const isNew = version.state === 'running';
    this.#dispatch({ type: 'answer_ended', turn, version, isNew, isLost: this.#lost.has(version) });
  }

  #watchUnsent(turn: PageTurn): void {
    const { conversation } = this;
    const version = turn.versions.at(-1)!;
    if (conversation.durable === false || !isInconclusive(version)) return;
    // A form's turn is taken away when it fails, and comes back as another object if it did arrive.
    const latest = (): PageTurn => conversation.turns.find(({ id }) => id === turn.id) ?? turn;
    void this.sync.watch(() => hasUnsent(latest()) && latest().versions.at(-1) === version);
  }
}

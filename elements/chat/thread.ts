import { randomId } from '../../src/actions/keys.js';
import type { LifeCycle } from '../../src/answer/life-cycle.js';
import { currentVersion, type Attachment, type Rating, type TurnOrigin } from '../../src/answer/turn.js';
import type { EventOf } from '../../src/wire/events.js';
import type { GenuiStream } from '../stream/stream.js';
import { deliver } from './arrival.js';
import type { Backend, Reply } from './backend.js';
import {
  addInput,
  applyInput,
  cutVersion,
  failureOf,
  mergeTurns,
  type Conversation,
  type PageTurn,
  type PageVersion,
  type SavedInput,
} from './conversation.js';
import type { Files } from './files.js';
import { dueFollowUps, followUpMessage } from './follow-ups.js';
import type { AnswerStart } from './follower.js';
import { liveReports } from './live-reports.js';
import { Replica, type Reading } from './replica.js';
import { Transcript } from './transcript.js';
import type { TurnOwner } from './turn.js';

/** This many turns are drawn at first, and as many more each time that the reader scrolls to the top. */
const pageSize = 20;
/** How long Stop waits for the server to end the answer, in milliseconds. */
const stopTimeout = 1500;

/** What a thread needs of the chat around it. */
export interface ThreadOwner {
  readonly backend: Backend;
  readonly files: Files;
  readonly streamSettings: Partial<GenuiStream>;
  /** What goes with each message. */
  requestFields(): Promise<object>;
  /** Takes note of who the server says is signed in. Returns false if that is someone else. */
  heard(reply: Reply<object>): boolean;
  /** As `heard`, for the first event of an answer. */
  began(start: EventOf<'start'> | undefined): boolean;
  /** Writes a turn to the cache. `change` is applied to the cached turn, if there is one. */
  store(turn: PageTurn, change?: (stored: PageTurn) => void): void;
  /** The server's copy has changed, which other tabs should know. */
  announce(): void;
  deleted(): void;
  /** The log is about to grow. `arrival` resolves to whether its last growth should be followed. */
  arriving(arrival: Promise<boolean>, start?: AnswerStart): void;
  /** Links to these addresses may be live. */
  vouchFor(urls: string[]): void;
  retry(turn: PageTurn, edited?: string): void;
  /** Starts the turn with this id, which an action has asked for. */
  followUp(id: string): void;
  changed(): void;
}

interface Arrival {
  turn: PageTurn;
  life: LifeCycle;
  /** Set if this page sent the message. */
  requestId: string | undefined;
  /** Resolves when the back end has taken its message. */
  begun: Promise<void>;
  /** Resolves when the answer has committed and its turn is up to date. */
  done: Promise<void>;
}

/** The conversation that is on show: its messages go out, and its answers come in. */
export class Thread implements TurnOwner {
  /** The server that keeps it cannot be reached just now. */
  disconnected = false;
  readonly transcript: Transcript;
  readonly replica: Replica;
  readonly #arrivals = new Map<PageVersion, Arrival>();
  /** The version whose message goes out as soon as it has a place on the page. */
  #outgoing: PageVersion | undefined;
  #firstShown: PageTurn | undefined;
  #closed = false;

  constructor(
    host: HTMLElement,
    readonly conversation: Conversation,
    private readonly owner: ThreadOwner,
  ) {
    this.transcript = new Transcript(host, this);
    this.replica = new Replica(conversation, owner.backend, {
      heard: (reply) => owner.heard(reply),
      ready: () =>
        Promise.all(
          Array.from(
            this.#arrivals.values(),
            ({ requestId, life }) => requestId && !life.answer.start && life.done,
          ),
        ),
      takeIn: (reading) => this.#takeIn(reading),
      inputSaved: (turn, { id }) =>
        this.#store(turn, ({ versions }) => delete versions.find((one) => one.id === id)?.unsaved),
      onConnection: (connected) => this.#setConnected(connected),
    });
    this.#cutLost();
  }

  get streamSettings(): Partial<GenuiStream> {
    return this.owner.streamSettings;
  }

  get files(): Files {
    return this.owner.files;
  }

  get takesRatings(): boolean {
    return !!this.owner.backend.features?.feedback;
  }

  /** The answer that is being made, until it commits. */
  get active(): Arrival | undefined {
    return [...this.#arrivals].findLast(
      ([{ state }, { life }]) => state === 'running' && life.phase !== 'stalled',
    )?.[1];
  }

  get hasEarlier(): boolean {
    const [first] = this.conversation.turns;
    return !!this.#firstShown && (this.#firstShown !== first || !!first.index);
  }

  show(): void {
    if (this.#closed) return;
    const { turns } = this.conversation;
    const known = turns.indexOf(this.#firstShown!);
    const shown = turns.slice(known < 0 || known > turns.length - pageSize ? -pageSize : known);
    this.#firstShown = shown[0];
    this.transcript.show(shown);
    this.owner.changed();
  }

  /** Goes to the end, and stays there until all that is on show has been drawn. */
  showEnd(): void {
    this.show();
    const drawn = this.transcript.elements.flatMap(({ streams }) =>
      streams.map(({ updateComplete }) => updateComplete),
    );
    if (drawn.length) this.owner.arriving(Promise.all([...drawn, this.active?.done]).then(() => true));
  }

  /** Gets the turns before the first one on show, for the next `show`. */
  async loadEarlier(): Promise<void> {
    const { conversation } = this;
    const first = this.#firstShown!;
    if (first.index && conversation.turns[conversation.turns.indexOf(first) - 1]?.index !== first.index - 1) {
      const earlier = await this.replica.readBefore(first.index);
      if (!earlier || first !== this.#firstShown) return;
      const ids = new Set(earlier.map(({ id }) => id));
      conversation.turns = conversation.turns.filter(({ id }) => !ids.has(id));
      conversation.turns.splice(conversation.turns.indexOf(first), 0, ...earlier);
    }
    this.#firstShown = conversation.turns[Math.max(0, conversation.turns.indexOf(first) - pageSize)];
  }

  /** Saves what the reader did, and as much of any answer as has come. */
  save(): void {
    if (this.#closed) return;
    for (const element of this.transcript.elements) element.saveInput();
    for (const { turn, requestId } of this.#arrivals.values()) if (requestId) this.#store(turn);
  }

  /** Takes it off the page, and returns a copy of it as it is. An answer that the server keeps goes on. */
  close(): Conversation {
    const copy = structuredClone(this.conversation);
    this.#closed = true;
    this.replica.close();
    for (const { life } of this.#arrivals.values()) life.finish('abort');
    this.transcript.show([]);
    return copy;
  }

  /** Sends a new message. Resolves when its answer has committed. With an `origin`, only one tab's `id` gets through. */
  send(message: string, attachments: Attachment[], id = randomId(), origin?: TurnOrigin): Promise<void> {
    // The log is about to go to its end, so turns far above it can leave the page unseen.
    if (this.transcript.elements.length >= 2 * pageSize) {
      this.save();
      this.#firstShown = undefined;
    }
    return this.ask(
      { id, at: 0, origin, scope: id, versions: [], current: '', actions: {}, unsent: true },
      message,
      attachments,
    );
  }

  /**
   * Sends a form's message. Resolves when the page has the turn as the server does, or else to the code of the
   * failure. The form shows that failure and can be sent again, so its turn is then taken away.
   */
  async sendForm(id: string, message: string): Promise<string | undefined> {
    const { conversation } = this;
    const answered = this.send(message, [], id, 'form');
    const turn = conversation.turns.at(-1)!;
    await Promise.race([answered, this.#arrivals.get(currentVersion(turn))?.begun]);
    if (!turn.unsent) return void (await this.replica.sync());
    conversation.turns = conversation.turns.filter((other) => other !== turn);
    this.show();
    return failureOf(currentVersion(turn));
  }

  /** Starts each turn that an action has asked for and that the conversation lacks. */
  followUp(): void {
    if (!this.#closed) for (const id of dueFollowUps(this.conversation.turns)) this.owner.followUp(id);
  }

  /** Sends a turn's message, or `edited` in its place, for a new version of its answer. Resolves at its commit. */
  async ask(turn: PageTurn, edited?: string, files = currentVersion(turn).attachments): Promise<void> {
    const { conversation } = this;
    const earlier = edited === undefined ? currentVersion(turn) : undefined;
    // If a message that seemed unsent did arrive, the same id gets its answer and makes no second one.
    const id = turn.unsent && earlier?.state === 'failed' ? earlier.id : randomId();
    const attachments = files?.length ? files : undefined;
    const version: PageVersion = {
      id,
      message: edited ?? earlier!.message,
      attachments,
      state: 'running',
      length: 0,
    };
    // An answer that timed out is still waiting for more, and must give up.
    for (const { life } of this.#arrivals.values()) if (life.phase === 'stalled') life.finish('abort');
    if (turn.unsent) {
      const others = conversation.turns.filter((other) => other !== turn);
      Object.assign(turn, {
        at: Math.max(Date.now(), (others.at(-1)?.at ?? 0) + 1),
        versions: [version],
        current: id,
      });
      conversation.turns = [...others, turn];
    } else turn.versions.push(version);
    this.#outgoing = version;
    this.replica.changed();
    this.show();
    this.#store(turn);
    await this.#arrivals.get(version)?.done;
  }

  async stop(): Promise<void> {
    const { active, conversation } = this;
    if (!active) return;
    const { turn, life, requestId, done } = active;
    const { start } = life.answer;
    // With the server's own end, the page shows just what the model will remember.
    if (start?.turn === undefined) life.finish('abort');
    else setTimeout(() => life.finish('abort'), stopTimeout);
    if (start ? start.turn !== undefined : conversation.durable !== false)
      this.replica.tell(
        'stop_answer',
        // The answer may be one that another tab asked for.
        requestId && !(start && turn.origin)
          ? { request_id: requestId }
          : { conversation: conversation.id, answer: start?.id },
      );
    await done;
  }

  retry(turn: PageTurn, edited?: string): void {
    this.owner.retry(turn, edited);
  }

  vouchFor(urls: string[]): void {
    this.owner.vouchFor(urls);
  }

  async rate(
    turn: PageTurn,
    version: PageVersion,
    rating: Rating | undefined,
    comment?: string,
  ): Promise<boolean> {
    const address = { conversation: this.conversation.id, turn: turn.index, answer: version.id };
    const { body } = await this.owner.backend.ask('rate_answer', { ...address, rating, comment });
    if (!body) return false;
    version.rating = rating;
    this.replica.changed();
    this.#store(turn);
    return true;
  }

  select(turn: PageTurn, version: PageVersion): void {
    this.transcript.elementOf(turn)?.saveInput();
    turn.current = version.id;
    this.show();
    this.#store(turn);
    if (turn.index === undefined) return;
    this.replica.tell('select_version', {
      conversation: this.conversation.id,
      turn: turn.index,
      answer: version.id,
    });
    void this.replica.sync().then(() => this.owner.announce());
  }

  saveInput(turn: PageTurn, version: PageVersion, input: SavedInput): void {
    const apply = (target: PageTurn, own = target.versions.find(({ id }) => id === version.id)): void => {
      if (!own) return;
      applyInput(target, own, input);
      if (this.conversation.durable !== false) own.unsaved = addInput({ ...own.unsaved }, input);
    };
    apply(turn, version);
    this.replica.changed();
    this.#store(turn, apply);
    this.transcript.elementOf(turn)?.requestUpdate();
    void this.replica.saveInput(turn, version);
    if (input.actions) this.followUp();
  }

  fetch(turn: PageTurn, version: PageVersion): boolean {
    const requestId = version === this.#outgoing ? version.id : undefined;
    if (requestId) this.#outgoing = undefined;
    else if (turn.index === undefined) return false;
    const element = this.transcript.elementOf(turn)!;
    const life = element.play(version);
    let onBegun!: () => void;
    const begun = new Promise<void>((resolve) => (onBegun = resolve));
    const received = this.#receive(turn, version, life, requestId, onBegun);
    const done = life.done.then(() => (life.open ? this.owner.changed() : received));
    this.#arrivals.set(version, { turn, life, requestId, begun, done });
    if (requestId)
      this.owner.arriving(
        done.then(() => !element.clipped),
        { turn: element, answer: element.streams.at(-1)! },
      );
    return true;
  }

  async #receive(
    turn: PageTurn,
    version: PageVersion,
    life: LifeCycle,
    request_id: string | undefined,
    onBegun: () => void,
  ): Promise<void> {
    const { conversation, owner, replica } = this;
    const { state } = version;
    const message = turn.origin === 'action' ? followUpMessage(conversation.turns, turn.id) : version.message;
    const attachments = version.attachments?.map(({ id }) => id);
    const element = this.transcript.elementOf(turn)!;
    let inStep = false;
    const ending = await deliver(turn, version, life, {
      open: request_id
        ? async (signal) => {
            const live = liveReports(this.transcript.elements, turn);
            return replica.post(
              {
                message,
                attachments,
                message_id: turn.id,
                origin: turn.unsent ? turn.origin : undefined,
                request_id,
                live,
                ...(await owner.requestFields()),
              },
              signal,
            );
          }
        : undefined,
      resume: (after, signal) =>
        owner.backend.post(
          { op: 'follow_answer', conversation: conversation.id, turn: turn.index, answer: version.id, after },
          { signal },
        ),
      onBegin: (start) => {
        inStep = this.#begin(turn, version, start);
        onBegun();
      },
      onEvent: (event) => element.hear(event),
      onConnection: (connected) => this.#setConnected(connected),
    });
    this.#arrivals.delete(version);
    if (this.#closed) return;
    if (state !== 'running')
      return ending === 'lost' && version.events ? element.restore(version) : undefined;
    element.saveInput();
    replica.changed();
    this.show();
    this.#store(turn);
    if (request_id) owner.announce();
    if (!inStep || version.state !== 'whole') void replica.sync();
  }

  /** Returns whether the answer comes just where the page expects it in the server's conversation. */
  #begin(turn: PageTurn, version: PageVersion, start: EventOf<'start'> | undefined): boolean {
    const { conversation, owner } = this;
    const durable = start?.turn !== undefined;
    const previous = conversation.turns.findLast((other) => other !== turn && !other.unsent);
    const expected = turn.index ?? (previous ? previous.index! + 1 : 0);
    if (durable && start.id) {
      if (turn.current === version.id) turn.current = start.id;
      Object.assign(turn, { index: start.turn, scope: start.scope ?? turn.scope });
      version.id = start.id;
    }
    turn.unsent = false;
    // The other turns are someone else's, or their conversation was deleted elsewhere.
    if (!owner.began(start) || (durable && conversation.durable && conversation.id !== start.conversation)) {
      Object.assign(turn, { versions: [version], current: version.id, actions: {} });
      Object.assign(conversation, { key: randomId(), turns: [turn], title: undefined });
      this.show();
    }
    Object.assign(conversation, { id: start?.conversation ?? conversation.id, durable });
    this.#store(turn);
    owner.announce();
    return start?.turn === expected;
  }

  #takeIn({ conversation: id, revision, turns = [], deleted }: Reading): void {
    const { conversation, owner } = this;
    if (deleted) return owner.deleted();
    for (const element of this.transcript.elements) element.saveInput();
    const before = new Map(
      conversation.turns.slice(-2 * pageSize).map((turn) => [turn, JSON.stringify(turn)]),
    );
    const last = conversation.turns.at(-1);
    mergeTurns(conversation, turns, (version) => this.#arrivals.has(version));
    Object.assign(conversation, { id: id ?? conversation.id, durable: true, revision });
    this.#cutLost();
    if (last === conversation.turns.at(-1)) this.show();
    else this.showEnd();
    for (const turn of conversation.turns.slice(-pageSize))
      if (before.get(turn) !== JSON.stringify(turn)) this.#store(turn);
    this.followUp();
  }

  /** A timer or an action may outlast the thread, and by then the cache may be another user's. */
  #store(turn: PageTurn, change?: (stored: PageTurn) => void): void {
    // Until such a message is taken, the state of its form or action is what brings it back after a reload.
    if (!this.#closed && !(turn.unsent && turn.origin)) this.owner.store(turn, change);
  }

  /** An answer that no server has will get no further. */
  #cutLost(): void {
    for (const turn of this.conversation.turns.filter(({ index }) => index === undefined)) {
      const lost = turn.versions.filter(
        (version) => version.state === 'running' && !this.#arrivals.has(version),
      );
      for (const version of lost) cutVersion(turn, version);
    }
  }

  #setConnected(connected: boolean): void {
    if (this.disconnected !== connected) return;
    this.disconnected = !connected;
    this.owner.changed();
  }
}

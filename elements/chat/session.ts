import { replyAction } from '../shared/action-row/index.js';
import type { GenuiStream } from '../stream/stream.js';
import type { GenuiChat } from './chat.js';
import { isOwnConversation, postMessage, startOf } from './requests.js';
import type { ChatStorage } from './storage.js';
import type { GenuiTurn } from './turn.js';

export interface SessionListener {
  /** The log is about to grow. `arrival` resolves to whether its last growth should be followed. */
  arriving(arrival: Promise<boolean>): void;
  retrying(): void;
}

/** Turns sit in groups, as the browser walks all of an element's children whenever one is added. */
const groupSize = 10;

// randomUUID() is missing on pages that are not served over HTTPS.
const newId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);

/** One stored conversation: its turns, which are in the chat's light DOM, and the answer that is arriving. */
export class Session {
  readonly turns: GenuiTurn[] = [];
  /** What is typed and not sent yet. */
  draft = '';
  /** The stored conversation is not shown until the server has said whose it is. */
  checking = false;
  /** The turn whose answer is arriving. */
  active: GenuiTurn | undefined;
  readonly #groups: HTMLElement[] = [];
  #queue: Promise<unknown>;
  #conversation: string | undefined;
  /** What is stored may be someone else's. It is left alone until this reader sends a message. */
  #withheld = false;
  #checkedWith: unknown;
  /** Counts resets, so that a message that was waiting does not land in the next conversation. */
  #epoch = 0;
  #settings: unknown[] = [];
  #shared: Partial<GenuiStream> | undefined;

  constructor(
    private readonly host: GenuiChat,
    readonly storage: ChatStorage,
    private readonly listener: SessionListener,
  ) {
    this.#queue = this.#restore();
  }

  send(text: string): Promise<void> {
    const message = text.trim();
    return this.#enqueue(() => {
      if (!message) return undefined;
      // Not before now: a group must have been laid out, so that the browser knows its height.
      for (const group of this.#groups.slice(0, -1)) group.toggleAttribute('data-full', true);
      if (this.#withheld) this.storage.clear();
      this.#withheld = false;
      const at = Math.max(Date.now(), (this.turns.at(-1)?.sent.at ?? 0) + 1);
      return this.#add({ id: newId(), at, message });
    });
  }

  retry(): Promise<void> {
    return this.#enqueue(() => this.turns.at(-1));
  }

  async stop(): Promise<void> {
    this.active?.stream.abort();
    await this.active?.stream.updateComplete;
  }

  reset(): void {
    this.close();
    this.storage.clear();
    this.draft = '';
    this.host.requestUpdate();
  }

  /** Takes the conversation off the page, and leaves what is stored. */
  close(): void {
    this.#epoch++;
    this.#queue = Promise.resolve();
    for (const group of this.#groups.splice(0)) group.remove();
    this.turns.length = 0;
    this.active = this.#conversation = undefined;
    this.checking = this.#withheld = false;
  }

  save(turns = this.turns): void {
    if (this.#withheld) return;
    const { storage } = this;
    const { incomplete } = storage;
    for (const turn of turns) if (this.host.contains(turn)) storage.save(turn.saved);
    storage.draft = this.draft;
    if (storage.incomplete !== incomplete) this.host.requestUpdate();
  }

  /** Hands the streams the `reply` action, and those settings that they do not inherit as context. */
  configure(): void {
    // A page often gets its token a moment after it loads.
    if (this.#withheld && !this.checking && this.host.headers !== this.#checkedWith)
      this.#queue = this.#restore();
    const { registry, data, report, timeout, layout, actions } = this.host;
    const settings = [registry, data, report, timeout, layout, actions];
    if (settings.every((setting, at) => setting === this.#settings[at]) && this.#shared) return;
    this.#settings = settings;
    const reply = replyAction((text) => void this.send(text));
    this.#shared = { registry, data, report, timeout, layout, actions: { reply, ...actions } };
    for (const { stream } of this.turns) Object.assign(stream, this.#shared);
  }

  async #restore(): Promise<void> {
    const epoch = this.#epoch;
    this.#checkedWith = this.host.headers;
    const saved = this.storage.load();
    const start = saved.map(({ answer }) => startOf(answer)).findLast(Boolean);
    this.checking = this.#withheld = !!start?.owner;
    // This also lets the chat finish the update in which it made this session.
    const own = await (start?.owner ? isOwnConversation(this.host, start) : true);
    if (epoch !== this.#epoch || this.turns.length) return;
    this.checking = false;
    this.#withheld = own === undefined;
    this.host.requestUpdate();
    if (own === false) this.storage.clear();
    if (!own) return;
    this.#conversation = start?.conversation;
    this.draft ||= this.storage.draft;
    for (const turn of saved) this.#add({ id: turn.id, at: turn.at, message: turn.message }).restore(turn);
    if (saved.length)
      this.listener.arriving(
        Promise.all(this.turns.map(({ stream }) => stream.updateComplete)).then(() => true),
      );
  }

  #add(sent: GenuiTurn['sent']): GenuiTurn {
    const turn = document.createElement('genui-turn');
    this.turns.at(-1)?.retire();
    turn.sent = sent;
    turn.onRetry = () => {
      this.listener.retrying();
      void this.retry();
    };
    turn.addEventListener('genui-action', () => queueMicrotask(() => this.save([turn])));
    turn.append(turn.stream);
    Object.assign(turn.stream, this.#shared);
    if (!(this.turns.length % groupSize))
      this.#groups.push(this.host.appendChild(document.createElement('div')));
    this.#groups.at(-1)!.append(turn);
    this.turns.push(turn);
    return turn;
  }

  #enqueue(pick: () => GenuiTurn | undefined): Promise<void> {
    const epoch = this.#epoch;
    const answered = this.#queue.then(() => {
      const turn = epoch === this.#epoch && pick();
      return turn ? this.#ask(turn) : undefined;
    });
    this.#queue = answered.catch(() => {});
    return answered;
  }

  async #ask(turn: GenuiTurn): Promise<void> {
    this.active = turn;
    const answered = turn.ask(async (signal) => postMessage(this.host, turn, this.#conversation, signal));
    this.save([turn]);
    this.host.requestUpdate();
    this.listener.arriving(answered.then(() => !turn.clipped));
    await answered;
    if (this.active !== turn) return;
    this.active = undefined;
    const { answer, message } = turn.saved;
    this.#conversation = startOf(answer)?.conversation ?? this.#conversation;
    // Only a shorter message can succeed, so the reader gets it back to edit.
    if (answer.events.some((event) => event.type === 'error' && event.code === 'message_too_long'))
      this.draft ||= message;
    this.save([turn]);
    this.host.requestUpdate();
  }
}

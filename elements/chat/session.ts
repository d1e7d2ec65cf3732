import { randomId } from '../../src/actions/keys.js';
import { currentVersion, type Attachment } from '../../src/answer/turn.js';
import type { EventOf } from '../../src/wire/events.js';
import type { GenuiStream } from '../stream/stream.js';
import { Backend, type Reply } from './backend.js';
import { Cache } from './cache.js';
import type { ChatElement } from './chat-element.js';
import { failureOf, type Conversation, type PageTurn } from './conversation.js';
import { Files } from './files.js';
import type { AnswerStart } from './follower.js';
import { anyone, identify, isComparable, ownerIn, type Owner } from './identity.js';
import { pause } from './receive.js';
import { chatReply } from './reply.js';
import { Thread, type ThreadOwner } from './thread.js';
import { Tray } from './tray.js';

export interface SessionListener {
  /** The log is about to grow. `arrival` resolves to whether its last growth should be followed. */
  arriving(arrival: Promise<boolean>, start?: AnswerStart): void;
  retrying(): void;
  /** What was on show is gone, as another user has signed in. */
  cleared(): void;
}

/** Why what is cached is not on show. */
export type Obstacle = 'checking' | 'signed-out' | 'unreachable';

const newConversation = (): Conversation => ({ key: randomId(), turns: [] });

/** One reader's use of a chat: who they are, which conversation they are in, and what they are typing. */
export class Session implements ThreadOwner {
  readonly backend: Backend;
  readonly cache: Cache;
  readonly files: Files;
  readonly tray: Tray;
  thread: Thread;
  /** What is typed and not sent yet. */
  draft = '';
  obstacle: Obstacle | undefined;
  streamSettings: Partial<GenuiStream> = {};
  /** Absent until the server has said, or the cache shows that it knows no users. */
  owner: Owner | undefined;

  #queue: Promise<unknown> = Promise.resolve();
  /** The messages that are waiting their turn or being answered, so that a chip pressed twice sends one. */
  readonly #underway = new Set<string>();
  #verifying: Promise<void> | undefined;
  #waiting: Promise<void> | undefined;
  /** The owner of what is cached, while the server cannot confirm them. */
  #withheld: Owner | undefined;
  #asked = false;
  #savedPlace = '';
  #settings: unknown[] = [];
  #credentials: unknown;
  /** Open while the chat is on the page. */
  #channel: BroadcastChannel | undefined;
  #suspended: Conversation | undefined;

  constructor(
    private readonly host: ChatElement,
    private readonly name: string,
    private readonly listener: SessionListener,
  ) {
    this.backend = new Backend(host);
    this.files = new Files(this.backend);
    this.tray = new Tray(this.backend, this.files, () => this.changed());
    this.cache = new Cache(host.storage, name);
    this.thread = new Thread(host, newConversation(), this);
    this.#credentials = this.#credentialsNow();
    this.#listen();
    const owners = this.cache.owners();
    this.obstacle = owners.length ? 'checking' : undefined;
    // This also lets the chat finish the update in which it made this session.
    if (owners.length)
      this.#queue = this.#queue.then(() =>
        owners.every((one) => one === anyone) ? this.#admit([anyone]) : this.#verify(),
      );
  }

  send(text: string, attachments: Attachment[] = []): Promise<void> {
    const message = text.trim();
    this.#underway.add(message);
    return this.#enqueue(async (thread) => {
      if (!message && !attachments.length) return;
      await thread.send(message, attachments);
      const turn = thread.conversation.turns.at(-1)!;
      if (!turn.unsent || thread !== this.thread) return;
      // Only a shorter message can succeed, so the reader gets it back to edit.
      if (failureOf(currentVersion(turn)) === 'message_too_long') this.setDraft(this.draft || message);
    }).finally(() => this.#underway.delete(message));
  }

  sendChip(text: string): void {
    if (!this.#underway.has(text.trim())) void this.send(text);
  }

  /** Sends a form as the turn `id`, unless there is one. Resolves once that is settled, to the code of any failure. */
  async sendForm(id: string, message: string): Promise<string | undefined> {
    let sending: Promise<string | undefined> | undefined;
    await this.#enqueue((thread) => {
      if (!this.sentTurn(id)) sending = thread.sendForm(id, message);
      return undefined;
    });
    return sending;
  }

  followUp(id: string): void {
    void this.#enqueue((thread) => (this.#findTurn(id) ? undefined : thread.send('', [], id, 'action')));
  }

  /** The turn with this id, if a back end has taken it. */
  sentTurn(id: string): PageTurn | undefined {
    const turn = this.#findTurn(id);
    return turn?.unsent ? undefined : turn;
  }

  /** Asks again for the answer of `turn`, by default the last, or for one to `edited` in place of its message. */
  retry(turn?: PageTurn, edited?: string): Promise<void> {
    if (turn) this.listener.retrying();
    return this.#enqueue(async (thread) => {
      const { turns } = thread.conversation;
      const target = turn ? turns.find(({ id }) => id === turn.id) : turns.at(-1);
      if (target) await thread.ask(target, edited);
      // An edit that got no answer leaves the earlier version on show, and must not be lost.
      if (edited && target && thread === this.thread && currentVersion(target).message !== edited)
        this.setDraft(this.draft || edited);
    });
  }

  setDraft(text: string): void {
    this.draft = text;
    this.changed();
  }

  /** Asks, once, who the reader is and what the handler offers them. */
  introduce(): void {
    if (!this.#asked) void this.#verify();
  }

  /** Shows another conversation, by default a new one. The one before stays in the history, and so does the draft. */
  open(conversation = newConversation()): void {
    this.thread.save();
    this.#show(conversation);
    this.#savePlace();
  }

  /** For a sign-out: nothing stays on the page or in this browser's storage. */
  reset(): void {
    this.#forget();
    this.cache.keepOnly([]);
    this.backend.forgetVisitor();
    this.obstacle = undefined;
    this.announce();
  }

  save(): void {
    this.thread.save();
    this.#savePlace();
  }

  /** For when the chat leaves the page. */
  close(): void {
    if (!this.#channel) return;
    this.#channel.close();
    this.#channel = undefined;
    this.#suspended = this.thread.close();
  }

  /** For when it comes back. */
  resume(): void {
    if (this.#channel) return;
    this.#listen();
    this.#show(this.#suspended!);
    this.refresh();
  }

  /** Catches up with what may have happened meanwhile, in another tab or on another device. */
  refresh(): void {
    if (this.owner || this.obstacle || (this.#asked && !this.backend.features)) void this.#verify();
    void this.thread.replica.sync();
  }

  /** Hands the streams the `reply` action, and those settings that they do not inherit as context. */
  configure(): void {
    const credentials = this.#credentialsNow();
    // A page often gets its token a moment after it loads, and changes it for another user.
    if (credentials !== this.#credentials && (this.owner || this.obstacle || this.#asked))
      void this.#verify(true);
    this.#credentials = credentials;

    const { registry, data, report, timeout, layout, actions } = this.host;
    const settings = [registry, data, report, timeout, layout, actions];
    if (this.#settings.length && settings.every((setting, at) => setting === this.#settings[at])) return;
    this.#settings = settings;
    const reply = chatReply(this.host, this);
    this.streamSettings = { registry, data, report, timeout, layout, actions: { reply, ...actions } };
    for (const { streams } of this.thread.transcript.elements)
      for (const stream of streams) Object.assign(stream, this.streamSettings);
  }

  async requestFields(): Promise<object> {
    const user = this.owner?.includes('\n') ? undefined : this.owner || undefined;
    return { ...(await this.backend.offer(this.streamSettings.actions!)), user };
  }

  heard({ status, body }: Reply<object>): boolean {
    if (status === 401 && this.owner) void this.#verify();
    if (!body?.user || body.user === this.owner) return true;
    const { thread } = this;
    this.#admit([body.user]);
    return thread === this.thread;
  }

  began(start: EventOf<'start'> | undefined): boolean {
    const before = this.owner;
    const owner = start?.conversation ? ownerIn(start) : (before ?? anyone);
    const changed = before !== undefined && before !== owner && isComparable(before, owner);
    if (changed) {
      this.draft = '';
      this.tray.take();
      this.listener.cleared();
    }
    if (start?.turn !== undefined && !this.backend.features) this.#asked = false;
    if (before !== owner) this.cache.keepOnly([owner]);
    [this.owner, this.obstacle] = [owner, undefined];
    this.changed();
    return !changed;
  }

  store(turn: PageTurn, change?: (stored: PageTurn) => void): void {
    const { cache } = this;
    const { incomplete } = cache;
    cache.saveTurn(this.owner, this.thread.conversation, turn, change);
    if (!change) this.#savePlace();
    if (cache.incomplete !== incomplete) this.changed();
  }

  vouchFor(urls: string[]): void {
    const { sourceLinks, baseURI } = this.host;
    for (const url of urls) if (URL.canParse(url, baseURI)) sourceLinks.add(new URL(url, baseURI).href);
  }

  announce(): void {
    this.#channel?.postMessage(null);
  }

  deleted(): void {
    const { conversation } = this.thread;
    this.#show(newConversation());
    this.cache.remove(conversation);
    this.#savePlace();
  }

  arriving(arrival: Promise<boolean>, start?: AnswerStart): void {
    this.listener.arriving(arrival, start);
  }

  changed(): void {
    this.host.requestUpdate();
  }

  #listen(): void {
    this.#channel = new BroadcastChannel(`genui-chat:${this.name}`);
    this.#channel.onmessage = () => document.hidden || this.refresh();
  }

  /** By value, as a framework may pass an equal object on each render. */
  #credentialsNow(): unknown {
    const { headers, credentials } = this.host;
    return typeof headers === 'function'
      ? headers
      : JSON.stringify([credentials, headers instanceof Headers ? [...headers] : headers]);
  }

  #show(conversation: Conversation): void {
    this.thread.close();
    const thread = (this.thread = new Thread(this.host, conversation, this));
    thread.showEnd();
    void thread.replica.sync().then(() => thread.followUp());
  }

  /** With a back end that keeps no conversations, only the cache has what another tab has sent. */
  #findTurn(id: string): PageTurn | undefined {
    const { conversation } = this.thread;
    const own = conversation.turns.find((turn) => turn.id === id);
    return own ?? (conversation.durable ? undefined : this.cache.turn(this.owner, conversation, id));
  }

  #forget(): void {
    this.#show(newConversation());
    [this.owner, this.draft, this.#savedPlace, this.#asked] = [undefined, '', '', false];
    this.tray.take();
    this.listener.cleared();
  }

  /** With `strict`, the page has new credentials, so a conversation is hidden if they are nobody's. */
  #verify(strict = false): Promise<void> {
    this.#asked = true;
    const run = async (): Promise<void> => {
      const { owner } = this;
      const cached = owner ?? this.cache.owners().find(Boolean);
      const { features } = this.backend;
      const identity = await identify(this.backend, cached);
      if (!features) for (const element of this.thread.transcript.elements) element.requestUpdate();
      this.changed();
      if (!this.#channel || owner !== this.owner) return;
      if (typeof identity === 'object') return this.#admit(identity.names);
      if (owner && strict) {
        this.save();
        this.#forget();
      }
      const withheld = (this.#withheld = this.owner === undefined ? cached : undefined);
      this.obstacle = withheld || (cached && identity === 'signed-out') ? identity : undefined;
      this.changed();
      if (withheld && !this.#waiting) this.#waiting = this.#verifyLater();
    };
    const verifying: Promise<void> = (
      strict ? (this.#verifying ?? Promise.resolve()).then(run) : (this.#verifying ?? run())
    ).finally(() => {
      if (this.#verifying === verifying) this.#verifying = undefined;
    });
    return (this.#verifying = verifying);
  }

  async #verifyLater(): Promise<void> {
    for (let attempt = 1; this.obstacle && this.owner === undefined && this.#channel; attempt++) {
      await pause(attempt);
      if (!document.hidden) await this.#verify();
    }
    this.#waiting = undefined;
  }

  /** The reader is the owner of these names. Shows what they left here, and erases what anyone else did. */
  #admit(names: Owner[]): void {
    const owner = names[0]!;
    // What was typed while the server could not say who is there may be the last known reader's.
    const before = this.owner ?? (this.obstacle && this.#withheld);
    // A tab that opened empty stays so, whatever another has stored since.
    const restores = !!this.obstacle || before !== undefined;
    this.obstacle = undefined;
    this.changed();
    if (this.owner === owner) return;
    if (before !== undefined && !names.includes(before)) this.#forget();
    this.owner = owner;
    this.cache.keepOnly(owner === anyone ? [anyone, undefined] : names);
    const { conversation, active } = this.thread;
    // What was written on this page while nobody could be asked is this reader's.
    const written = conversation.turns;
    const place =
      !restores || active || written.some(({ unsent }) => !unsent) ? undefined : this.cache.place(owner);
    const left = place && this.cache.conversations(owner).find(({ key }) => key === place.key);
    this.draft ||= place?.draft ?? '';
    if (place) {
      this.#savedPlace = JSON.stringify([owner, place.key, place.draft, place.attachments ?? []]);
      if (!this.tray.items.length) this.tray.items = place.attachments ?? [];
    }
    if (left && left.key !== conversation.key) {
      this.cache.remove(conversation);
      this.#show({ ...left, turns: [...left.turns, ...written] });
    }
    for (const turn of written) this.store(turn);
  }

  /** A tab writes its place only when that has changed, and never over one that is being withheld. */
  #savePlace(): void {
    const { owner, draft } = this;
    const { key, turns } = this.thread.conversation;
    const attachments = this.tray.uploaded;
    const place = JSON.stringify([owner, key, draft, attachments]);
    const isBlank = !this.#savedPlace && !draft && !attachments.length && !turns.length;
    if (place === this.#savedPlace || isBlank || (this.obstacle && owner === undefined) || !this.#channel)
      return;
    this.#savedPlace = place;
    this.cache.savePlace(owner, { key, draft, attachments });
  }

  /** A task that is still waiting when the reader leaves its conversation is dropped. */
  #enqueue(task: (thread: Thread) => Promise<void> | undefined): Promise<void> {
    const asked = this.obstacle && this.owner === undefined ? undefined : this.thread;
    const answered = this.#queue.then(async () => {
      if (this.obstacle) await this.#verify();
      while (this.thread.active && (asked ?? this.thread) === this.thread) await this.thread.active.done;
      if ((asked ?? this.thread) === this.thread && this.#channel) await task(this.thread);
    });
    this.#queue = answered.catch(() => {});
    return answered;
  }
}

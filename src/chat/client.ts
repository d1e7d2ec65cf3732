import { currentVersion, type Attachment, type TurnOrigin } from '../wire/turn.js';
import { decisionsOn, decisionTurnId, requestsIn } from './approvals.js';
import { Cache } from './cache.js';
import { Endpoint } from './endpoint.js';
import { Files } from './files.js';
import { dueFollowUps } from './follow-ups.js';
import { History } from './history.js';
import { Identity } from './identity.js';
import type { ChatPage, TabMessage } from './page.js';
import { Persistence } from './persistence.js';
import { SavedAnswers } from './saved-answers.js';
import type { Services } from './services.js';
import {
  failureOf,
  hasBlocks,
  newConversation,
  shownVersion,
  type PageTurn,
  type PageVersion,
} from './state/conversation.js';
import type { ChatEvent } from './state/events.js';
import { activeVersion, anyone, shownTurns } from './state/state.js';
import { ChatStore } from './state/store.js';
import { Thread } from './thread.js';
import { durableTransport } from './transports/durable.js';
import { statelessTransport } from './transports/stateless.js';
import { Uploads } from './uploads.js';

/** One chat in one tab, with no DOM. A view draws `state`, subscribes to `store`, and calls the rest. */
export class ChatClient {
  readonly store = new ChatStore();
  readonly state = this.store.state;
  readonly endpoint: Endpoint;
  readonly identity: Identity;
  readonly history: History;
  readonly savedAnswers: SavedAnswers;
  readonly uploads: Uploads;
  readonly files: Files;
  thread: Thread;

  readonly #services: Services;
  readonly #persistence: Persistence;
  readonly #restored: Promise<void>;
  #queue: Promise<unknown>;
  /** The messages that are waiting or being answered, so that a chip that is pressed twice sends one. */
  readonly #underway = new Set<string>();

  constructor(private readonly page: ChatPage) {
    const { store } = this;
    const cache = new Cache(page.name, page.storage);
    const endpoint = new Endpoint(page, store, (user) =>
      user ? this.identity.confirm(user) : this.identity.check(),
    );
    const [durable, stateless] = [durableTransport(endpoint), statelessTransport(endpoint, cache, store)];
    // A back end is taken to keep conversations until an answer shows that it does not.
    const services: Services = (this.#services = {
      page,
      store,
      cache,
      endpoint,
      transportFor: (conversation) => (conversation.durable === false ? stateless : durable),
    });
    this.endpoint = endpoint;
    this.#persistence = new Persistence(services);
    this.identity = new Identity(services, this.#persistence);
    this.history = new History(services);
    this.files = new Files(services);
    this.uploads = new Uploads(services, this.files);
    this.thread = this.#newThread();
    store.subscribe((event) => this.#onEvent(event));
    this.#queue = this.#restored = this.identity.restore();
    this.savedAnswers = new SavedAnswers(services, this.history, this.#restored);
  }

  setDraft(draft: string): void {
    this.store.dispatch({ type: 'draft_changed', draft });
  }

  /** Sends the draft, or `text` in its place, with the composer's files. It waits for those to be uploaded. */
  async submit(text?: string): Promise<void> {
    const { store, state } = this;
    if (activeVersion(state) || state.awaitingUploads) return;
    const { files } = state;
    const isUploaded = (): boolean => state.files.every(({ id }) => id);
    if (!isUploaded()) {
      store.dispatch({ type: 'uploads_awaited', awaiting: true });
      await store.until(() => !state.awaitingUploads || isUploaded());
      const isWanted = state.awaitingUploads && files.every((file) => state.files.includes(file));
      store.dispatch({ type: 'uploads_awaited', awaiting: false });
      if (!isWanted) return;
    }
    const sent = this.send(text ?? state.draft, state.files);
    store.dispatch({ type: 'files_removed', files: state.files });
    store.dispatch({ type: 'refusals_dismissed' });
    if (text === undefined) this.setDraft('');
    await sent;
  }

  /** Sends a message, after any answer that is arriving. Resolves to its turn, once it has been answered. */
  async send(text: string, files: Attachment[] = []): Promise<PageTurn | undefined> {
    const { store, state } = this;
    const message = text.trim();
    if (!message && !files.length) return undefined;
    this.#underway.add(message);
    const turn = await this.#enqueue((thread) => thread.send(message, files));
    this.#underway.delete(message);
    // Only a shorter message can succeed, so the reader gets it back to edit.
    if (turn?.unsent && state.conversation.turns.includes(turn))
      if (failureOf(shownVersion(turn)) === 'message_too_long')
        store.dispatch({ type: 'message_returned', text: message, files });
    return turn;
  }

  sendChip(text: string): void {
    if (!this.#underway.has(text.trim())) void this.send(text);
  }

  /** Sends a form as the turn `id`, unless there is one. Resolves to the code of any failure. */
  sendForm(id: string, message: string): Promise<string | undefined> {
    return this.#sendOnce(id, message, 'form');
  }

  /**
   * Approves or declines one of the calls that `version` waits on. The decisions go out together, once the last is
   * made. Resolves to false if they are not known to have arrived, and the calls are then open again.
   */
  async decide(version: PageVersion, id: string, isApproved: boolean): Promise<boolean> {
    const { store, state } = this;
    const made = decisionsOn(state, version);
    if (Object.hasOwn(made, id)) return true;
    const byCall = { ...made, [id]: isApproved };
    store.dispatch({ type: 'decisions_changed', decisions: { answer: version.id, byCall } });
    if (!requestsIn(version).every((request) => Object.hasOwn(byCall, request.id))) return true;
    const failure = await this.#sendOnce(decisionTurnId(version), '', 'action');
    store.dispatch({ type: 'decisions_changed', decisions: undefined });
    return !failure;
  }

  /** The turn with this id, if a back end has taken it. */
  sentTurn(id: string): PageTurn | undefined {
    const turn = this.#findTurn(id);
    return turn?.unsent ? undefined : turn;
  }

  /** Asks again for the answer of `given`, by default the last turn, or for one to `edited` in place of its message. */
  retry(given?: PageTurn, edited?: string): Promise<PageTurn | undefined> {
    return this.#enqueue((thread) => {
      const { turns } = thread.conversation;
      const turn = given ? turns.find(({ id }) => id === given.id) : turns.at(-1);
      // Later turns rest on this one as it is.
      if (!turn || (turn !== turns.at(-1) && !turn.unsent)) return void (edited && this.returnText(edited));
      thread.retry(turn, edited);
      return turn;
    });
  }

  /** Puts text that cannot be sent where it was typed into the composer. */
  returnText(text: string): void {
    this.store.dispatch({ type: 'message_returned', text, files: [] });
  }

  /** Stops the answer that is arriving, or the message that waits for its files. */
  stop(): Promise<void> {
    this.store.dispatch({ type: 'uploads_awaited', awaiting: false });
    return this.thread.stop();
  }

  /** Shows another conversation, by default a new one. The one before stays in the history, and the draft stays. */
  open(conversation = newConversation()): void {
    this.save();
    this.store.dispatch({ type: 'conversation_opened', conversation });
  }

  /** Opens the conversation that the back end calls `id`, or a new one, in place of the one that the tab was in. */
  async openById(id: string | undefined): Promise<void> {
    const { state } = this;
    await this.#restored;
    if (id === state.conversation.id) return;
    const cached = state.obstacle ? [] : this.#services.cache.conversations(state.owner ?? anyone);
    this.open(
      id ? (cached.find((one) => one.id === id) ?? { key: id, id, durable: true, turns: [] }) : undefined,
    );
    // Whoever is signed out is told so.
    if (id && state.owner === undefined) void this.identity.check();
  }

  /** Shows the answer of `turn` in the wide panel, or closes that. */
  enlarge(turn: PageTurn | undefined): void {
    this.store.dispatch({ type: 'answer_enlarged', turn });
  }

  /** For a sign-out: nothing stays in this browser, in any of its tabs. */
  reset(): void {
    this.#services.cache.reset();
    this.page.visitor?.forget();
    this.#signOut();
    this.page.broadcast('reset');
  }

  /** For what another tab has broadcast. */
  hear(message: TabMessage): void {
    if (message === 'reset') this.#signOut();
    else if (!this.page.isHidden()) this.refresh();
  }

  /** Catches up with what may have happened meanwhile, in another tab or on another device. */
  refresh(): void {
    if (this.#services.cache.wasResetElsewhere()) return this.#signOut();
    this.endpoint.retryNow();
    this.identity.refresh();
    this.savedAnswers.retry();
    void this.history.reload();
    void this.thread.sync.run();
  }

  credentialsChanged(): void {
    this.identity.credentialsChanged();
    this.savedAnswers.retry();
    void this.history.reload();
  }

  save(): void {
    this.#persistence.saveAll();
  }

  /** For when the chat leaves the page. */
  suspend(): void {
    if (!this.state.suspended) this.store.dispatch({ type: 'suspended' });
  }

  resume(): void {
    if (!this.state.suspended) return;
    this.store.dispatch({ type: 'resumed' });
    this.refresh();
  }

  #signOut(): void {
    this.savedAnswers.close();
    this.identity.forget();
    this.#services.cache.eraseTab();
    this.store.dispatch({ type: 'not_identified', obstacle: undefined });
  }

  #newThread(): Thread {
    return new Thread(this.#services, (start) => this.identity.confirmSameUser(start));
  }

  /** Starts the requests that the new state calls for. */
  #onEvent(event: ChatEvent): void {
    const { state } = this;
    switch (event.type) {
      case 'answer_grew':
        return event.event.type === 'revise' ? this.#followRevision(event.turn) : undefined;
      case 'draft_changed':
        return;
      case 'suspended':
      case 'resumed':
      case 'conversation_opened':
        this.thread.close();
        if (state.suspended) return;
        this.thread = this.#newThread();
        void this.thread.sync.run().then(() => this.#startFollowUps());
        break;
      case 'conversation_deleted':
        if (event.conversation.key === state.conversation.key)
          this.store.dispatch({ type: 'conversation_opened', conversation: newConversation() });
        return;
      case 'turns_read':
      case 'input_changed':
        this.#startFollowUps();
    }
    if (this.thread.conversation === state.conversation) this.thread.fetchMissing();
    const sentFiles = shownTurns(state).flatMap((turn) => shownVersion(turn).attachments ?? []);
    for (const file of [...sentFiles, ...state.files]) this.files.loadThumbnail(file);
  }

  /**
   * For a turn that any tab may start. Resolves when the page has it as the server does, or else to the code of the
   * failure. What was pressed shows that and can be pressed again, so the turn is then taken away.
   */
  async #sendOnce(id: string, message: string, origin: TurnOrigin): Promise<string | undefined> {
    const turn = await this.#enqueue(
      (thread) => (this.sentTurn(id) ? undefined : thread.send(message, [], id, origin)),
      (turn) => !turn.unsent,
    );
    if (!turn?.unsent) return void (turn && (await this.thread.sync.run()));
    this.thread.removeUnsent(turn);
    return failureOf(currentVersion(turn)) ?? 'disconnected';
  }

  /** An answer revises the latest one that has blocks. If that is enlarged, the revision takes its place. */
  #followRevision(turn: PageTurn): void {
    const { enlarged, conversation } = this.state;
    const earlier = conversation.turns.slice(0, conversation.turns.indexOf(turn));
    if (enlarged && enlarged === earlier.findLast((one) => hasBlocks(shownVersion(one)))) this.enlarge(turn);
  }

  /** Starts each turn that an action has asked for and that the conversation lacks. */
  #startFollowUps(): void {
    for (const id of dueFollowUps(this.state.conversation.turns))
      void this.#enqueue((thread) => (this.#findTurn(id) ? undefined : thread.send('', [], id, 'action')));
  }

  #findTurn(id: string): PageTurn | undefined {
    const { conversation } = this.state;
    const own = conversation.turns.find((turn) => turn.id === id);
    return own ?? this.#services.transportFor(conversation).findTurn(conversation, id);
  }

  /**
   * Runs `ask` when no answer is arriving, unless the reader leaves the conversation first. Resolves to its turn when
   * that has been answered, or as soon as `isEnough`.
   */
  async #enqueue(
    ask: (thread: Thread) => PageTurn | undefined,
    isEnough?: (turn: PageTurn) => boolean,
  ): Promise<PageTurn | undefined> {
    const { store, state } = this;
    // While the cache is hidden, it is not known yet which conversation the message is for.
    const intended = state.obstacle && state.owner === undefined ? undefined : this.thread;
    const asked = this.#queue.then(async () => {
      if (state.obstacle) await this.identity.check();
      const thread = intended ?? this.thread;
      while (thread.isOpen && activeVersion(state))
        await store.until(() => !thread.isOpen || !activeVersion(state));
      const turn = thread.isOpen ? ask(thread) : undefined;
      return turn && { turn, version: turn.versions.at(-1)! };
    });
    this.#queue = asked.catch(() => {});
    const { turn, version } = (await asked) ?? {};
    if (turn) await store.until(() => (state.arrivals.get(version!)?.stalled ?? true) || !!isEnough?.(turn));
    return turn;
  }
}

import { currentVersion } from '../../src/answer/turn.js';
import { isPassing, type Backend, type Reply } from './backend.js';
import { transcriptOf, type Conversation, type PageTurn, type PageVersion } from './conversation.js';
import { pause } from './receive.js';

/** Well under the server's default limit on a request. */
const maxTranscriptBytes = 90_000;
/** How long a message waits for what the server was told before it, in milliseconds. */
const longestWait = 3000;

/** What `read_conversation` answers. */
export interface Reading {
  conversation?: string;
  revision?: number;
  turns?: PageTurn[];
  missing?: true;
  deleted?: true;
}

export interface ReplicaOwner {
  /** Takes note of who the server says is signed in. Returns false if the conversation is someone else's. */
  heard(reply: Reply<object>): boolean;
  /** Resolves when a reading can be told apart from what this page has just sent. */
  ready(): Promise<unknown>;
  takeIn(reading: Reading): void;
  inputSaved(turn: PageTurn, version: PageVersion): void;
  onConnection(connected: boolean): void;
}

/** Keeps the page's copy of a conversation in step with the server's. While that is out of reach, it keeps trying. */
export class Replica {
  #closed = false;
  /** Rises with each change that this page makes, so that a reading from before it is not taken in. */
  #changes = 0;
  #syncing: Promise<void> | undefined;
  #stale = false;
  /** Settles when all that the server has been told has reached it, or has been given up. */
  #told: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly conversation: Conversation,
    private readonly backend: Backend,
    private readonly owner: ReplicaOwner,
  ) {}

  close(): void {
    this.#closed = true;
  }

  changed(): void {
    this.#changes++;
    this.conversation.revision = undefined;
  }

  sync(): Promise<void> {
    this.#stale = true;
    return (this.#syncing ??= this.#keepReading().finally(() => (this.#syncing = undefined)));
  }

  /** For something that should reach the server before the next reading or message does. */
  tell(op: string, fields: object): void {
    this.changed();
    this.#told = this.#told.then(async () => {
      for (let attempt = 0; isPassing((await this.backend.ask(op, fields)).status); attempt++) {
        if (this.#closed || !this.conversation.durable) return;
        await pause(attempt);
      }
    });
  }

  async saveInput(turn: PageTurn, version: PageVersion): Promise<void> {
    const { unsaved } = version;
    if (!unsaved || turn.index === undefined) return;
    const fields = { conversation: this.conversation.id, turn: turn.index, answer: version.id, ...unsaved };
    const { body } = await this.backend.ask<Reading>('save_input', fields, { keepalive: document.hidden });
    if (!body || body.missing || version.unsaved !== unsaved || this.#closed) return;
    version.unsaved = undefined;
    this.owner.inputSaved(turn, version);
  }

  /** The server's turns just before the one at `index`. */
  async readBefore(index: number): Promise<PageTurn[] | undefined> {
    const reply = await this.backend.ask<Reading>('read_conversation', {
      conversation: this.conversation.id,
      before: index,
    });
    return !this.#closed && this.owner.heard(reply) ? reply.body?.turns : undefined;
  }

  /** Sends a chat request. If the server lacks turns that the page shows, or the end of the last, it is sent again with those. */
  async post(fields: object, signal: AbortSignal): Promise<Response> {
    const { conversation, backend } = this;
    await Promise.race([this.#told, new Promise((resolve) => setTimeout(resolve, longestWait))]);
    const sent = conversation.turns.filter(({ unsent }) => !unsent);
    const last = sent.at(-1);
    const place = {
      conversation: conversation.id,
      after: last?.id,
      after_length: last && currentVersion(last).length,
    };
    const send = (transcript?: object[]): Promise<Response> =>
      backend.post({ ...fields, ...place, transcript }, { signal });
    let response = await send();
    if (response.status !== 409) return response;

    const { body } = await backend.ask<Reading>('read_conversation', { conversation: conversation.id });
    if (!body) return response;
    const kept = new Set(body.turns?.map(({ id }) => id));
    const lacking = sent.slice(sent.findLastIndex(({ id }) => kept.has(id)) + 1);
    for (const turn of lacking) turn.index = undefined;
    // The server's limit on a request may be lower than its default.
    for (let bytes = maxTranscriptBytes; bytes > 1000; bytes /= 3)
      if (
        (response = await send(transcriptOf(lacking.length ? lacking : sent.slice(-1), bytes))).status !== 413
      )
        break;
    return response;
  }

  async #keepReading(): Promise<void> {
    for (let attempt = 0; this.#stale && !this.#closed;) {
      this.#stale = false;
      await Promise.all([this.#told, this.owner.ready()]);
      if (this.#closed || (await this.#read())) attempt = 0;
      else if (this.conversation.durable) {
        this.#stale = true;
        await pause(attempt++);
      }
    }
  }

  /** Resolves to false if the server could not say. */
  async #read(): Promise<boolean> {
    const { conversation, backend, owner } = this;
    const { id, turns, durable } = conversation;
    // A first message whose response was lost may have started a conversation.
    const request_id = id ? undefined : turns.findLast(({ unsent }) => unsent)?.current;
    if (id ? !durable : !request_id || durable === false) return true;
    const changes = this.#changes;
    await Promise.all(turns.flatMap((turn) => turn.versions.map((version) => this.saveInput(turn, version))));
    const reply = await backend.ask<Reading>('read_conversation', {
      conversation: id,
      request_id,
      revision: conversation.revision,
    });
    if (this.#closed || !owner.heard(reply)) return true;
    const { body, status } = reply;
    owner.onConnection(!!body || !durable || !isPassing(status) || status === 401);
    if (changes !== this.#changes) this.#stale = true;
    else if (body?.turns || (id && (body?.missing || body?.deleted))) owner.takeIn(body);
    return !!body || !isPassing(status);
  }
}

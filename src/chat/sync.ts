import { Backoff } from '../timing/backoff.js';
import { isTransient, newBackoff } from './endpoint.js';
import type { Services } from './services.js';
import type { Conversation, PageTurn, PageVersion } from './state/conversation.js';

/** For how long a request whose response was lost may still reach the server, in milliseconds. */
const longestDelivery = 600_000;

/** Keeps the page's copy of a conversation in step with the server's, until `signal` aborts. */
export class Sync {
  #running: Promise<void> | undefined;
  #stale = false;

  constructor(
    private readonly services: Services,
    private readonly conversation: Conversation,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves when the page has what the server has. While that is out of reach, it keeps trying. */
  run(): Promise<void> {
    this.#stale = true;
    return (this.#running ??= this.#readUntilFresh());
  }

  /** Looks again from time to time while `isInDoubt`, as a gateway can give up on a request that then arrives. */
  async watch(isInDoubt: () => boolean): Promise<void> {
    const backoff = new Backoff({ first: 1000, longest: 10_000 });
    for (const end = Date.now() + longestDelivery; Date.now() < end;) {
      await backoff.wait(this.signal);
      if (this.signal.aborted || !isInDoubt()) return;
      await this.run();
    }
  }

  async saveInput(turn: PageTurn, version: PageVersion): Promise<void> {
    const { conversation, services } = this;
    const { unsaved } = version;
    if (!unsaved || turn.index === undefined) return;
    const saved = await services
      .transportFor(conversation)
      .saveInput({ conversation, turn, version }, unsaved);
    if (saved && version.unsaved === unsaved && !this.signal.aborted)
      services.store.dispatch({ type: 'input_saved', turn, version });
  }

  setConnected(connected: boolean): void {
    const { store } = this.services;
    if (!this.signal.aborted && !!store.state.disconnected === connected)
      store.dispatch({ type: 'connection_changed', connected });
  }

  async #readUntilFresh(): Promise<void> {
    const { store, endpoint } = this.services;
    const backoff = newBackoff();
    do {
      // Until its answer starts, a message that is on its way cannot be matched to the server's turn.
      await store.until(() => [...store.state.arrivals.values()].every(({ started }) => started));
      this.#stale = false;
      if (this.signal.aborted || (await this.#read())) backoff.reset();
      else if (this.conversation.durable) {
        this.#stale = true;
        await endpoint.pause(backoff, this.signal);
      }
    } while (this.#stale && !this.signal.aborted);
    this.#running = undefined;
  }

  /** Resolves to false if the server could not say. */
  async #read(): Promise<boolean> {
    const { conversation } = this;
    const { store, page, transportFor } = this.services;
    const { changeCount } = store.state;
    const { id, turns, durable } = conversation;
    await Promise.all(turns.flatMap((turn) => turn.versions.map((version) => this.saveInput(turn, version))));
    const { body, status } = await transportFor(conversation).read(conversation);
    if (this.signal.aborted) return true;
    const answered = !isTransient(status);
    if (durable) this.setConnected(answered || status === 401);
    const isOutdated = changeCount !== store.state.changeCount;
    // One that has only expired lives on in the cache, but an address can name one that nobody has.
    const isMissing = body?.deleted || (!turns.length && (body ? body.missing : answered));
    if (isOutdated) this.#stale = true;
    else if (id && isMissing) {
      store.dispatch({ type: 'conversation_deleted', conversation });
      store.dispatch({ type: 'conversation_missed' });
    } else if (body?.turns || (id && body?.missing)) {
      page.flushInput();
      store.dispatch({ type: 'turns_read', page: body });
    }
    return answered;
  }
}

import type { EventOf } from '../wire/events.js';
import { ownerIn } from './cache.js';
import { isTransient, newBackoff } from './endpoint.js';
import { conversationMark, markedConversation } from './migrations/conversation-marks.js';
import type { Persistence } from './persistence.js';
import type { Services } from './services.js';
import { newConversation } from './state/conversation.js';
import { anyone, type Owner } from './state/state.js';

/** Finds out who is signed in, and lets each reader see only what is theirs. */
export class Identity {
  #hasAsked = false;
  #checking: Promise<void> | undefined;
  #isRetrying = false;

  constructor(
    private readonly services: Services,
    private readonly persistence: Persistence,
  ) {}

  /** Shows what is cached, once its owner is known to be the reader. */
  async restore(): Promise<void> {
    const { store, cache } = this.services;
    const owners = cache.owners();
    if (!owners.length) return;
    store.dispatch({ type: 'not_identified', obstacle: 'checking' });
    // The page may have yet to subscribe, and to set its headers.
    await Promise.resolve();
    await (owners.every((owner) => owner === anyone) ? this.#admit([anyone]) : this.check());
  }

  /** Asks who the reader is and what the handler offers them, unless it has been asked. */
  introduce(): void {
    if (!this.#hasAsked) void this.check();
  }

  /** Asks again, if anything may have changed. */
  refresh(): void {
    const { owner, obstacle, features } = this.services.store.state;
    if (owner || obstacle || (this.#hasAsked && !features)) void this.check();
  }

  /** A page often gets its token a moment after it loads, and changes it for another user. */
  credentialsChanged(): void {
    const { owner, obstacle } = this.services.store.state;
    if (owner || obstacle || this.#hasAsked)
      this.#track(Promise.resolve(this.#checking).then(() => this.#ask(true)));
  }

  check(): Promise<void> {
    return this.#checking ?? this.#track(this.#ask(false));
  }

  /** For a reply that names `user`. */
  confirm(user: Owner): void {
    if (user !== this.services.store.state.owner) this.#admit([user]);
  }

  /** For the start of an answer. Returns false if it shows that the reader is someone else now. */
  confirmSameUser(start: EventOf<'start'> | undefined): boolean {
    const { store, cache } = this.services;
    const { owner: before, obstacle, features } = store.state;
    const owner = start?.conversation ? ownerIn(start) : (before ?? anyone);
    const isSame = before === undefined || before === owner;
    if (!isSame) store.dispatch({ type: 'reader_left' });
    if (before !== owner) cache.keepOnly([owner]);
    if (before !== owner || obstacle) store.dispatch({ type: 'identified', owner });
    // The handler was out of reach when it was asked what it offers.
    if (start?.turn !== undefined && !features) void this.check();
    return isSame;
  }

  /** Takes all that the reader had off the page. */
  forget(): void {
    const { store } = this.services;
    this.#hasAsked = false;
    store.dispatch({ type: 'reader_left' });
    store.dispatch({ type: 'conversation_opened', conversation: newConversation() });
  }

  #track(asking: Promise<void>): Promise<void> {
    const checking = asking.finally(() => {
      if (this.#checking === checking) this.#checking = undefined;
    });
    return (this.#checking = checking);
  }

  /** With `hasNewCredentials`, the conversation is hidden if they turn out to be nobody's. */
  async #ask(hasNewCredentials: boolean): Promise<void> {
    const { store, cache, endpoint } = this.services;
    const { state } = store;
    const { owner } = state;
    const cachedOwner = owner ?? cache.owners().find(Boolean);
    const conversation = markedConversation(cachedOwner);
    this.#hasAsked = true;
    const { status, body } = await endpoint.ask('owner', { conversation });
    if (body || !isTransient(status)) store.dispatch({ type: 'features_learned', features: body ?? {} });
    if (state.suspended || owner !== state.owner) return;
    if (body?.owner) return this.#admit([body.user ?? [], conversationMark(conversation, body.owner)].flat());
    const isSignedOut = status === 401 || status === 403 || (body && (body.identifies ?? cachedOwner));
    if (!isSignedOut && (body || !(isTransient(status) || cachedOwner))) return this.#admit([anyone]);

    if (owner && hasNewCredentials) {
      this.persistence.saveAll();
      this.forget();
      this.#hasAsked = true;
    }
    const hidden = state.owner === undefined ? cachedOwner : undefined;
    const obstacle =
      isSignedOut && (cachedOwner || state.conversation.id)
        ? 'signed-out'
        : hidden
          ? 'unreachable'
          : undefined;
    store.dispatch({ type: 'not_identified', obstacle, cachedOwner: hidden });
    if (hidden && !this.#isRetrying) void this.#keepAsking();
  }

  async #keepAsking(): Promise<void> {
    const { store, page, endpoint } = this.services;
    const backoff = newBackoff();
    this.#isRetrying = true;
    while (store.state.unconfirmedOwner && !store.state.suspended) {
      await endpoint.pause(backoff);
      if (!page.isHidden()) await this.check();
    }
    this.#isRetrying = false;
  }

  /** The cache may know the reader by any of `names`. Shows what they left there, and erases what others did. */
  #admit(names: Owner[]): void {
    const { store, cache } = this.services;
    const { owner: known, unconfirmedOwner, obstacle } = store.state;
    const owner = names[0]!;
    // What was typed while the server could not say who is there may be the last known reader's.
    const before = known ?? unconfirmedOwner;
    if (before !== undefined && !names.includes(before)) this.forget();
    if (known !== owner) cache.keepOnly(owner === anyone ? [anyone, undefined] : names);
    store.dispatch({ type: 'identified', owner });
    // A tab that opened empty stays so, whatever another has stored since.
    if (known !== owner) this.persistence.adopt(owner, !!obstacle || before !== undefined);
  }
}

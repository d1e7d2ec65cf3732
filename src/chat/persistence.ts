import type { Services } from './services.js';
import { recordInput, type PageTurn, type PageVersion } from './state/conversation.js';
import type { ChatEvent } from './state/events.js';
import { activeVersion, pageSize, type Owner } from './state/state.js';

/** Writes a chat's state to the cache as it changes, and brings it back from there. */
export class Persistence {
  #savedPlace = '';

  constructor(private readonly services: Services) {
    services.store.subscribe((event) => this.#onEvent(event));
  }

  /** Also saves what changes too often to be written each time: the draft, and an answer that is arriving. */
  saveAll(): void {
    const { page, store } = this.services;
    page.flushInput();
    for (const { turn, requestId } of store.state.arrivals.values()) if (requestId) this.#saveTurn(turn);
    this.#savePlace();
  }

  /** The turns that were written while nobody could be asked are `owner`'s. With `restore`, they join what was left. */
  adopt(owner: Owner, restore: boolean): void {
    const { store, cache } = this.services;
    const { conversation, draft, files } = store.state;
    const written = conversation.turns;
    const isUnused = !activeVersion(store.state) && written.every(({ unsent }) => unsent);
    const place = restore && isUnused ? cache.place(owner) : undefined;
    if (place) {
      const { key, attachments = [] } = place;
      const left = cache.conversations(owner).find((one) => one.key === key);
      this.#savedPlace = JSON.stringify([owner, key, place.draft, attachments]);
      store.dispatch({
        type: 'message_returned',
        text: draft ? '' : place.draft,
        files: files.length ? [] : attachments,
      });
      // A conversation that the page has asked for by its id stays.
      if (left && key !== conversation.key && !conversation.id) {
        cache.remove(conversation);
        left.turns.push(...written);
        store.dispatch({ type: 'conversation_opened', conversation: left });
      }
    }
    for (const turn of written) this.#saveTurn(turn);
  }

  #onEvent(event: ChatEvent): void {
    const { cache, store } = this.services;
    const { conversation, owner } = store.state;
    switch (event.type) {
      case 'answer_requested':
      case 'answer_started':
      case 'answer_ended':
      case 'version_selected':
      case 'version_rated':
        this.#saveTurn(event.turn);
        return this.#savePlace();
      case 'input_changed':
        return this.#changeVersion(event, (turn, version) =>
          recordInput(conversation, turn, version, event.input),
        );
      case 'input_saved':
        return this.#changeVersion(event, (_, version) => delete version.unsaved);
      case 'unsent_removed':
        return event.turn.unsent ? cache.remove(conversation, event.turn) : this.#saveTurn(event.turn);
      case 'turns_read':
        for (const turn of conversation.turns.slice(-pageSize)) this.#saveTurn(turn);
        return this.#savePlace();
      case 'conversation_opened':
        return this.#savePlace();
      case 'conversation_renamed':
        for (const turn of event.conversation.turns.slice(-1))
          cache.saveTurn(owner, event.conversation, cache.turn(owner, event.conversation, turn.id) ?? turn);
        return;
      case 'conversation_deleted':
        return cache.remove(event.conversation);
      case 'reader_left':
        this.#savedPlace = '';
    }
  }

  /** Changes the turn as it is stored, since another tab may have written it after this one read it. */
  #changeVersion(
    own: { turn: PageTurn; version: PageVersion },
    change: (turn: PageTurn, version: PageVersion) => unknown,
  ): void {
    const { cache, store } = this.services;
    const stored = cache.turn(store.state.owner, store.state.conversation, own.turn.id);
    const version = stored?.versions.find(({ id }) => id === own.version.id);
    if (version) change(stored!, version);
    this.#saveTurn(own.turn, version && stored);
  }

  #saveTurn(turn: PageTurn, content = turn): void {
    const { store, cache } = this.services;
    const { owner, conversation, cacheIncomplete } = store.state;
    // Until a form's or an action's turn is taken, the state of that press is what brings it back after a reload.
    if (!conversation.turns.includes(turn) || (turn.unsent && turn.origin)) return;
    if (!cache.saveTurn(owner, conversation, content) && !conversation.durable && !cacheIncomplete)
      store.dispatch({ type: 'cache_overflowed' });
  }

  /** A tab writes its place only when that has changed, and never over one whose owner is not confirmed. */
  #savePlace(): void {
    const { owner, obstacle, draft, files, conversation, suspended } = this.services.store.state;
    const { key, turns } = conversation;
    const attachments = files.filter(({ id }) => id);
    const place = JSON.stringify([owner, key, draft, attachments]);
    const isBlank = !this.#savedPlace && !draft && !attachments.length && !turns.length;
    if (place === this.#savedPlace || isBlank || (obstacle && owner === undefined) || suspended) return;
    this.#savedPlace = place;
    this.services.cache.savePlace(owner, { key, draft, attachments });
  }
}

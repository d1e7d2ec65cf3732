import { currentVersion } from '../wire/turn.js';
import { isTransient, type Reply } from './endpoint.js';
import type { Services } from './services.js';
import type { Conversation } from './state/conversation.js';
import { anyone, type HistoryEntry, type Owner, type Problem } from './state/state.js';

function entryOf(conversation: Conversation): HistoryEntry {
  const { title, turns } = conversation;
  const { message, attachments } = currentVersion(turns[0]!);
  const firstWords = message.slice(0, 200) || (attachments?.[0]?.name ?? '');
  return { conversation, title: title ?? firstWords, updated: turns.at(-1)!.at };
}

export const problemOf = ({ status }: Reply): Problem | undefined =>
  status === 401 ? 'signed-out' : isTransient(status) ? 'unreachable' : undefined;

/** The reader's conversations: the server's, and those that only this browser has. */
export class History {
  /** The keys of conversations that the server lacks and has not deleted, which need no second look. */
  readonly #expired = new Set<string>();
  #listedFor: Owner | undefined;
  /** Rises with each request for the list and each change to it, so that a late reply is dropped. */
  #run = 0;

  constructor(private readonly services: Services) {
    services.store.subscribe((event) => {
      const isChange = event.type === 'reader_left' || event.type === 'conversation_deleted';
      if (isChange && services.store.state.history?.entries) this.#run++;
      // Just after a sign-out the server may still name the same user, whose list must not come back.
      const isNewReader = event.type === 'identified' && event.owner !== this.#listedFor;
      const isNewAnswer = event.type === 'answer_started' || (event.type === 'answer_ended' && event.isNew);
      if (isNewReader || isNewAnswer) void this.reload();
    });
  }

  /** Lists the conversations, and keeps the list up to date until `close`. */
  open(): Promise<void> {
    const { store } = this.services;
    if (!store.state.history) store.dispatch({ type: 'history_changed', history: {} });
    return this.reload();
  }

  async reload(): Promise<void> {
    const { store, cache, transportFor } = this.services;
    const { state } = store;
    if (!state.history) return;
    const run = ++this.#run;
    const reply = await transportFor(state.conversation).list();
    const listed = Array.isArray(reply.body?.conversations) ? reply.body.conversations : [];
    const shown = state.conversation;
    const stored = state.obstacle ? [] : cache.conversations(state.owner ?? anyone);
    const cached = [shown, ...stored.filter(({ key }) => key !== shown.key)].filter(
      ({ turns }) => turns.length,
    );
    const kept = listed.map(({ id, title, updated }) => {
      const { key = id, turns = [] } = cached.find((one) => one.id === id) ?? {};
      return { title, updated, conversation: id === shown.id ? shown : { key, id, turns, durable: true } };
    });
    const unlisted = cached.filter(({ id }) => !listed.some((one) => one.id === id));
    const deleted = await Promise.all(
      unlisted.map((one) => !!reply.body && !this.#expired.has(one.key) && this.#isDeleted(one)),
    );
    if (run !== this.#run || !state.history) return;
    // One that the server does not list has expired there, or was deleted on another device.
    for (const conversation of unlisted.filter((_, at) => deleted[at]))
      store.dispatch({ type: 'conversation_deleted', conversation });
    const entries = [...kept, ...unlisted.filter((_, at) => !deleted[at]).map(entryOf)];
    entries.sort((a, b) => b.updated - a.updated);
    this.#listedFor = state.owner;
    store.dispatch({
      type: 'history_changed',
      history: { entries, saved: reply.body?.saved, problem: problemOf(reply) },
    });
  }

  close(): void {
    this.services.store.dispatch({ type: 'history_changed', history: undefined });
  }

  async rename(conversation: Conversation, title: string): Promise<void> {
    const { store, transportFor } = this.services;
    const reply = conversation.durable
      ? await transportFor(conversation).rename(conversation, title)
      : undefined;
    // One that has only expired on the server lives on in the cache.
    const isGone =
      reply?.body?.missing && (!conversation.turns.length || (await this.#isDeleted(conversation)));
    if (!this.report(reply, isGone ? 'deleted' : undefined)) return;
    if (isGone) store.dispatch({ type: 'conversation_deleted', conversation });
    else store.dispatch({ type: 'conversation_renamed', conversation, title });
  }

  async delete(conversation: Conversation): Promise<void> {
    const { store, transportFor } = this.services;
    const reply = conversation.id ? await transportFor(conversation).delete(conversation) : undefined;
    if (this.report(reply)) store.dispatch({ type: 'conversation_deleted', conversation });
  }

  /** Tells the reader what came of a change, and returns whether the back end took it. */
  report(reply: Reply | undefined, problem?: Problem): boolean {
    const { store, page } = this.services;
    const { history } = store.state;
    const failed = !!reply && !reply.body;
    if (failed) problem = problemOf(reply) ?? 'unreachable';
    else page.broadcast('changed');
    if (history) store.dispatch({ type: 'history_changed', history: { ...history, problem } });
    return !failed;
  }

  async #isDeleted(conversation: Conversation): Promise<boolean> {
    const { transportFor } = this.services;
    const { body } = conversation.durable ? await transportFor(conversation).read(conversation, 0) : {};
    if (body?.missing) this.#expired.add(conversation.key);
    return !!body?.deleted;
  }
}

import type { BodyOf } from '../wire/operations.js';
import { problemOf, type History } from './history.js';
import type { Services } from './services.js';
import type { PageTurn, PageVersion } from './state/conversation.js';
import type { SavedAnswerState } from './state/state.js';
import type { Thread } from './thread.js';

/** Answers that the reader has saved under a name, and those that others have shared by a link. */
export class SavedAnswers {
  /** `restored` resolves when it is known whose the cache is. */
  constructor(
    private readonly services: Services,
    private readonly history: History,
    private readonly restored: Promise<void>,
  ) {
    services.store.subscribe(({ type }) => type === 'identified' && this.retry());
  }

  /** Saves it with the reader's inputs as they are now. With `full`, the reader has no room for another. */
  async save(
    thread: Thread,
    turn: PageTurn,
    version: PageVersion,
    title: string,
  ): Promise<'saved' | 'full' | 'fileTooLarge' | 'failed'> {
    const { page, endpoint } = this.services;
    page.flushInput();
    await thread.sync.saveInput(turn, version);
    const answer = { conversation: thread.conversation.id!, turn: turn.index!, answer: version.id };
    const { status, body } = await endpoint.ask('save_answer', { ...answer, title });
    await this.#changed();
    if (body && 'id' in body) return 'saved';
    return status === 413 ? 'full' : status === 422 ? 'fileTooLarge' : 'failed';
  }

  /** `id` is the owner's, or that of a link. */
  async open(id: string): Promise<void> {
    const { store, endpoint } = this.services;
    const loading = { id };
    this.#show(loading);
    await this.restored;
    const { status, body } = await endpoint.ask('read_saved_answer', { id });
    if (store.state.savedAnswer !== loading) return;
    if (!body || body.missing) this.#show({ id, problem: problemOf({ status }) ?? 'deleted' });
    else this.#show({ id, info: body, snapshot: body.snapshot });
  }

  /** Asks again for one that could not be read, as the reader may have signed in since. */
  retry(): void {
    const { id, problem } = this.services.store.state.savedAnswer ?? {};
    if (problem) void this.open(id!);
  }

  close(): void {
    if (this.services.store.state.savedAnswer) this.#show(undefined);
  }

  /** Renames it, shares it or withdraws its link. Resolves to whether the server has done so. */
  async change(fields: BodyOf<'change_saved_answer'>): Promise<boolean> {
    const { store, endpoint } = this.services;
    const reply = await endpoint.ask('change_saved_answer', fields);
    const { body } = reply;
    const shown = store.state.savedAnswer;
    if (body && shown?.id === fields.id)
      this.#show(body.missing ? { id: shown.id, problem: 'deleted' } : { ...shown, info: body });
    if (body) await this.#changed();
    else this.history.report(reply);
    return !!body && !body.missing;
  }

  async delete(id: string): Promise<void> {
    const { store, endpoint } = this.services;
    const reply = await endpoint.ask('delete_saved_answer', { id });
    if (!reply.body) return void this.history.report(reply);
    if (store.state.savedAnswer?.id === id) this.close();
    await this.#changed();
  }

  #changed(): Promise<void> {
    this.services.page.broadcast('changed');
    return this.history.reload();
  }

  #show(savedAnswer: SavedAnswerState | undefined): void {
    const { store } = this.services;
    if (store.state.enlarged) store.dispatch({ type: 'answer_enlarged', turn: undefined });
    store.dispatch({ type: 'saved_answer_changed', savedAnswer });
  }
}

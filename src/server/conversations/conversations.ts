import { readState } from '../../actions/state.js';
import { mergeInput, outcomeOf, settleVersion, type ReaderInput } from '../../answer/turn.js';
import { EventLog } from '../../wire/event-log.js';
import { failureEvent } from '../../wire/failures.js';
import { recoveredMessages } from '../agent/prompt.js';
import type { Identity } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';
import type { Settings } from '../http/settings.js';
import { readLogPart, type RunningAnswer } from '../runs/running-answer.js';
import { Archive, titleFrom } from './archive.js';
import { keyOf, type Head, type StoredEvent, type StoredTurn, type StoredVersion } from './records.js';

export const maxNotes = 20;
const maxNoteLength = 2000;
/** Characters of what a reader did that are kept for one answer, and of the receipts of one turn. */
const maxInputLength = 100_000;
const stopTtl = 60_000;

export const isOwn = (head: Head | undefined, user: Identity | undefined): head is Head =>
  !!head && !head.erased && head.user === (user?.id ?? null);

export interface SavedInput extends ReaderInput {
  actions?: Record<string, unknown> | undefined;
}

/** The one true copy of each conversation, and what its owner can do to it. */
export class Conversations {
  readonly archive: Archive;
  /** The answers that this process is making or has yet to save, by id. */
  readonly running = new Map<string, RunningAnswer>();

  constructor(private readonly settings: Settings) {
    this.archive = new Archive(settings);
  }

  /** The head, with any answer whose process has died brought to an end. It may be another user's, or erased. */
  async find(id: string): Promise<Head | undefined> {
    const head = await this.archive.head(id);
    if (!head || !(await this.#abandoned(head)).length) return head;
    return this.archive.edit(id, async (current) => current && (await this.recover(current)));
  }

  /** Call it within `edit`. Each abandoned answer is kept as far as its log goes. */
  async recover(head: Head): Promise<Head> {
    const { store, registry } = this.settings;
    for (const { index, answer } of await this.#abandoned(head)) {
      const log = new EventLog<StoredEvent>();
      let parts = 0;
      for (let part; (part = await readLogPart(store, head.id, answer, parts)); parts++)
        for (const event of part.events) log.push(event);
      await this.settle(head, index, answer, ({ messages, parts: files, events: [start], state }) => {
        if (state !== 'running') return {};
        const events = [
          ...(parts ? log.events : [start!]),
          failureEvent('disconnected'),
          { type: 'end' } as const,
        ];
        const sets = events.flatMap((event) => ('key' in event ? [event.key] : []));
        return {
          events,
          messages: recoveredMessages(messages, events, registry),
          parts: [...files, ...sets],
        };
      });
      while (parts--) await store.delete(keyOf.log(head.id, answer, parts));
    }
    return head;
  }

  /** Call it within `edit`. Ends a running answer with what `result` gives. */
  async settle(
    head: Head,
    index: number,
    answer: string,
    result: (version: StoredVersion) => Partial<StoredVersion>,
  ): Promise<void> {
    const turn = await this.archive.turn(head, index);
    const version = turn?.versions.find(({ id }) => id === answer);
    head.running = head.running.filter((one) => one.answer !== answer);
    if (!turn || !version) return this.archive.save(head);
    Object.assign(version, result(version));
    Object.assign(version, outcomeOf(version.events));
    settleVersion(turn, version);
    await this.archive.save(head, turn);
  }

  /** It may be running on any instance, or be about to start. */
  async stop(answer: string): Promise<void> {
    const local = this.running.get(answer);
    if (local) local.stop();
    else await this.settings.store.set(keyOf.stop(answer), '1', stopTtl);
  }

  /** Runs `task` on the user's own conversation under its lock. Resolves to nothing if there is none. */
  change<Result>(
    id: string,
    user: Identity | undefined,
    task: (head: Head) => Promise<Result>,
  ): Promise<Result | undefined> {
    return this.archive.edit(id, async (head) => (isOwn(head, user) ? task(head) : undefined));
  }

  /** The model is told `note` on the next turn. */
  addNote(head: Head, note: string): void {
    head.notes = [...head.notes, note.slice(0, maxNoteLength)].slice(-maxNotes);
  }

  /** Call it within `change`. Saves the turn at `index` once `edit` has changed it and its version `answer`. */
  async changeVersion(
    head: Head,
    index: number,
    answer: string,
    edit: (turn: StoredTurn, version: StoredVersion) => void,
  ): Promise<boolean> {
    const turn = await this.archive.turn(head, index);
    const version = turn?.versions.find(({ id }) => id === answer);
    if (turn && version) edit(turn, version);
    await this.archive.save(head, ...(turn && version ? [turn] : []));
    return !!version;
  }

  async rename(head: Head, title: string): Promise<void> {
    head.title = titleFrom(title) || head.title;
    await this.archive.save(head);
    if (/^(user|visitor):/.test(head.holder)) await this.archive.holders.put(head);
  }

  /** Erases it if it is the user's, and resolves to whether it was. */
  erase(id: string, user: Identity | undefined): Promise<boolean> {
    return this.archive.edit(id, async (head) => {
      if (!head || head.user !== (user?.id ?? null)) return false;
      for (const { answer } of (await this.recover(head)).running) await this.stop(answer);
      await this.archive.erase(head);
      return true;
    });
  }

  async #abandoned({ running }: Head): Promise<Head['running']> {
    const isAlive = async (answer: string): Promise<unknown> =>
      this.running.has(answer) || this.settings.store.get(keyOf.lease(answer));
    const alive = await Promise.all(running.map(({ answer }) => isAlive(answer)));
    return running.filter((_, at) => !alive[at]);
  }
}

/** Adds what the reader did to a turn. A receipt for an action that has run is never taken back. */
export function applyInput(
  turn: StoredTurn,
  version: StoredVersion,
  { actions = {}, ...input }: SavedInput,
): void {
  mergeInput(version, input);
  const isKept = ([id]: [string, unknown]): boolean => {
    const state = readState(turn.actions[id]);
    return state?.cause === 'done' && !state.repeatable;
  };
  turn.actions = {
    ...turn.actions,
    ...Object.fromEntries(Object.entries(actions).filter((entry) => !isKept(entry))),
  };
  const { views, values, results } = version;
  if (JSON.stringify([views, values, results, turn.actions]).length > maxInputLength)
    throw new Refusal(413, 'too_large');
}

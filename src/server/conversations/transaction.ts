import { clip } from '../../../registry/clip.js';
import { readState } from '../../actions/state.js';
import { currentVersion, mergeInput, outcomeOf, settleVersion, type ReaderInput } from '../../wire/turn.js';
import { withSlack } from '../data/owner-lists.js';
import type { Quota } from '../data/quota.js';
import type { Limits } from '../http/limits.js';
import { Refusal } from '../http/refusal.js';
import { readJson } from '../stores/json.js';
import type { Lock } from '../stores/lock.js';
import type { ConversationList } from './conversation-list.js';
import { format1Key } from './migrations/format-1.js';
import { remember } from './model-history.js';
import {
  findVersion,
  keyOf,
  partTtl,
  ttlUntil,
  type Head,
  type StoredTurn,
  type StoredVersion,
} from './records.js';

export const maxNotes = 20;
const maxNoteLength = 2000;
const maxRecent = 50;
const maxTitleLength = 80;
/** Characters of what a reader did that are kept for one answer, and of the receipts of one turn. */
const maxInputLength = 100_000;

export interface SavedInput extends ReaderInput {
  actions?: Record<string, unknown> | undefined;
}

const titleFrom = (text: string): string => clip(text, maxTitleLength);

const titleOf = ({ message, attachments }: StoredVersion): string =>
  titleFrom(message) || titleFrom(attachments?.[0]?.name ?? '');

/** One conversation, while nobody else can change it. Nothing is stored until a method here saves it. */
export class Transaction {
  #listedTitle: string;

  constructor(
    readonly head: Head,
    readonly lock: Lock,
    private readonly shared: { limits: Limits; list: ConversationList; setQuota: Quota },
  ) {
    this.#listedTitle = head.title;
  }

  turn(index: number): Promise<StoredTurn | undefined> {
    return readJson(this.lock, keyOf.turn(this.head.id, index));
  }

  async recentTurn(id: string): Promise<StoredTurn | undefined> {
    const { recent, turnCount } = this.head;
    const place = recent.lastIndexOf(id);
    return place < 0 ? undefined : this.turn(turnCount - recent.length + place);
  }

  /** Writes `turns` and then the head, which is what makes a new turn count. */
  async save(...turns: StoredTurn[]): Promise<void> {
    for (const turn of turns) this.#retitle(turn);
    if (this.head.title !== this.#listedTitle) await this.#list();
    await this.#write(turns);
  }

  /** As `save`, for a message. Resolves to the owner's conversations that are now past their limit. */
  async saveMessage(...turns: StoredTurn[]): Promise<string[]> {
    for (const turn of turns) this.#retitle(turn);
    // Listed first, so that erasing its owner finds it even if this process dies now.
    const listed = await this.#list();
    await this.#write(turns);
    return listed.slice(this.shared.limits.conversationsPerOwner);
  }

  /** Saves the turn at `index` once `change` has edited its version `answer`. Resolves to whether that exists. */
  async changeVersion(
    index: number,
    answer: string,
    change: (version: StoredVersion, turn: StoredTurn) => void,
  ): Promise<boolean> {
    const turn = await this.turn(index);
    const version = findVersion(turn, answer);
    if (version) change(version, turn!);
    await this.save(...(version ? [turn!] : []));
    return !!version;
  }

  /** Ends a running answer with the events and messages that `result` gives. */
  async finishAnswer(
    index: number,
    answer: string,
    result: (version: StoredVersion) => Partial<StoredVersion>,
  ): Promise<void> {
    this.head.running = this.head.running.filter((one) => one.answer !== answer);
    await this.changeVersion(index, answer, (version, turn) => {
      Object.assign(version, result(version));
      settleVersion(turn, Object.assign(version, outcomeOf(version.events)));
    });
  }

  /** Adds what the reader did to a turn. A receipt for an action that has run is never taken back. */
  saveInput(index: number, answer: string, { actions = {}, ...input }: SavedInput): Promise<boolean> {
    return this.changeVersion(index, answer, (version, turn) => {
      mergeInput(version, input);
      const mayChange = ([id]: [string, unknown]): boolean => {
        const state = readState(turn.actions[id]);
        return state?.cause !== 'done' || !!state.repeatable;
      };
      turn.actions = { ...turn.actions, ...Object.fromEntries(Object.entries(actions).filter(mayChange)) };
      const { views, values, results } = version;
      if (JSON.stringify([views, values, results, turn.actions]).length > maxInputLength)
        throw new Refusal(413, 'too_large');
    });
  }

  /** The model is told `note` on the next turn. */
  addNote(note: string): void {
    this.head.notes = [...this.head.notes, note.slice(0, maxNoteLength)].slice(-maxNotes);
  }

  rename(title: string): Promise<void> {
    this.head.title = titleFrom(title) || this.head.title;
    return this.save();
  }

  /** Starts the conversation's time afresh. A store cannot extend a key, so now and then all are written again. */
  async touch(): Promise<void> {
    const { head, lock } = this;
    const { conversationTtl } = this.shared.limits;
    head.updated = Date.now();
    if (head.keepUntil >= head.updated + conversationTtl) return;
    head.keepUntil = head.updated + withSlack(conversationTtl);
    for await (const key of this.#keys()) {
      const value = await lock.get(key);
      if (value) await lock.set(key, value, partTtl(head));
    }
  }

  /** It leaves the list last, so that erasing again finishes the work if this is cut short. */
  async erase(): Promise<void> {
    const { head, lock } = this;
    const emptied = { title: '', recent: [], running: [], notes: [], prompt: [], fileSets: undefined };
    Object.assign(head, { erased: true, ...emptied });
    await this.#write([]);
    for await (const key of this.#keys()) await lock.delete(key);
    await lock.delete(format1Key(head.id));
    await this.shared.setQuota.erase(head.holder, keyOf.dataSet(head.id, ''));
    await this.shared.list.remove(head.holder, head.id);
  }

  /** The title is the first message, also after an edit, unless the reader has renamed the conversation. */
  #retitle(turn: StoredTurn): void {
    const { head } = this;
    if (!head.title || (turn.index === 0 && turn.versions.some((version) => titleOf(version) === head.title)))
      head.title = titleOf(currentVersion(turn)) || head.title;
  }

  #list(): Promise<string[]> {
    this.#listedTitle = this.head.title;
    return this.shared.list.put(this.head);
  }

  async #write(turns: StoredTurn[]): Promise<void> {
    const { head, lock } = this;
    const { historyLength, conversationTtl } = this.shared.limits;
    for (const turn of turns) {
      if (turn.index >= head.turnCount) {
        head.turnCount = turn.index + 1;
        head.recent = [...head.recent, turn.id].slice(-maxRecent);
      }
      remember(head, turn, historyLength);
      await lock.set(keyOf.turn(head.id, turn.index), JSON.stringify(turn), partTtl(head));
    }
    head.revision++;
    const ttl = ttlUntil(Math.min(head.updated + conversationTtl, head.keepUntil));
    await lock.set(keyOf.head(head.id), JSON.stringify(head), ttl);
  }

  /** Every key but the head, with any turn or log that a crash left. A turn comes after the keys that it names. */
  async *#keys(): AsyncGenerator<string> {
    const { id, turnCount } = this.head;
    for (let index = 0, turn; (turn = await this.turn(index)) || index < turnCount; index++) {
      for (const { id: answer, parts } of turn?.versions ?? []) {
        const logs: string[] = [];
        for (let key; await this.lock.get((key = keyOf.log(id, answer, logs.length)));) logs.unshift(key);
        yield* [...parts, ...logs];
      }
      yield keyOf.turn(id, index);
    }
  }
}

import type { Message } from '../../model/model.js';
import type { Limits } from '../http/limits.js';
import type { Identity } from '../http/operation.js';
import type { Store } from '../stores/store.js';
import type { ChatRequest } from './request.js';

/** One message and all that answered it. It holds its own tool results, so it can be dropped whole. */
export interface Turn {
  answerId: string;
  messageId?: string | undefined;
  /** What happened on the page since the turn before. */
  notes: string[];
  messages: Message[];
  /** The store key of each data set that its tools made. */
  sets: Record<string, string>;
}

interface Conversation {
  owner: string | null;
  turns: Turn[];
  /** Notes that wait for the next turn. */
  notes: string[];
}

export interface OpenTurn {
  conversation: string;
  earlier: Turn[];
  turn: Turn;
}

const maxNotes = 20;
const maxNoteLength = 2000;
const lockTtl = 2000;
const lockRetryDelay = 15;

export const unguessableId = (prefix: string): string =>
  `${prefix}_${crypto.randomUUID().replaceAll('-', '')}`;

const isOwnedBy = ({ owner }: Conversation, user: Identity | undefined): boolean =>
  owner === (user?.id ?? null);

/** Drops the oldest turns, and more than it must, so that the cached start of the prompt seldom changes. */
function trim(turns: Turn[], maxLength: number): void {
  const lengths = turns.map((turn) => JSON.stringify(turn).length);
  let total = lengths.reduce((sum, length) => sum + length, 0);
  if (total <= maxLength) return;
  while (turns.length > 1 && total > maxLength * 0.75) {
    turns.shift();
    total -= lengths.shift()!;
  }
}

/** The history of each chat, held in the store for the user who owns it. */
export class Conversations {
  constructor(
    private readonly store: Store,
    private readonly limits: Limits,
  ) {}

  /** Records a new turn, or a retry in the place of the old one. Another user's id starts a new conversation. */
  async begin({ conversation: id, message, messageId }: ChatRequest, user?: Identity): Promise<OpenTurn> {
    const open = (conversation: string, { turns, notes: waiting }: Conversation): OpenTurn => {
      const retried = messageId ? turns.findIndex((turn) => turn.messageId === messageId) : -1;
      const index = retried < 0 ? turns.length : retried;
      const notes = [...(turns[index]?.notes ?? []), ...waiting.splice(0)].slice(-maxNotes);
      const messages: Message[] = [{ role: 'user', parts: [{ type: 'text', text: message }] }];
      const turn = (turns[index] = { answerId: unguessableId('ans'), messageId, notes, messages, sets: {} });
      return { conversation, earlier: turns.slice(0, index), turn };
    };
    const resumed = id && (await this.#update(id, user, (stored) => open(id, stored)));
    if (resumed) return resumed;

    const fresh: Conversation = { owner: user?.id ?? null, turns: [], notes: [] };
    const opened = open(unguessableId('conv'), fresh);
    await this.#write(opened.conversation, fresh);
    return opened;
  }

  /** Saves what the turn has become, unless a retry has taken its place. */
  async finish({ conversation, turn }: OpenTurn, user?: Identity): Promise<void> {
    await this.#update(conversation, user, ({ turns }) => {
      const index = turns.findIndex(({ answerId }) => answerId === turn.answerId);
      if (index >= 0) turns[index] = turn;
    });
  }

  /** The model is told `note` on the next turn. */
  async addNote(id: string | undefined, user: Identity | undefined, note: string): Promise<void> {
    if (!id) return;
    await this.#update(id, user, (stored) => {
      stored.notes = [...stored.notes, note.slice(0, maxNoteLength)].slice(-maxNotes);
    });
  }

  /** An answer, an action and a retry may all write at once, from different instances. */
  async #update<Result>(
    id: string,
    user: Identity | undefined,
    change: (conversation: Conversation) => Result,
  ): Promise<Result | undefined> {
    const lock = `conversation-lock:${id}`;
    const deadline = Date.now() + 2 * lockTtl;
    while (!(await this.store.add(lock, '1', lockTtl))) {
      if (Date.now() > deadline) throw new Error('A conversation stayed locked for too long.');
      await new Promise((resolve) => setTimeout(resolve, lockRetryDelay));
    }
    try {
      const text = await this.store.get(`conversation:${id}`);
      const conversation = text ? (JSON.parse(text) as Conversation) : undefined;
      if (!conversation || !isOwnedBy(conversation, user)) return undefined;
      const result = change(conversation);
      await this.#write(id, conversation);
      return result;
    } finally {
      await this.store.delete(lock);
    }
  }

  #write(id: string, conversation: Conversation): Promise<void> {
    trim(conversation.turns, this.limits.historyLength);
    return this.store.set(`conversation:${id}`, JSON.stringify(conversation), this.limits.conversationTtl);
  }
}

export function messagesOf({ notes, messages }: Turn): Message[] {
  if (!notes.length) return messages;
  const text = `[From the app, not typed by the user]\n${notes.join('\n')}`;
  return [{ role: 'user', parts: [{ type: 'text', text }] }, ...messages];
}

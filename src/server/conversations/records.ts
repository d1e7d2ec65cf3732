import type { WireEvent } from '../../wire/events.js';
import type { Turn, Version } from '../../wire/turn.js';
import type { Approval } from '../agent/approval.js';
import type { StoredMessage } from '../agent/with-files.js';
import type { FileSets } from '../data/files.js';
import { ownerOf, type Requester } from '../http/owner.js';

export const conversationFormat = 2;

/** Stands for a `data` event whose rows are kept under their own key. */
export interface DataPointer {
  type: 'data';
  name: string;
  key: string;
}

export type StoredEvent = WireEvent | DataPointer;

export interface StoredVersion extends Version<StoredEvent> {
  events: StoredEvent[];
  /** What the model is given of it. */
  messages: StoredMessage[];
  /** Which of its sets came from a file or an agent. */
  suppliedSets?: string[] | undefined;
  /** The calls for which it ended by asking for approval. */
  approvals?: Approval[] | undefined;
  /** What the reader wrote with their rating. */
  comment?: string | undefined;
  /** The keys of its data sets and files, which live and die with the conversation. */
  parts: string[];
}

export interface StoredTurn extends Turn<StoredVersion> {
  index: number;
  /** What happened on the page since the turn before. */
  notes: string[];
}

/** One turn as the model is given it. */
export interface PromptTurn {
  index: number;
  messages: StoredMessage[];
}

/** All that a new turn needs of a conversation. Its size is bounded, however long the conversation is. */
export interface Head {
  genui_conversation: number;
  id: string;
  /** The id of its user, if it has one. */
  user: string | null;
  /** Its owner: `user:…` or `visitor:…`. A client that gave neither gets `address:…`, and format 1 `conversation:…`. */
  holder: string;
  /** The page's `storage-key`. */
  key: string;
  title: string;
  /** When its last message was sent. */
  updated: number;
  /** When its other keys expire. */
  keepUntil: number;
  /** Rises with every change. */
  revision: number;
  turnCount: number;
  /** The ids of its last turns. */
  recent: string[];
  running: { index: number; answer: string }[];
  /** Notes that wait for the next turn. */
  notes: string[];
  /** How many sets each tool has made. */
  setCounts: Record<string, number>;
  /** The data sets that its files gave. */
  fileSets?: FileSets | undefined;
  prompt: PromptTurn[];
  /** Only this much is left of it, so that no page uploads it again. */
  erased?: true;
}

/** A conversation with neither a user nor a visitor belongs to whoever has its random id. */
export const belongsTo = ({ user, holder }: Head, requester: Requester): boolean =>
  user === (requester.user?.id ?? null) && (!holder.startsWith('visitor:') || holder === ownerOf(requester));

export const isOwn = (head: Head | undefined, requester: Requester): head is Head =>
  !!head && !head.erased && belongsTo(head, requester);

export function isToolSet(setCounts: Head['setCounts'], name: string): boolean {
  const [, tool = '', number] = /^(.*)_([1-9]\d*)$/.exec(name) ?? [];
  return Number(number) <= setCounts[tool]!;
}

export const findVersion = (turn: StoredTurn | undefined, answer: string): StoredVersion | undefined =>
  turn?.versions.find(({ id }) => id === answer);

/** A conversation's keys share a prefix, by which the memory store drops them together. */
export const keyOf = {
  head: (id: string): string => `chat:${id}:head`,
  turn: (id: string, index: number): string => `chat:${id}:turn:${index}`,
  log: (id: string, answer: string, part: number): string => `chat:${id}:log:${answer}:${part}`,
  dataSet: (id: string, name: string): string => `data-set:${id}:${name}`,
  lease: (answer: string): string => `answer-running:${answer}`,
  stop: (answer: string): string => `answer-stopped:${answer}`,
};

export const ttlUntil = (time: number): number => Math.max(1, Math.ceil(time - Date.now()));

/** For a conversation's other keys. */
export const partTtl = ({ keepUntil }: Pick<Head, 'keepUntil'>): number => ttlUntil(keepUntil);

/** One version of one turn. */
export interface AnswerAddress {
  conversation: string;
  index: number;
  answer: string;
}

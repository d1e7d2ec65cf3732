import type { EventLog } from '../../wire/event-log.js';
import type { Features, SavedAnswerInfo, SavedSummary } from '../../wire/operations.js';
import type { Attachment } from '../../wire/turn.js';
import type { Conversation, PageTurn, PageVersion } from './conversation.js';

/** Whose a conversation or a draft is: the server's mark of a user, or `anyone` where it knows no users. */
export type Owner = string;

export const anyone: Owner = '';

/** Why what is cached is not on show. */
export type Obstacle = 'checking' | 'signed-out' | 'unreachable';

/** An answer whose events are coming in: one that is being made, or one that the page did not have whole. */
export interface Arrival {
  turn: PageTurn;
  log: EventLog;
  /** Set if this page asked for it. */
  requestId: string | undefined;
  /** A back end has taken its message. */
  started: boolean;
  /** It fell silent, so the reader need not wait for it. */
  stalled: boolean;
}

/** Whether the reader has approved each call of one answer. A provider may use a call's id again in another. */
export interface Decisions {
  answer: string;
  byCall: Record<string, boolean>;
}

export interface FileRefusal {
  name: string;
  type: string;
  reason:
    | 'fileWrongType'
    | 'fileTooLarge'
    | 'fileTooManyCells'
    | 'fileUnreadable'
    | 'fileOneTooMany'
    | 'fileNotUploaded';
}

export interface HistoryEntry {
  title: string;
  updated: number;
  conversation: Conversation;
}

export type Problem = 'signed-out' | 'unreachable' | 'deleted';

export interface HistoryState {
  /** Absent while they load. */
  entries?: HistoryEntry[] | undefined;
  saved?: SavedSummary[] | undefined;
  problem?: Problem | undefined;
}

/** It has neither a snapshot nor a problem while it loads. */
export interface SavedAnswerState {
  id: string;
  info?: SavedAnswerInfo;
  snapshot?: object;
  problem?: Problem;
}

export const maxTitleLength = 80;

export interface ChatState {
  /** The chat is off the page. */
  suspended?: boolean;
  /** Absent until the server has said, or the cache shows that it knows no users. */
  owner?: Owner | undefined;
  obstacle?: Obstacle | undefined;
  /** The owner of what is cached, while the server cannot confirm them. */
  unconfirmedOwner?: Owner | undefined;
  features?: Features | undefined;
  /** The server that keeps the conversation cannot be reached just now. */
  disconnected?: boolean;
  /** Storage is full or blocked, and something that no server has will not outlast a reload. */
  cacheIncomplete?: boolean;

  conversation: Conversation;
  firstShown?: PageTurn | undefined;
  arrivals: Map<PageVersion, Arrival>;
  /** Rises with each change that the reader makes, so that a reply from before it can be told apart. */
  changeCount: number;

  draft: string;
  /** The files for the next message. One has no id until it is uploaded. */
  files: Attachment[];
  refusals: FileRefusal[];
  /** The reader has pressed Send, and the message waits for its files. */
  awaitingUploads?: boolean;

  /** The turn whose answer is in the wide panel. */
  enlarged?: PageTurn | undefined;
  /** The saved answer that is there instead. */
  savedAnswer?: SavedAnswerState | undefined;
  /** Until the server has them. */
  decisions?: Decisions | undefined;
  /** The conversation that was open, or was asked for, is deleted or someone else's. */
  conversationMissing?: boolean;

  /** Present while it is on show. */
  history?: HistoryState | undefined;
}

/** This many turns are shown at first, and as many more each time that the reader asks for earlier ones. */
export const pageSize = 20;

export const shownTurns = ({ conversation: { turns }, firstShown, suspended }: ChatState): PageTurn[] =>
  suspended || !firstShown ? [] : turns.slice(turns.indexOf(firstShown));

export const hasEarlierTurns = ({ conversation, firstShown }: ChatState): boolean =>
  !!firstShown && (firstShown !== conversation.turns[0] || !!firstShown.index);

/** The version that the reader is waiting for. */
export const activeVersion = ({ arrivals }: ChatState): PageVersion | undefined =>
  [...arrivals].findLast(([{ state }, { stalled }]) => state === 'running' && !stalled)?.[0];

import type { EventOf, SourceEvent } from '../../wire/events.js';
import type { ConversationPage, Features } from '../../wire/operations.js';
import type { Attachment, Rating } from '../../wire/turn.js';
import type { Conversation, PageTurn, PageVersion, SavedInput } from './conversation.js';
import type { Decisions, FileRefusal, HistoryState, Obstacle, Owner, SavedAnswerState } from './state.js';

/** What happens to one version of a turn. */
export type VersionEvent = { turn: PageTurn; version: PageVersion } & (
  | /** A message, a retry or an edit is about to go out. */
    { type: 'answer_requested' }
    /** The rest of an answer is being fetched. */
  | { type: 'answer_followed' }
  /** With `isAlone`, the other turns do not belong in its conversation. */
  | { type: 'answer_started'; start: EventOf<'start'> | undefined; isAlone: boolean }
  | { type: 'answer_grew'; event: SourceEvent; position?: number; cause?: unknown }
  | { type: 'answer_stalled' }
  /** With `isNew`, it was being made and not only fetched. With `isLost`, the server no longer has it. */
  | { type: 'answer_ended'; isNew: boolean; isLost: boolean }
  | { type: 'version_selected' }
  | { type: 'version_rated'; rating: Rating | undefined }
  | { type: 'input_changed'; input: SavedInput }
  | { type: 'input_saved' }
  /** Takes away a message, a retry or an edit that was not sent. */
  | { type: 'unsent_removed' }
);

/** All that can change a chat's state. */
export type ChatEvent =
  | VersionEvent
  | { type: 'suspended' }
  | { type: 'resumed' }
  | { type: 'features_learned'; features: Features }
  | { type: 'identified'; owner: Owner }
  | { type: 'not_identified'; obstacle: Obstacle | undefined; cachedOwner?: Owner | undefined }
  /** The reader has signed out, or is someone else now. */
  | { type: 'reader_left' }
  | { type: 'connection_changed'; connected: boolean }
  | { type: 'cache_overflowed' }
  | { type: 'conversation_opened'; conversation: Conversation }
  | { type: 'conversation_renamed'; conversation: Conversation; title: string }
  | { type: 'conversation_deleted'; conversation: Conversation }
  | { type: 'conversation_missed' }
  | { type: 'answer_enlarged'; turn: PageTurn | undefined }
  | { type: 'saved_answer_changed'; savedAnswer: SavedAnswerState | undefined }
  | { type: 'decisions_changed'; decisions: Decisions | undefined }
  | { type: 'turns_read'; page: ConversationPage }
  /** `turns` are those that had to be fetched for it. */
  | { type: 'earlier_turns_shown'; turns: PageTurn[] }
  | { type: 'draft_changed'; draft: string }
  /** A message comes back to the composer, before anything that was typed since. */
  | { type: 'message_returned'; text: string; files: Attachment[] }
  | { type: 'file_added'; file: Attachment }
  | { type: 'file_changed'; file: Attachment; fields: Partial<Attachment> }
  | { type: 'files_removed'; files: Attachment[]; refusal?: FileRefusal }
  | { type: 'refusals_dismissed' }
  | { type: 'uploads_awaited'; awaiting: boolean }
  | { type: 'history_changed'; history: HistoryState | undefined };

import type { BodyOf, ConversationPage, ReplyOf } from '../../wire/operations.js';
import type { Rating } from '../../wire/turn.js';
import type { Reply } from '../endpoint.js';
import type { Conversation, PageTurn, PageVersion, SavedInput } from '../state/conversation.js';

export interface AnswerAddress {
  conversation: Conversation;
  turn: PageTurn;
  version: PageVersion;
}

/** What a chat asks of its back end. Only `send` and `follow` may reject. */
export interface Transport {
  /** The response is the answer's events. */
  send(conversation: Conversation, message: BodyOf<'chat'>, signal: AbortSignal): Promise<Response>;
  /** The answer's events after the one with the id `after`. */
  follow(answer: AnswerAddress, after: number, signal: AbortSignal): Promise<Response>;
  /** This and `select` reach the back end before any later `send` or `read`, unless `signal` aborts first. */
  stop(answer: BodyOf<'stop_answer'>, signal: AbortSignal): void;
  select(answer: AnswerAddress, signal: AbortSignal): void;
  /** This and `rate` resolve to whether the back end has it now. */
  saveInput(answer: AnswerAddress, input: SavedInput): Promise<boolean>;
  rate(answer: AnswerAddress, rating: Rating | undefined, comment?: string): Promise<boolean>;
  /** The last turns, or those before the index `before`. The body is absent if the page has all there is. */
  read(conversation: Conversation, before?: number): Promise<Reply<ConversationPage>>;
  /** A turn that another tab has sent, and that `read` does not give. */
  findTurn(conversation: Conversation, id: string): PageTurn | undefined;
  list(): Promise<Reply<ReplyOf<'list_conversations'>>>;
  rename(conversation: Conversation, title: string): Promise<Reply<ReplyOf<'rename_conversation'>>>;
  delete(conversation: Conversation): Promise<Reply<object>>;
}

export type TransportFor = (conversation: Conversation) => Transport;

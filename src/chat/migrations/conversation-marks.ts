import type { Owner } from '../state/state.js';

// Format 1 knew a user only by a mark within one conversation. The cache names such an owner by the conversation
// and the mark, on two lines, until the server has said which user that is.

export const conversationMark = (conversation = '', mark: string): Owner => `${conversation}\n${mark}`;

export const isConversationMark = (owner: Owner): boolean => owner.includes('\n');

export const markedConversation = (owner: Owner = ''): string =>
  isConversationMark(owner) ? owner.split('\n')[0]! : '';

import { sha256 } from '../stores/json.js';
import type { Identity, OperationContext } from './operation.js';

export type Requester = Pick<OperationContext, 'user' | 'visitor'>;

/** An id with fewer characters than this might be guessed, or be someone else's too. */
export const minRandomLength = 16;

/** Whose conversations, data sets and files a request deals with: the user's, or else the visitor's. */
export const ownerOf = ({ user, visitor = '' }: Requester): string | undefined =>
  user ? `user:${user.id}` : visitor.length >= minRandomLength ? `visitor:${visitor}` : undefined;

/** Stands for a user without giving their id away. It needs no store, so it can be checked while that is down. */
export const userMark = async (user: Identity | undefined): Promise<string | undefined> =>
  user && sha256(JSON.stringify(['user', user.id]));

/** As `userMark`, within one conversation. */
export const ownerMark = async (
  conversation: string,
  user: Identity | undefined,
): Promise<string | undefined> => user && sha256(`${conversation}:${user.id}`);

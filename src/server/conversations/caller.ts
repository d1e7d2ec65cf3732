import { readOptionalName, type Body } from '../http/fields.js';
import type { Identity, OperationContext } from '../http/operation.js';
import { sha256 } from '../stores/json.js';

/** An id with fewer characters than this might be guessed, or be someone else's too. */
const minRandomLength = 16;

/** Whose list a conversation goes in: the user's, or else that of the browser's random id. */
export function holderOf(body: Body, { user }: OperationContext): string | undefined {
  const visitor = readOptionalName(body.visitor) ?? '';
  return user ? `user:${user.id}` : visitor.length >= minRandomLength ? `visitor:${visitor}` : undefined;
}

/** Stands for a user without giving their id away. It needs no store, so it can be checked while that is down. */
export const userMark = async (user: Identity | undefined): Promise<string | undefined> =>
  user && sha256(JSON.stringify(['user', user.id]));

/** As `userMark`, within one conversation. */
export const ownerMark = async (
  conversation: string,
  user: Identity | undefined,
): Promise<string | undefined> => user && sha256(`${conversation}:${user.id}`);

/**
 * The ids of the answer, and of a new conversation, that a chat request makes. They derive from its `request_id`,
 * so a page whose response was lost can ask again, stop the answer or find it.
 */
export async function idsFor(
  body: Body,
  { user }: OperationContext,
): Promise<{ answer: string; conversation: string }> {
  const given = readOptionalName(body.request_id) ?? '';
  const request = given.length >= minRandomLength ? given : crypto.randomUUID();
  const digest = await sha256(JSON.stringify([user?.id, request]));
  return { answer: `ans_${digest.slice(0, 32)}`, conversation: `conv_${digest.slice(32)}` };
}

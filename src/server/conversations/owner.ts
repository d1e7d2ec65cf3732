import type { Identity, Operation } from '../http/operation.js';
import { Refusal } from '../http/refusal.js';

/** Stands for a user within one conversation. It needs no store, so it outlives the conversation's history. */
export async function ownerMark(
  conversation: string,
  user: Identity | undefined,
): Promise<string | undefined> {
  if (!user) return undefined;
  const digest = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(`${conversation}:${user.id}`),
  );
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The `owner` operation. A chat asks it before it shows a stored transcript to whoever is signed in now. */
export const ownerOperation: Operation = async ({ conversation }, { user }) => {
  if (typeof conversation !== 'string') throw new Refusal(400, 'failed');
  return Response.json({ owner: (await ownerMark(conversation, user)) ?? null });
};

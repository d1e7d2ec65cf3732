import type { EventOf } from '../../src/wire/events.js';
import { isPassing, type Backend, type Features } from './backend.js';

/**
 * Whose a conversation or a draft is: the server's mark of a user, or `anyone` where the back end knows no users.
 * A back end that marks a user only within one conversation gives that conversation and the mark, on two lines.
 */
export type Owner = string;

export const anyone: Owner = '';

export const ownerIn = ({ user, owner, conversation }: Omit<EventOf<'start'>, 'type'>): Owner =>
  user ?? (owner ? `${conversation ?? ''}\n${owner}` : anyone);

/** Marks of one conversation say nothing of the owner of another. */
export const isComparable = (a: Owner, b: Owner): boolean =>
  !(a.includes('\n') && b.includes('\n')) || a.split('\n')[0] === b.split('\n')[0];

/** `names` lists every form in which the cache may know the owner, today's first. */
export type Identity = { names: Owner[] } | 'signed-out' | 'unreachable';

/** Asks who is signed in. `cached` is the owner of what the page would like to show, if it has one. */
export async function identify(backend: Backend, cached: Owner | undefined): Promise<Identity> {
  const conversation = cached?.includes('\n') ? cached.split('\n')[0]! : '';
  const { status, body } = await backend.ask<Features & { owner?: string | null; identifies?: boolean }>(
    'owner',
    {
      conversation,
    },
  );
  if (body || !isPassing(status)) backend.features = body ?? {};
  if (body?.owner) {
    const inConversation = ownerIn({ owner: body.owner, conversation });
    return { names: body.user ? [body.user, inConversation] : [inConversation] };
  }
  if (status === 401 || status === 403 || (body && (body.identifies ?? cached))) return 'signed-out';
  return !body && (isPassing(status) || cached) ? 'unreachable' : { names: [anyone] };
}

import type { Answer } from '../answer/answer.js';

const scopes = new WeakMap<Answer, string>();

/**
 * A short name for `text`. Web Crypto is asynchronous and absent from pages without HTTPS, and nothing rests
 * on this being hard to forge: the server compares the params themselves.
 */
export function digest(text: string): string {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ low ^ (high >>> 15), 0x5bd1e995);
  }
  return `${(high >>> 0).toString(36)}-${(low >>> 0).toString(36)}`;
}

export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('-');

/** Names an answer in the same way in every tab and after a reload: by its scope or id, or else by its content. */
export function scopeOf(answer: Answer): string {
  const named = answer.carried?.scope ?? answer.start?.scope ?? answer.id;
  if (named) return named;
  // What follows the end is the results of actions.
  const end = answer.events.findIndex(({ type }) => type === 'end');
  const scope =
    scopes.get(answer) ?? digest(JSON.stringify(answer.events.slice(0, end < 0 ? undefined : end)));
  if (end >= 0) scopes.set(answer, scope);
  return scope;
}

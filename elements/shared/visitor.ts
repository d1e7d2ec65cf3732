import { randomId } from '../../src/actions/keys.js';

const storageKey = 'genui-visitor';
/** Where storage is blocked, the id lasts as long as the page. */
let fleeting: string | undefined;

/** Tells this browser from a stranger's when nobody is signed in. Only a press or a message creates it. */
export function visitorId(create: boolean): string | undefined {
  try {
    if (create && !localStorage.getItem(storageKey)) localStorage.setItem(storageKey, randomId());
    return localStorage.getItem(storageKey) ?? undefined;
  } catch {
    return create ? (fleeting ??= randomId()) : fleeting;
  }
}

/** Whoever uses this browser next is a stranger, with no way to the earlier conversations. */
export function forgetVisitor(): void {
  fleeting = undefined;
  try {
    localStorage.removeItem(storageKey);
  } catch {
    // Nothing was stored.
  }
}

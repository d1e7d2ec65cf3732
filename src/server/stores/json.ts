import type { Store } from './store.js';

export async function readJson<Value>(store: Pick<Store, 'get'>, key: string): Promise<Value | undefined> {
  const text = await store.get(key);
  return text ? (JSON.parse(text) as Value) : undefined;
}

/** In hexadecimal. It makes a key of text that may be of any length and come from anyone. */
export async function sha256(text: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A built-in string. The `strings` property replaces it by `key`. `{name}` marks a value to fill in. */
export interface Phrase {
  key: string;
  en: string;
  zh: string;
}

/** Declares strings as `key: [English, Simplified Chinese]`. Each area keeps its own, so they load with it. */
export function phrases<Key extends string>(
  table: Record<Key, readonly [string, string]>,
): Record<Key, Phrase> {
  const entries = Object.entries<readonly [string, string]>(table).map(([key, [en, zh]]) => [
    key,
    { key, en, zh },
  ]);
  return Object.fromEntries(entries) as Record<Key, Phrase>;
}

/**
 * The text of a string, in which `{name}` marks a value to fill in. One with `{count}` may give a text for each of
 * its language's plural categories: `{ one: '{count} row', other: '{count} rows' }`.
 */
export type Wording = string | ({ other: string } & { [Category in Intl.LDMLPluralRule]?: string });

/** Wordings by the key of their string. */
export type Strings = Readonly<Record<string, Wording>>;

/** A built-in string. The `strings` property replaces it by `key`. */
export interface Phrase {
  key: string;
  en: Wording;
  zh: string;
}

/** Declares strings as `key: [English, Simplified Chinese]`. Each area keeps its own, so they load with it. */
export function phrases<Key extends string>(
  table: Record<Key, readonly [Wording, string]>,
): Record<Key, Phrase> {
  const entries = Object.entries<readonly [Wording, string]>(table).map(([key, [en, zh]]) => [
    key,
    { key, en, zh },
  ]);
  return Object.fromEntries(entries) as Record<Key, Phrase>;
}

const pluralRules = new Map<string, Intl.PluralRules>();

function pluralCategory(count: number, locale: string): Intl.LDMLPluralRule {
  if (!pluralRules.has(locale)) pluralRules.set(locale, new Intl.PluralRules(locale));
  return pluralRules.get(locale)!.select(count);
}

/** Picks the plural form for `values.count`, and fills in the values. Numbers are written as `locale` writes them. */
export function fillIn(wording: Wording, values: Record<string, string | number>, locale: string): string {
  const text =
    typeof wording === 'string'
      ? wording
      : (wording[pluralCategory(Number(values.count), locale)] ?? wording.other);
  return text.replace(/\{(\w+)\}/g, (mark, name: string) => values[name]?.toLocaleString(locale) ?? mark);
}

// Tells a citation from the indexes, intervals and lists that use the same brackets.

const footnote = /^\[\^(?!\w-\w(?:\w-\w)*\])[\w-]{1,40}\](?!\(|\[[^\d^])/;
const numbers = /^\[[1-9]\d{0,2}(?:(?:, ?|[-–])[1-9]\d{0,2}){0,9}\](?!\(|\[[^\d^])/;
// gpt-oss adds the lines that it cites: `【1†L3-L5】`.
const lenticular = /^【[1-9]\d{0,2}(?:†[^】\n]{0,40})?】/;

const endsInWord = /\w$/;
const endsInIdentifier = /(_\w*|[a-z][A-Z]\w*|\w\.\w+|(?<![\w'’])[a-z])$/;
const endsClause = /^(\[\d+\])*([.,;:!?)]*(\n|$)|[.,;:!?)]+\s)/;
const leadsToValue =
  /([=∈]|区间|数组|\b(interval|range|array|list|vector|returns|[a-z] (is |lies )?in|(continuous|defined|(in|de)creasing) (on|over)))\s?$/i;

/** The citation that `source` starts with, if any. `before` is the text that it follows. */
export function citationAt(source: string, before: string): string | undefined {
  // At the start of a line, `【1】` numbers an item.
  if (source[0] === '【') return /[^\n]$/.test(before) ? lenticular.exec(source)?.[0] : undefined;
  const [raw] = numbers.exec(source) ?? [];
  if (!raw) return footnote.exec(source)?.[0];
  // `the moon[1].` cites, and `rates[2] is` does not.
  const isIndex =
    endsInWord.test(before) && (endsInIdentifier.test(before) || !endsClause.test(source.slice(raw.length)));
  return isIndex || leadsToValue.test(before) ? undefined : raw;
}

import { isContainer, isObject, unfinished, type Json, type JsonObject } from '../parse/json.js';

// Keys that steer drawing and say nothing to a reader.
const plumbing = /^(type|id|kind|params|layout|tone|chart_type|render_contract_version)$/;
// Keys whose values speak for themselves.
const unlabelled =
  /^(title|subtitle|name|label|values?|text|body|description|content|summary|fallback_text|subject|html|items|children|blocks|component|props|headers|columns|rows|data|labels|series|tabs|fields|actions?)$/;
const prose = /^(text|body|description|content|html|summary|fallback_text)$/;

/** `wipe_account` and `WipeAccount` become "Wipe account". */
export function humanize(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .trim()
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Marks prose as cut, and drops a number at its end, which may be missing digits. */
export function cutShort(text: string): string {
  let end = text.length;
  while (end && /[\d.,\s\ud800-\udbff]/.test(text[end - 1]!)) end--;
  return end ? `${text.slice(0, end)}…` : '';
}

/** The words in source text that could not be parsed. */
function salvage(residue: string): string {
  return residue
    .replace(/"(\w+)"\s*:\s*("[\w-]*"?)?/g, (_, key: string, word: string | undefined) =>
      plumbing.test(key) ? ' ' : ` ${unlabelled.test(key) ? '' : `${humanize(key)}: `}${word ?? ''}`,
    )
    .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/"\s?,|\\[nrt]|[[\]{}]+,?/g, ' ')
    .replace(/\\?"/g, '')
    .replace(/\s+/g, ' ');
}

/** The readable part of what a syntax error left over in `object`. */
export function readableResidue(object: object): string {
  const { residue = '', open } = unfinished.get(object) ?? {};
  // In pieces, as a replacement keeps all of its matches in memory.
  const text = residue.replace(/[^]{1,65536}/g, salvage).replace(/^[ ,]+|,? $/g, '');
  return open ? cutShort(text) : text;
}

export function readableField(key: string, value: Json): string {
  if (plumbing.test(key) && !isContainer(value)) return '';
  if (key === 'params') return '';
  const text =
    key === 'html'
      ? readable(value)
          .replace(/<[^<>]*>/g, (tag) => (/^<\/?([abisu]|em|strong|span|code)\b/i.test(tag) ? '' : ' '))
          .replace(/ +/g, ' ')
          .trim()
      : readable(value);
  return !text || unlabelled.test(key) ? text : `${humanize(key)}: ${text}`;
}

/** One line for each field of `object`. A short value that was cut is left out. */
export function readableLines(object: JsonObject, skip?: string): string[] {
  const lines = Object.entries(object).map(([key, value]) => (key === skip ? '' : readableField(key, value)));
  const { partial } = unfinished.get(object) ?? {};
  if (partial && (prose.test(partial.key) || /\s\S+\s\S+\s/.test(partial.text.slice(0, 200)))) {
    lines.push(readableField(partial.key, cutShort(partial.text)));
  }
  return [...lines, readableResidue(object)].filter(Boolean);
}

/** Plain text that holds every value in `value`. */
export function readable(value: Json): string {
  if (Array.isArray(value))
    return value
      .map(readable)
      .filter(Boolean)
      .join(value.some(isContainer) ? '\n' : ' · ');
  if (!isObject(value)) return String(value ?? '').trim();
  const lines = readableLines(value);
  if (!lines.length && typeof value.type === 'string') return humanize(value.type);
  return lines.join(Object.values(value).some(isContainer) ? '\n' : ' · ');
}

/** A quick test of whether `value` holds anything for a reader. */
export function hasContent(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(hasContent);
  if (!isObject(value)) return /\S/.test(String(value ?? ''));
  // An action with no label shows its type.
  return (
    'type' in value ||
    Object.entries(value).some(([key, member]) => !plumbing.test(key) && hasContent(member))
  );
}

export function fallbackText(raw: JsonObject): string {
  const text = raw.fallback_text ?? raw.summary;
  return typeof text === 'string' ? text.trim() : '';
}

/** A block at level 3. `kindKey` is left out when it holds a registered kind. */
export function blockAsText(
  raw: JsonObject,
  kindKey = typeof raw.type === 'string' ? 'type' : 'name',
): string {
  return fallbackText(raw) || readableLines(raw, kindKey).join('\n');
}

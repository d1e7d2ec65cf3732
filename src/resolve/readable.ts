import type { Schema } from '../../registry/schema/schema.js';
import { memberSchema, textFormOf } from '../../registry/text-form.js';
import { isContainer, isObject, unfinishedOf, type Json, type JsonObject } from '../parse/json.js';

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
function salvage(unparsed: string, schema: Schema | undefined): string {
  return unparsed
    .replace(/"(\w+)"\s*:\s*("[\w-]*"?)?/g, (_, key: string, word = '') => {
      const form = textFormOf(key, memberSchema(schema, key));
      return form === 'none' ? ' ' : ` ${form ? '' : `${humanize(key)}: `}${word}`;
    })
    .replace(/\\u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/"\s?,|\\[nrt]|[[\]{}]+,?/g, ' ')
    .replace(/\\?"/g, '')
    .replace(/\s+/g, ' ');
}

/** The readable part of what a syntax error left over in `object`. */
export function readableUnparsed(object: object, schema?: Schema): string {
  const { unparsed = '', open } = unfinishedOf(object) ?? {};
  // In pieces, as a replacement keeps all of its matches in memory.
  const text = unparsed
    .replace(/[^]{1,65536}/g, (piece) => salvage(piece, schema))
    .replace(/^[ ,]+|,? $/g, '');
  return open ? cutShort(text) : text;
}

const commonEntities: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  quot: '"',
  nbsp: ' ',
  '#39': "'",
};

/** A tag, but not `<ada@example.com>`, `<Your name>` or `a<b and c>d`. */
export const htmlTag = /<\/?([a-z][a-z\d:-]*|[A-Z][A-Z\d]*)(\s[^<>=]*=[^<>]*|\s*\/?)>/g;

export const withoutTags = (html: string): string =>
  html
    .replace(/<(?:br|\/(?:p|div|li|tr|h\d))\b[^<>]*>/gi, '\n')
    .replace(htmlTag, (tag) => (/^<\/?([abisu]|em|strong|span|code)\b/i.test(tag) ? '' : ' '))
    .replace(/ +/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .replace(/&(amp|lt|gt|quot|nbsp|#39);/g, (_, name: string) => commonEntities[name]!)
    .trim();

export function readableField(key: string, value: Json, field?: Schema): string {
  const form = textFormOf(key, field);
  // A setting that came as an object or a list may hold anything.
  if (form === 'none' && (!isContainer(value) || key === 'params')) return '';
  const text = form === 'html' ? withoutTags(readable(value)) : readable(value, field);
  return !text || (form && form !== 'none') ? text : `${humanize(key)}: ${text}`;
}

/** One line for each field of `object`. A short value that was cut is left out. */
export function readableLines(object: JsonObject, schema?: Schema, skip?: string): string[] {
  const line = (key: string, value: Json): string => readableField(key, value, memberSchema(schema, key));
  const lines = Object.entries(object).map(([key, value]) => (key === skip ? '' : line(key, value)));
  const { partial } = unfinishedOf(object) ?? {};
  if (
    partial &&
    (memberSchema(schema, partial.key)?.role === 'prose' || /\s\S+\s\S+\s/.test(partial.text.slice(0, 200)))
  )
    lines.push(line(partial.key, cutShort(partial.text)));
  return [...lines, readableUnparsed(object, schema)].filter(Boolean);
}

/** Plain text that holds every value in `value`. */
export function readable(value: Json, schema?: Schema): string {
  if (Array.isArray(value))
    return value
      .map((item) => readable(item, schema?.items))
      .filter(Boolean)
      .join(value.some(isContainer) ? '\n' : ' · ');
  if (!isObject(value)) return String(value ?? '').trim();
  const lines = readableLines(value, schema);
  if (!lines.length && typeof value.type === 'string') return humanize(value.type);
  return lines.join(Object.values(value).some(isContainer) ? '\n' : ' · ');
}

/** A quick test of whether `value` holds anything for a reader. */
export function hasContent(value: unknown, schema?: Schema): boolean {
  if (Array.isArray(value)) return value.some((item) => hasContent(item, schema?.items));
  if (!isObject(value)) return /\S/.test(String(value ?? ''));
  const counts = ([key, member]: [string, Json]): boolean => {
    const field = memberSchema(schema, key);
    return field?.asText !== 'none' && hasContent(member, field);
  };
  return Object.entries(value).some(counts);
}

export function fallbackText(raw: JsonObject): string {
  const text = raw.fallback_text ?? raw.summary;
  return typeof text === 'string' ? text.trim() : '';
}

/** A block at level 3. `kindKey` is left out when it holds a registered kind. */
export function blockAsText(
  raw: JsonObject,
  schema?: Schema,
  kindKey = typeof raw.type === 'string' ? 'type' : 'name',
): string {
  return fallbackText(raw) || readableLines(raw, schema, kindKey).join('\n');
}

/** What names a block whose content is missing. */
export function headingOf(raw: JsonObject, schema: Schema): string {
  const key = Object.keys(raw).find((key) => memberSchema(schema, key)?.asText === 'heading');
  return fallbackText(raw) || (key ? readable(raw[key]!) : '');
}

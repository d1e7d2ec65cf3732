import { readAnswer } from '../../src/answer.js';
import { isObject, type JsonObject } from '../../src/parse/json.js';
import { readableLines } from '../../src/resolve/readable.js';
import type { ResolvedBlock } from '../../src/resolve/resolved.js';
import type { GenuiStream } from '../stream/stream.js';
import { inert } from '../table/spreadsheet.js';
import { decodeEntities } from '../text/markdown/entities.js';

// Fields that steer drawing, or are controls, and so mean nothing once pasted.
const unread = /^(image|image_url|actions?|submit_label|data_ref|stacked)$/;

const lineBreaks = /<(?:br|\/(?:p|div|li|tr|h\d))\b[^<>]*>/gi;

const isProse = /^(text|body|description)$/;

function forReading(key: string, value: unknown): unknown {
  // Pasted into a spreadsheet, any value that starts a line would run as a formula.
  if (typeof value === 'string' && !isProse.test(key) && key !== 'html' && !unread.test(key))
    return inert(value);
  if (key === 'html')
    return String(value)
      .replace(lineBreaks, '\n')
      .replace(/<[^<>]*>/g, '');
  if (!Array.isArray(value)) return unread.test(key) ? undefined : value;
  if (key === 'headers' || key === 'fields') return value.map((item) => (isObject(item) ? item.label : item));
  // An empty cell still takes its place, or the cells after it would seem to be in other columns.
  return unread.test(key) ? undefined : value.map((cell) => (cell === null || cell === '' ? '–' : cell));
}

const paragraphs = (texts: string[]): string => texts.filter(Boolean).join('\n\n');

function blockText({ type, props, text, level, children, childSlots }: ResolvedBlock): string {
  const inside = children.map(blockText);
  const tabs = (type === 'tabs' ? (props.tabs as { label: string }[] | undefined) : undefined)?.map(
    ({ label }, tab) =>
      paragraphs([label, ...inside.filter((_, child) => childSlots[child] === `tabs-${tab}`)]),
  );
  const fields =
    level < 3 && !tabs ? readableLines(JSON.parse(JSON.stringify(props, forReading)) as JsonObject) : [];
  const own = [...fields, text].join('\n').trim();
  return paragraphs([props.html ? decodeEntities(own) : own, ...(tabs ?? inside)]);
}

/** An answer as plain text, with every row and tab, whether in view or not. Prose stays Markdown. */
export async function answerText(stream: GenuiStream): Promise<Blob> {
  const answer = await readAnswer(stream.snapshot().events, {
    registry: stream.environment.registry,
    data: stream.data,
  });
  return new Blob([paragraphs(answer.blocks().map(blockText))], { type: 'text/plain' });
}

import type { Answer } from '../../src/answer.js';
import type { JsonObject } from '../../src/parse/json.js';
import { readableLines } from '../../src/resolve/readable.js';
import type { ResolvedBlock } from '../../src/resolve/resolved.js';

// Fields that steer drawing, or are controls, and so mean nothing once pasted.
const unread = /^(image|image_url|actions?|submit_label|data_ref|stacked|format|currency|key)$/;

function blockText({ props, text, level, children }: ResolvedBlock): string {
  const shown = JSON.stringify(props, (key, value: unknown) => (unread.test(key) ? undefined : value));
  const own = level < 3 ? readableLines(JSON.parse(shown) as JsonObject) : [];
  return paragraphs([[...own, text].join('\n').trim(), ...children.map(blockText)]);
}

const paragraphs = (texts: string[]): string => texts.filter(Boolean).join('\n\n');

/** An answer as plain text, with every row and tab, whether in view or not. Prose stays Markdown. */
export function answerText(answer: Answer): string {
  return paragraphs(answer.blocks().map(blockText));
}

import { valueText } from '../parse/value-text.js';
import { hasFault, walkBlocks } from '../resolve/resolved.js';
import { Answer, type AnswerOptions } from './answer.js';
import { readAnswer } from './read-answer.js';
import { asSnapshot } from './snapshot.js';
import { blocksToMarkdown, type MarkdownOptions } from './to-markdown.js';

export type ToMarkdownOptions = Pick<AnswerOptions, 'registry' | 'data' | 'values'> &
  Pick<MarkdownOptions, 'locale' | 'timeZone' | 'maxRows'>;

const gaps = ['cut', 'never-filled', 'data-missing', 'compute-failed'] as const;

/** An answer as Markdown: its JSON as text or an object, a snapshot, or what `readAnswer` gave. */
export async function toMarkdown(
  input: string | object,
  { locale = 'en', maxRows, ...options }: ToMarkdownOptions = {},
): Promise<string> {
  const snapshot = asSnapshot(input);
  const answer =
    input instanceof Answer
      ? input
      : await readAnswer(snapshot?.events ?? valueText(input, false), {
          ...options,
          replies: snapshot?.replies,
          timeZone: snapshot?.time_zone ?? options.timeZone,
          values: { ...snapshot?.values, ...options.values },
        });
  answer.locale = locale;
  answer.setValues(options.values);
  await answer.load();
  const blocks = answer.blocks();
  const hasGap = [...walkBlocks(blocks)].some(([block]) => gaps.some((gap) => hasFault(block, gap)));
  const notice = (hasGap || answer.failure) && '*Part of this answer is missing.*';
  return [
    blocksToMarkdown(blocks, {
      locale,
      timeZone: answer.timeZone ?? options.timeZone,
      maxRows,
      views: snapshot?.views,
    }),
    notice,
  ]
    .filter(Boolean)
    .join('\n\n');
}

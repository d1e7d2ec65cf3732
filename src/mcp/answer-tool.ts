import type { CallToolResult } from '@modelcontextprotocol/server';
import { toMarkdown } from '../answer/answer-to-markdown.js';
import { readAnswer } from '../answer/read-answer.js';
import type { AskServer } from '../data/query/request.js';
import { valueText } from '../parse/value-text.js';
import type { Settings } from '../server/http/settings.js';
import type { ReviewedCall } from '../server/present/presenter.js';
import { describeFaults } from '../server/present/review.js';
import { answerIdLine, mcpAnswerKey, type Attachments, type McpAnswer } from '../wire/tool-result.js';
import type { KeptAnswerHandle } from './kept-answers.js';
import type { Support } from './support.js';

/** A long table must leave room for the blocks after it. */
const maxRows = 100;

const prefaces = {
  text: 'This app cannot show the blocks. Give the user the answer that follows, as it is.',
  unknown: 'If this app cannot show the blocks, give the user the answer that follows, as it is.',
};

/** The answer as Markdown, for a host that may draw no view. */
export async function textContent(
  input: object,
  { note, review, data }: ReviewedCall & Attachments,
  support: Exclude<Support, 'view'>,
  { registry, limits }: Settings,
  ask: AskServer,
): Promise<CallToolResult['content']> {
  const markdown = await toMarkdown(await readAnswer(valueText(input, false), { registry, data, ask }), {
    maxRows,
  });
  const { toolResultLength: most } = limits;
  // At the end of a line, so that no figure is cut.
  const text =
    markdown.length > most
      ? `${markdown.slice(0, Math.max(markdown.lastIndexOf('\n', most), 0) || most)}\n\n*The rest is left out.*`
      : markdown;
  const preface = markdown ? [prefaces[support], ...describeFaults(review)].join('\n') : note;
  return [
    { type: 'text', text: preface, annotations: { audience: ['assistant'] } },
    ...(text ? [{ type: 'text', text } as const] : []),
  ];
}

/** Adds to `content` what a view needs: the answer as far as it fits, and the id by which to fetch it whole. */
export function viewResult(
  content: CallToolResult['content'],
  answer: McpAnswer,
  kept: KeptAnswerHandle | undefined,
): CallToolResult {
  if (!kept) return { content, _meta: { [mcpAnswerKey]: answer } };
  return {
    content: [{ type: 'text', text: answerIdLine(kept.id) }, ...content],
    _meta: { [mcpAnswerKey]: { ...answer, data: kept.isSmall ? answer.data : undefined } },
  };
}

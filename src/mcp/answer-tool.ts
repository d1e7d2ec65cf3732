import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import type { Offer } from '../../registry/tool/offer.js';
import { toolPrompt } from '../../registry/tool/prompt.js';
import { toolSpec } from '../../registry/tool/spec.js';
import { toMarkdown } from '../answer/answer-to-markdown.js';
import type { Settings } from '../server/http/settings.js';
import type { ReviewedCall } from '../server/present/presenter.js';
import { describeFaults } from '../server/present/review.js';
import { mcpAnswerKey, type McpAnswer } from '../wire/tool-result.js';
import type { Support } from './support.js';

/** A long table must leave room for the blocks after it. */
const maxRows = 100;

const prefaces = {
  text: 'This app cannot show the blocks. Give the user the answer that follows, as it is.',
  unknown: 'If this app cannot show the blocks, give the user the answer that follows, as it is.',
};

/** Hosts need not pass a server's instructions on, so the prompt is in the description. */
export function describeAnswerTool(offer: Offer): Pick<Tool, 'description' | 'inputSchema'> {
  const { description, schema } = toolSpec(offer);
  return { description: `${description} ${toolPrompt(offer)}`, inputSchema: schema as Tool['inputSchema'] };
}

/** The result of a `generateUI` call: rows for a view, and Markdown where there may be none. */
export async function answerResult(
  input: object,
  { note, review, ...answer }: ReviewedCall & McpAnswer,
  support: Support,
  { registry, limits }: Settings,
): Promise<CallToolResult> {
  const _meta = support === 'text' ? undefined : { [mcpAnswerKey]: answer };
  if (support === 'view') return { content: [{ type: 'text', text: note }], _meta };

  const markdown = await toMarkdown(input, { registry, data: answer.data, maxRows });
  const { toolResultLength: most } = limits;
  // At the end of a line, so that no figure is cut.
  const text =
    markdown.length > most
      ? `${markdown.slice(0, Math.max(markdown.lastIndexOf('\n', most), 0) || most)}\n\n*The rest is left out.*`
      : markdown;
  const preface = markdown ? [prefaces[support], ...describeFaults(review)].join('\n') : note;
  return {
    content: [
      { type: 'text', text: preface, annotations: { audience: ['assistant'] } },
      ...(text ? [{ type: 'text', text } as const] : []),
    ],
    _meta,
  };
}

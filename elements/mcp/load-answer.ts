import type { CallToolResult } from '@modelcontextprotocol/client';
import type { App } from '@modelcontextprotocol/ext-apps';
import { Backoff } from '../../src/timing/backoff.js';
import {
  mcpAnswerKey,
  mcpToolFor,
  readAnswerId,
  type McpActionResult,
  type McpAnswer,
  type McpAnswerPart,
} from '../../src/wire/tool-result.js';

const mostRetries = 3;

async function fetchPart(app: App, answer: string, part: number): Promise<McpAnswerPart | undefined> {
  const backoff = new Backoff({ first: 250, longest: 1000 });
  for (;;) {
    const reply = await app
      .callServerTool({ name: mcpToolFor('read_answer'), arguments: { answer, part } })
      .catch(() => undefined);
    if (reply && !reply.isError) return reply._meta?.[mcpAnswerKey] as McpAnswerPart | undefined;
    const { status = 503 } = Object(reply?.structuredContent) as Partial<McpActionResult>;
    if ((status < 500 && status !== 429) || backoff.attempts === mostRetries) return undefined;
    await backoff.wait();
  }
}

/**
 * The rows and the ticket of the answer that gave `result`. The view fetches what the result lacks: some hosts pass on
 * only its text, and large sets are never in it. `isLost` says that the rows could not be had.
 */
export async function loadAnswer(
  app: App,
  result: CallToolResult,
): Promise<Partial<McpAnswer> & { isLost?: true }> {
  let answer = Object(result._meta?.[mcpAnswerKey]) as Partial<McpAnswer>;
  const id = readAnswerId(result.content.map((block) => ('text' in block ? block.text : '')).join('\n'));
  if (answer.data || !id) return answer;
  const texts: string[] = [];
  for (let count = 1; texts.length < count;) {
    const part = await fetchPart(app, id, texts.length);
    if (part) answer = { at: part.at, ticket: part.ticket };
    if (!part?.text) return { ...answer, isLost: true };
    texts.push(part.text);
    count = part.partCount;
  }
  return { ...answer, data: JSON.parse(texts.join('')) as McpAnswer['data'] };
}

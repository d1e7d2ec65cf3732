import { createHash } from 'node:crypto';
import type { ContentBlock, ToolUseBlock } from '@aws-sdk/client-bedrock-runtime';
import type { Message, Part, Reasoning } from '../../model/model.js';
import type { Traits } from './traits.js';

export interface BedrockMessage {
  role: Message['role'];
  content: ContentBlock[];
}

/** Text that was cut may end in half a character, which is not valid in the request's JSON. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD');

/** The digest of the prompt that each block of reasoning was written after. */
const bindings = new WeakMap<ContentBlock, string | undefined>();

/** Unsigned reasoning is never sent back: some models refuse it, and others then write it in their text. */
function reasoningBlock({ text = '', signature, redacted, binding }: Reasoning): ContentBlock | undefined {
  if (!redacted && !signature) return undefined;
  const reasoningContent = redacted
    ? { redactedContent: Buffer.from(redacted, 'base64') }
    : { reasoningText: { text, signature } };
  const block = { reasoningContent };
  bindings.set(block, binding);
  return block;
}

function toBlock(part: Part, model: string, traits: Traits): ContentBlock | undefined {
  if (part.type === 'text') return part.text.trim() ? { text: wellFormed(part.text) } : undefined;
  // A signature means nothing to another model, and a stored conversation can outlive a change of model.
  if (part.type === 'reasoning')
    return part.model === model && traits.reasoning ? reasoningBlock(part) : undefined;
  if (traits.tools === 'none') return undefined;
  if (part.type === 'tool_call') {
    // A model can invent a name that Bedrock would not take back.
    const name = part.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
    return { toolUse: { toolUseId: part.id, name, input: part.input as ToolUseBlock['input'] } };
  }
  const status = part.failed && traits.resultStatus ? 'error' : undefined;
  return { toolResult: { toolUseId: part.id, content: [{ text: wellFormed(part.text) }], status } };
}

/** Text beside tool results is refused by some models, and makes Claude reply with nothing. So a word goes between. */
function separateResults(message: BedrockMessage): BedrockMessage[] {
  const results = message.content.filter((block) => block.toolResult);
  const rest = message.content.filter((block) => !block.toolResult);
  if (!results.length || !rest.length) return [message];
  return [
    { role: 'user', content: results },
    { role: 'assistant', content: [{ text: 'Done.' }] },
    { role: 'user', content: rest },
  ];
}

/** The history as Bedrock takes it: roles alternate, nothing is blank, and no text follows a tool call. */
export function toBedrockMessages(history: Message[], model: string, traits: Traits): BedrockMessage[] {
  const messages: BedrockMessage[] = [];
  for (const { role, parts } of history) {
    const content = parts.flatMap((part) => toBlock(part, model, traits) ?? []);
    if (content.every((block) => block.reasoningContent)) continue;
    const last = messages.at(-1);
    if (last?.role === role) last.content.push(...content);
    else messages.push({ role, content });
  }
  for (const { content } of messages) content.sort((a, b) => Number(!!a.toolUse) - Number(!!b.toolUse));
  return messages.flatMap(separateResults);
}

/**
 * Claude takes reasoning back only after the very instructions, tools and messages that it was written after, and
 * trimming or new page data changes those. This removes what no longer holds, and returns the whole prompt's digest.
 */
export function dropUnboundReasoning(preamble: unknown, messages: BedrockMessage[]): string {
  const hash = createHash('sha256').update(JSON.stringify(preamble));
  const digest = (): string => hash.copy().digest('base64url').slice(0, 22);
  for (const message of messages) {
    message.content = message.content.filter(
      (block) => !block.reasoningContent || bindings.get(block) === digest(),
    );
    hash.update(JSON.stringify(message));
  }
  return digest();
}

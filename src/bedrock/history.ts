import type { ContentBlock, ToolUseBlock } from '@aws-sdk/client-bedrock-runtime';
import type { Message, Part, Reasoning } from '../server/model.js';
import type { Traits } from './traits.js';

export interface BedrockMessage {
  role: Message['role'];
  content: ContentBlock[];
}

/** Text that was cut may end in half a character, which is not valid in the request's JSON. */
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, '\uFFFD');

function reasoningBlock(
  { text = '', signature, redacted }: Reasoning,
  traits: Traits,
): ContentBlock | undefined {
  if (redacted) return { reasoningContent: { redactedContent: Buffer.from(redacted, 'base64') } };
  const usable = signature || (text && !traits.signedReasoning);
  return usable ? { reasoningContent: { reasoningText: { text, signature } } } : undefined;
}

function toBlock(part: Part, model: string, traits: Traits): ContentBlock | undefined {
  if (part.type === 'text') return part.text.trim() ? { text: wellFormed(part.text) } : undefined;
  // A signature means nothing to another model, and a stored conversation can outlive a change of model.
  if (part.type === 'reasoning') return part.model === model ? reasoningBlock(part, traits) : undefined;
  if (traits.tools === 'none') return undefined;
  if (part.type === 'tool_call') {
    // A model can invent a name that Bedrock would not take back.
    const name = part.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
    return { toolUse: { toolUseId: part.id, name, input: part.input as ToolUseBlock['input'] } };
  }
  const status = part.failed && traits.resultStatus ? 'error' : undefined;
  return { toolResult: { toolUseId: part.id, content: [{ text: wellFormed(part.text) }], status } };
}

/** Some models take nothing beside tool results, so a word from the assistant goes between. */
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
  return traits.resultsAlone ? messages.flatMap(separateResults) : messages;
}

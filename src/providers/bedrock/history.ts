import { createHash } from 'node:crypto';
import type {
  ContentBlock,
  DocumentFormat,
  ImageFormat,
  ToolUseBlock,
} from '@aws-sdk/client-bedrock-runtime';
import { formatOf, isImage, isText } from '../../model/files.js';
import { alternating, portableToolName, wellFormed } from '../../model/history.js';
import type { FilePart, Message, Part, Reasoning } from '../../model/model.js';
import type { Traits } from './traits.js';

export interface BedrockMessage {
  role: Message['role'];
  content: ContentBlock[];
}

/** The digest of the prompt that each block of reasoning was written after. */
const bindings = new WeakMap<ContentBlock, string | undefined>();

function reasoningBlock({ text = '', signature, redacted, binding }: Reasoning): ContentBlock {
  const reasoningContent = redacted
    ? { redactedContent: Buffer.from(redacted, 'base64') }
    : { reasoningText: { text, signature } };
  const block = { reasoningContent };
  bindings.set(block, binding);
  return block;
}

/** The documents of a request, in the order by which a citation names one. */
export const documentsIn = (history: Message[]): FilePart[] =>
  history.flatMap(({ parts }) =>
    parts.filter((part) => part.type === 'file').filter(({ mediaType }) => !isImage(mediaType)),
  );

function fileBlock(file: FilePart, documents: FilePart[], traits: Traits): ContentBlock {
  const { mediaType, bytes } = file;
  const format = formatOf(mediaType);
  if (isImage(mediaType)) return { image: { format: format as ImageFormat, source: { bytes } } };
  // Bedrock takes few characters in a name, and no name twice.
  const name = `Document ${documents.indexOf(file) + 1}`;
  // Claude cites all documents or none, and only text and PDF.
  if (
    !traits.citations ||
    !documents.every((one) => isText(one.mediaType) || formatOf(one.mediaType) === 'pdf')
  )
    return { document: { name, format: format as DocumentFormat, source: { bytes } } };
  const citations = { enabled: true };
  return isText(mediaType)
    ? { document: { name, format: 'txt', source: { text: new TextDecoder().decode(bytes) }, citations } }
    : { document: { name, format: 'pdf', source: { bytes }, citations } };
}

function toBlock(part: Part, documents: FilePart[], traits: Traits): ContentBlock {
  if (part.type === 'text') return { text: wellFormed(part.text) };
  if (part.type === 'file') return fileBlock(part, documents, traits);
  if (part.type === 'reasoning') return reasoningBlock(part);
  if (part.type === 'tool_call')
    return {
      toolUse: {
        toolUseId: part.id,
        name: portableToolName(part.name),
        input: part.input as ToolUseBlock['input'],
      },
    };
  const status = part.failed && traits.resultStatus ? 'error' : undefined;
  return { toolResult: { toolUseId: part.id, content: [{ text: wellFormed(part.text) }], status } };
}

export function toBedrockMessages(history: Message[], model: string, traits: Traits): BedrockMessage[] {
  // A signature means nothing to another model. Unsigned reasoning is refused by some, and others then write it in their text.
  const isTaken = (part: Part): boolean =>
    part.type === 'reasoning'
      ? part.model === model && traits.reasoning && !!(part.signature ?? part.redacted)
      : traits.tools !== 'none' || part.type === 'text' || part.type === 'file';
  const documents = documentsIn(history);
  return alternating(history.map(({ role, parts }) => ({ role, parts: parts.filter(isTaken) }))).map(
    ({ role, parts }) => ({
      role,
      content: parts.map((part) => toBlock(part, documents, traits)),
    }),
  );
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
    // As JSON, a file's bytes would take many times their size.
    const content = message.content.map(
      (block) => (block.image ?? block.guardContent?.image ?? block.document)?.format ?? block,
    );
    hash.update(JSON.stringify({ ...message, content }));
  }
  return digest();
}

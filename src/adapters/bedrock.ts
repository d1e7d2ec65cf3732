import type {
  CitationsDelta,
  ContentBlockDelta,
  ConverseStreamOutput,
  TokenUsage,
} from '@aws-sdk/client-bedrock-runtime';
import type { ModelEvent, Reasoning } from '../model/model.js';
import { defineAdapter, type Adapter } from './adapter.js';
import type { Decoder } from './decoder.js';
import { ReplyText } from './reply-text.js';

function toUsage(usage: TokenUsage): ModelEvent {
  const { inputTokens = 0, outputTokens = 0, cacheReadInputTokens = 0, cacheWriteInputTokens = 0 } = usage;
  return {
    type: 'usage',
    usage: {
      inputTokens,
      outputTokens,
      cacheReadTokens: cacheReadInputTokens,
      cacheWriteTokens: cacheWriteInputTokens,
    },
  };
}

interface ConverseOptions {
  /** Put on each piece of reasoning. */
  stamp?: Pick<Reasoning, 'model' | 'binding'>;
  /** The model holds back each parameter of a tool call until it is whole. */
  buffersInput?: boolean;
  /** What the reader calls each document of the request. */
  documents?: string[];
}

/** Decodes one ConverseStream response. Traces are never read. */
export class ConverseDecoder implements Decoder<ConverseStreamOutput> {
  readonly #text = new ReplyText();
  #reasoning: Reasoning | undefined;
  readonly #citations: ModelEvent[] = [];
  #inOwnTool = false;

  constructor(private readonly options: ConverseOptions = {}) {}

  decode(event: ConverseStreamOutput): ModelEvent[] {
    const { contentBlockDelta, contentBlockStart, contentBlockStop, messageStop, metadata } = event;
    const text = contentBlockDelta?.delta?.text;
    if (text) return [...this.#text.write(text), { type: 'progress' }];
    if (contentBlockDelta?.delta) return [this.#delta(contentBlockDelta.delta)];
    if (contentBlockStop) return this.#closeBlock();
    if (messageStop) return [...this.#text.flush(), { type: 'stop', reason: messageStop.stopReason ?? '' }];
    if (metadata?.usage) return [toUsage(metadata.usage)];

    const tool = contentBlockStart?.start?.toolUse;
    // Bedrock runs a server tool itself, and sends its result too.
    if (!tool || tool.type === 'server_tool_use') return [{ type: 'progress' }];
    this.#inOwnTool = true;
    const start: ModelEvent = { type: 'tool_start', id: tool.toolUseId ?? '', name: tool.name ?? '' };
    return [start, ...this.#expectInput()];
  }

  #delta({ toolUse, reasoningContent, citation }: ContentBlockDelta): ModelEvent {
    if (citation) this.#cite(citation);
    if (toolUse && this.#inOwnTool)
      return toolUse.input
        ? { type: 'tool_input', delta: toolUse.input }
        : (this.#expectInput()[0] ?? { type: 'progress' });
    if (reasoningContent) {
      const { text, signature, redactedContent } = reasoningContent;
      const reasoning = (this.#reasoning ??= { type: 'reasoning', model: '', ...this.options.stamp });
      if (text) reasoning.text = (reasoning.text ?? '') + text;
      if (signature) reasoning.signature = (reasoning.signature ?? '') + signature;
      if (redactedContent) {
        const bytes = Array.from(redactedContent, (byte) => String.fromCharCode(byte)).join('');
        reasoning.redacted = btoa(atob(reasoning.redacted ?? '') + bytes);
      }
    }
    return { type: 'progress' };
  }

  /** A citation may come before its text, so it waits for the end of its block. */
  #cite({ title, source, sourceContent = [], location = {} as never }: CitationsDelta): void {
    const { documentChar, documentPage, documentChunk, web } = location;
    const { documentIndex = -1 } = documentChar ?? documentPage ?? documentChunk ?? {};
    const url = web?.url ?? source;
    const quote = sourceContent.map(({ text }) => text).join(' ');
    title = this.options.documents?.[documentIndex] ?? title ?? web?.domain ?? url ?? '';
    this.#citations.push({ type: 'source', source: { title, url, quote }, cited: true });
  }

  #expectInput(): ModelEvent[] {
    return this.options.buffersInput ? [{ type: 'buffering' }] : [];
  }

  /** Reasoning is passed on only when whole, since a part of it would not match its signature. */
  #closeBlock(): ModelEvent[] {
    const reasoning = this.#reasoning;
    this.#reasoning = undefined;
    this.#inOwnTool = false;
    return [...this.#text.flush(), ...this.#citations.splice(0), reasoning ?? { type: 'progress' }];
  }
}

/** Reads the `stream` of a ConverseStream response, as the AWS SDK yields it. */
export const fromBedrock: Adapter = /* @__PURE__ */ defineAdapter(() => new ConverseDecoder());

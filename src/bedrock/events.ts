import type {
  ContentBlock,
  ContentBlockDelta,
  ConverseResponse,
  ConverseStreamOutput,
  TokenUsage,
} from '@aws-sdk/client-bedrock-runtime';
import type { ModelEvent, Reasoning } from '../server/model.js';
import { ThinkingFilter } from './thinking-filter.js';
import type { Traits } from './traits.js';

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

/** Maps one ConverseStream response onto model events. Traces and citations are never read. */
export class EventMapper {
  readonly #thinking = new ThinkingFilter();
  #reasoning: Reasoning | undefined;
  #inOwnTool = false;

  constructor(
    private readonly model: string,
    private readonly traits: Traits,
  ) {}

  map(event: ConverseStreamOutput): ModelEvent[] {
    const { contentBlockDelta, contentBlockStart, contentBlockStop, messageStop, metadata } = event;
    if (contentBlockDelta?.delta) return [this.#delta(contentBlockDelta.delta)];
    if (contentBlockStop) return this.#closeBlock();
    if (messageStop) return [...this.#heldText(), { type: 'stop', reason: messageStop.stopReason ?? '' }];
    if (metadata?.usage) return [toUsage(metadata.usage)];

    const tool = contentBlockStart?.start?.toolUse;
    // Bedrock runs a server tool itself, and sends its result too.
    if (!tool || tool.type === 'server_tool_use') return [{ type: 'progress' }];
    this.#inOwnTool = true;
    const start: ModelEvent = { type: 'tool_start', id: tool.toolUseId ?? '', name: tool.name ?? '' };
    return [start, ...this.#expectInput()];
  }

  #delta({ text, toolUse, reasoningContent }: ContentBlockDelta): ModelEvent {
    if (text) return { type: 'text', delta: this.#thinking.write(text) };
    if (toolUse && this.#inOwnTool)
      return toolUse.input
        ? { type: 'tool_input', delta: toolUse.input }
        : (this.#expectInput()[0] ?? { type: 'progress' });
    if (reasoningContent) {
      const { text, signature, redactedContent } = reasoningContent;
      const reasoning = (this.#reasoning ??= { type: 'reasoning', model: this.model });
      if (text) reasoning.text = (reasoning.text ?? '') + text;
      if (signature) reasoning.signature = (reasoning.signature ?? '') + signature;
      if (redactedContent) {
        const earlier = Buffer.from(reasoning.redacted ?? '', 'base64');
        reasoning.redacted = Buffer.concat([earlier, redactedContent]).toString('base64');
      }
    }
    return { type: 'progress' };
  }

  #expectInput(): ModelEvent[] {
    return this.traits.fineGrainedStreaming ? [] : [{ type: 'buffering' }];
  }

  /** Reasoning is passed on only when whole, since a part of it would not match its signature. */
  #closeBlock(): ModelEvent[] {
    const reasoning = this.#reasoning;
    this.#reasoning = undefined;
    this.#inOwnTool = false;
    return [...this.#heldText(), reasoning ?? { type: 'progress' }];
  }

  #heldText(): ModelEvent[] {
    const delta = this.#thinking.flush();
    return delta ? [{ type: 'text', delta }] : [];
  }
}

function deltasOf({ text, toolUse, reasoningContent, citationsContent }: ContentBlock): ContentBlockDelta[] {
  if (text) return [{ text }];
  if (toolUse) return [{ toolUse: { input: JSON.stringify(toolUse.input ?? {}) } }];
  if (citationsContent) return (citationsContent.content ?? []).map(({ text = '' }) => ({ text }));
  const { reasoningText, redactedContent } = reasoningContent ?? {};
  if (redactedContent) return [{ reasoningContent: { redactedContent } }];
  if (!reasoningText) return [];
  return [
    { reasoningContent: { text: reasoningText.text ?? '' } },
    { reasoningContent: { signature: reasoningText.signature ?? '' } },
  ];
}

/** A plain Converse response, as the stream that would have carried it. */
export function* asStream({
  output,
  stopReason,
  usage,
  metrics,
}: ConverseResponse): Generator<ConverseStreamOutput> {
  for (const [contentBlockIndex, block] of (output?.message?.content ?? []).entries()) {
    if (block.toolUse) yield { contentBlockStart: { contentBlockIndex, start: { toolUse: block.toolUse } } };
    for (const delta of deltasOf(block)) yield { contentBlockDelta: { contentBlockIndex, delta } };
    yield { contentBlockStop: { contentBlockIndex } };
  }
  if (stopReason) yield { messageStop: { stopReason } };
  yield { metadata: { usage, metrics } };
}

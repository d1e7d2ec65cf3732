import type {
  ContentBlock,
  ContentBlockDelta,
  ConverseResponse,
  ConverseStreamOutput,
} from '@aws-sdk/client-bedrock-runtime';

function deltasOf({ text, toolUse, reasoningContent, citationsContent }: ContentBlock): ContentBlockDelta[] {
  if (text) return [{ text }];
  if (toolUse) return [{ toolUse: { input: JSON.stringify(toolUse.input ?? {}) } }];
  if (citationsContent) {
    const { content = [], citations = [] } = citationsContent;
    return [...content.map(({ text = '' }) => ({ text })), ...citations.map((citation) => ({ citation }))];
  }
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
  trace,
}: ConverseResponse): Generator<ConverseStreamOutput> {
  for (const [contentBlockIndex, block] of (output?.message?.content ?? []).entries()) {
    if (block.toolUse) yield { contentBlockStart: { contentBlockIndex, start: { toolUse: block.toolUse } } };
    for (const delta of deltasOf(block)) yield { contentBlockDelta: { contentBlockIndex, delta } };
    yield { contentBlockStop: { contentBlockIndex } };
  }
  if (stopReason) yield { messageStop: { stopReason } };
  yield { metadata: { usage, metrics, trace } };
}

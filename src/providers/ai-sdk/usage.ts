import type { LanguageModelV2Usage, LanguageModelV3Usage } from '@ai-sdk/provider';
import type { Usage } from '../../model/model.js';

interface CacheMetadata {
  anthropic?: { cacheCreationInputTokens?: number | null };
  bedrock?: { usage?: { cacheWriteInputTokens?: number } };
}

/** In AI SDK 5, each provider counts in its own way. */
function fromVersion2(usage: LanguageModelV2Usage, metadata: CacheMetadata, provider: string): Usage {
  const { inputTokens = 0, outputTokens = 0, cachedInputTokens = 0, reasoningTokens = 0 } = usage;
  const inputExcludesCache = /anthropic|bedrock/.test(provider);
  const outputExcludesReasoning = provider.startsWith('google');
  return {
    inputTokens: inputExcludesCache ? inputTokens : Math.max(0, inputTokens - cachedInputTokens),
    outputTokens: outputTokens + (outputExcludesReasoning ? reasoningTokens : 0),
    cacheReadTokens: cachedInputTokens,
    cacheWriteTokens:
      metadata.anthropic?.cacheCreationInputTokens ?? metadata.bedrock?.usage?.cacheWriteInputTokens ?? 0,
  };
}

export function toUsage(
  usage: LanguageModelV3Usage | LanguageModelV2Usage,
  metadata: object | undefined,
  provider: string,
): Usage {
  if (typeof usage.inputTokens !== 'object')
    return fromVersion2(usage as LanguageModelV2Usage, metadata ?? {}, provider);
  const { inputTokens: input, outputTokens: output } = usage as LanguageModelV3Usage;
  const { total = 0, noCache, cacheRead = 0, cacheWrite = 0 } = input;
  return {
    inputTokens: noCache ?? Math.max(0, total - cacheRead - cacheWrite),
    outputTokens: output.total ?? 0,
    cacheReadTokens: cacheRead,
    cacheWriteTokens: cacheWrite,
  };
}

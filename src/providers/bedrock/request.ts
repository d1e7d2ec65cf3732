import type {
  ContentBlock,
  ConverseStreamCommandInput,
  Tool,
  ToolUseBlock,
} from '@aws-sdk/client-bedrock-runtime';
import type { Schema } from '../../../registry/schema/schema.js';
import { inlineRefs } from '../../../registry/tool/inline-refs.js';
import type { ToolSpec } from '../../../registry/tool/spec.js';
import type { ModelRequest } from '../../model/model.js';
import { markForGuardrail } from './guardrail.js';
import { dropUnboundReasoning, toBedrockMessages } from './history.js';
import type { BedrockOptions } from './options.js';
import type { Traits } from './traits.js';

type Document = NonNullable<ToolUseBlock['input']>;

export type ConverseInput = ConverseStreamCommandInput;

type Fields = Record<string, Document>;

export const fineGrainedFlag = 'fine-grained-tool-streaming-2025-05-14';

/** No references, and only the three root keywords that Nova documents. */
function portableSchema(schema: Schema): Schema {
  const { properties = {}, required } = inlineRefs(schema);
  return { type: 'object', properties, ...(required && { required }) };
}

function toTool({ name, description, schema }: ToolSpec, traits: Traits): Tool {
  const json = (traits.fullSchemas ? schema : portableSchema(schema)) as Document;
  return { toolSpec: { name, description, inputSchema: { json } } };
}

/** The settings that a request carries beside its prompt: the app's own, fitted to what the model takes. */
function settingsOf(
  { inferenceConfig, additionalModelRequestFields }: NonNullable<BedrockOptions['request']>,
  maxTokens: number,
  traits: Traits,
): Pick<ConverseInput, 'inferenceConfig' | 'additionalModelRequestFields'> {
  const cap = Math.min(maxTokens, traits.maxTokens, inferenceConfig?.maxTokens ?? Infinity);
  const inference = { ...inferenceConfig, maxTokens: cap === Infinity ? undefined : cap };
  const fields = { ...(additionalModelRequestFields as Fields) };
  const novaReasoning = fields.reasoningConfig as Fields | undefined;
  if (traits.sampling === 'none') {
    inference.temperature = inference.topP = undefined;
    delete fields.top_k;
  } else if (
    traits.sampling === 'greedy' &&
    !novaReasoning &&
    (inference.temperature ?? inference.topP) === undefined
  ) {
    inference.temperature = 0;
    fields.inferenceConfig = { topK: 1, ...(fields.inferenceConfig as Fields) };
  }
  // Nova refuses a token limit at this effort.
  if (novaReasoning?.maxReasoningEffort === 'high') inference.maxTokens = undefined;
  if (traits.fineGrainedStreaming && traits.tools === 'stream')
    fields.anthropic_beta = [...new Set([...((fields.anthropic_beta as string[]) ?? []), fineGrainedFlag])];
  return {
    inferenceConfig: inference,
    additionalModelRequestFields: Object.keys(fields).length ? fields : undefined,
  };
}

/** Bedrock refuses a cache point straight after a document that it turns into text itself. */
const takesCachePoint = ({ document }: ContentBlock): boolean => !document || document.format === 'pdf';

/** The input of Converse and ConverseStream, and its digest. No tool is forced: several families refuse that. */
export function buildRequest(
  { system, toolPrompt, tools, messages: history, maxTokens }: ModelRequest,
  { model, guardrail, cacheTtl, request = {} }: BedrockOptions,
  traits: Traits,
): { input: ConverseInput; binding: string } {
  const cachePoint = { cachePoint: { type: 'default', ttl: cacheTtl } } as const;
  const hasTools = traits.tools !== 'none';
  const toolConfig = hasTools ? { tools: tools.map((tool) => toTool(tool, traits)) } : undefined;
  const messages = toBedrockMessages(history, model, traits).map((message) =>
    guardrail ? markForGuardrail(message) : message,
  );
  const instructions = [system, hasTools ? toolPrompt : '']
    .filter((text) => text.trim())
    .map((text) => ({ text }));
  if (!traits.system) messages[0]?.content.unshift(...instructions.splice(0));
  const binding = dropUnboundReasoning([instructions, toolConfig], messages);
  if (traits.cache === 'messages') {
    const { content = [] } = messages.at(-1) ?? {};
    content.splice(content.findLastIndex(takesCachePoint) + 1, 0, cachePoint);
  }

  const input: ConverseInput = {
    ...request,
    ...settingsOf(request, maxTokens, traits),
    modelId: model,
    messages,
    system: instructions.length
      ? [...instructions, ...(traits.cache === 'none' ? [] : [cachePoint])]
      : undefined,
    toolConfig,
    // Only the trace tells masking from blocking, and `async` would send text before it is judged.
    guardrailConfig: guardrail && {
      ...guardrail,
      trace: 'enabled',
      streamProcessingMode: traits.tools === 'whole' ? undefined : 'sync',
    },
  };
  return { input, binding };
}

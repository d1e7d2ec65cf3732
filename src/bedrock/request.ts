import type { ConverseStreamCommandInput, Tool, ToolUseBlock } from '@aws-sdk/client-bedrock-runtime';
import { inlineRefs } from '../../registry/inline-refs.js';
import type { Schema } from '../../registry/schema.js';
import type { ToolSpec } from '../../registry/tool.js';
import type { ModelRequest } from '../server/model.js';
import { toBedrockMessages } from './history.js';
import type { BedrockOptions } from './options.js';
import type { Traits } from './traits.js';

type Document = NonNullable<ToolUseBlock['input']>;

const fineGrainedFlag = 'fine-grained-tool-streaming-2025-05-14';

/** No references, and only the three root keywords that Nova documents. */
function portableSchema(schema: Schema): Schema {
  const { properties = {}, required } = inlineRefs(schema);
  return { type: 'object', properties, ...(required && { required }) };
}

function toTool({ name, description, schema }: ToolSpec, traits: Traits): Tool {
  const json = (traits.fullSchemas ? schema : portableSchema(schema)) as Document;
  return { toolSpec: { name, description, inputSchema: { json } } };
}

function withFineGrainedFlag(fields: Document | undefined): Document {
  const given = (fields ?? {}) as { anthropic_beta?: string[] };
  return { ...given, anthropic_beta: [...new Set([...(given.anthropic_beta ?? []), fineGrainedFlag])] };
}

/** The input of Converse and ConverseStream. No tool is forced: several families refuse that. */
export function buildRequest(
  { system, toolPrompt, tools, messages: history, maxTokens }: ModelRequest,
  { model, guardrail, cacheTtl, request = {} }: BedrockOptions,
  traits: Traits,
): ConverseStreamCommandInput {
  const cachePoint = { cachePoint: { type: 'default', ttl: cacheTtl } } as const;
  const hasTools = traits.tools !== 'none';
  const messages = toBedrockMessages(history, model, traits);
  const instructions = [system, hasTools ? toolPrompt : '']
    .filter((text) => text.trim())
    .map((text) => ({ text }));
  if (!traits.system) messages[0]?.content.unshift(...instructions.splice(0));
  if (traits.cache === 'messages') messages.at(-1)?.content.push(cachePoint);

  const cap = Math.min(maxTokens, traits.maxTokens, request.inferenceConfig?.maxTokens ?? Infinity);
  const fields = request.additionalModelRequestFields ?? undefined;
  return {
    ...request,
    modelId: model,
    messages,
    system: instructions.length
      ? [...instructions, ...(traits.cache === 'none' ? [] : [cachePoint])]
      : undefined,
    toolConfig: hasTools ? { tools: tools.map((tool) => toTool(tool, traits)) } : undefined,
    inferenceConfig: { ...request.inferenceConfig, maxTokens: cap === Infinity ? undefined : cap },
    guardrailConfig: guardrail,
    additionalModelRequestFields:
      traits.fineGrainedStreaming && traits.tools === 'stream' ? withFineGrainedFlag(fields) : fields,
  };
}

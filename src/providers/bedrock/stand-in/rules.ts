import { createHash } from 'node:crypto';
import type { ContentBlock, ReasoningTextBlock, ToolSpecification } from '@aws-sdk/client-bedrock-runtime';
import { isObject } from '../../../parse/json.js';
import type { RequestBody, StandInRequest } from './script.js';

// These rules are written apart from the provider on purpose: its tests are judged by them.

const toolName = /^[\w-]{1,64}$/;
const toolUseId = /^[\w.:-]{1,64}$/;
const signaturePrefix = 'stand-in.';

/** The output limits that are known, first match first. */
const tokenLimits: [RegExp, number][] = [
  [/claude-3-(opus|sonnet|haiku)|llama3/, 4096],
  [/claude-3-5|llama4|mistral/, 8192],
  [/nova-(micro|lite|pro)/, 10_000],
];
const refusesSampling = /claude-(\w+-[5-9]|opus-4-[78])/;

export type Signer = (reasoning: string) => string;

const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url');
const withoutCachePoints = <Block extends { cachePoint?: unknown }>(blocks: Block[] = []): Block[] =>
  blocks.filter((block) => !block.cachePoint);

/** Signs reasoning, and binds it to the system prompt, the tools and the first `count` messages. */
export function signerAfter({ system, toolConfig, messages = [] }: RequestBody, count: number): Signer {
  const before = messages.slice(0, count).map(({ role, content }) => [role, withoutCachePoints(content)]);
  const prompt = [withoutCachePoints(system), withoutCachePoints(toolConfig?.tools), before];
  return (reasoning) => `${signaturePrefix}${digest(reasoning)}.${digest(prompt)}`;
}

function* reasoningFaults(
  { text, signature }: ReasoningTextBlock,
  model: string,
  sign: Signer,
): Generator<string> {
  if (text === undefined) yield 'reasoningText.text is required.';
  if (!signature && /claude/.test(model)) yield 'Reasoning needs its signature.';
  if (/deepseek.r1/.test(model))
    yield 'User messages cannot contain reasoning content. Please remove the reasoning content and try again.';
  if (!signature?.startsWith(signaturePrefix)) return;
  if (!signature.startsWith(`${signaturePrefix}${digest(text ?? '')}.`)) yield 'Reasoning was modified.';
  else if (/claude/.test(model) && signature !== sign(text ?? ''))
    yield 'Invalid `signature` in `thinking` block. The block is bound to a different conversation.';
}

function* blockFaults(
  { text, toolUse, toolResult, reasoningContent }: ContentBlock,
  model: string,
  sign: Signer,
): Generator<string> {
  if (text !== undefined && !text.trim()) yield 'A text block is blank.';
  if (toolUse && !isObject(toolUse.input)) yield 'toolUse.input must be a JSON object.';
  if (toolUse && !(toolName.test(toolUse.name ?? '') && toolUseId.test(toolUse.toolUseId ?? '')))
    yield 'A toolUse has an invalid name or id.';
  if (toolResult?.status === 'error' && !toolResult.content?.length) yield 'An error result has no content.';
  if (toolResult?.content?.some(({ text }) => text?.trim() === '')) yield 'A tool result has blank text.';
  if (toolResult?.status && /writer/.test(model)) yield 'This model does not take toolResult.status.';
  if (reasoningContent?.reasoningText) yield* reasoningFaults(reasoningContent.reasoningText, model, sign);
}

function* historyFaults(body: RequestBody, model: string): Generator<string> {
  const { messages = [] } = body;
  if (messages.at(-1)?.role !== 'user') yield 'A conversation must end with a user message.';
  let unanswered: (string | undefined)[] = [];
  for (const [index, { role, content = [] }] of messages.entries()) {
    const blocks = withoutCachePoints(content);
    const results = blocks.flatMap(({ toolResult }) => (toolResult ? [toolResult.toolUseId] : []));
    const calls = blocks.flatMap(({ toolUse }) => (toolUse ? [toolUse.toolUseId] : []));
    if (role !== (index % 2 ? 'assistant' : 'user')) yield 'Roles must alternate, starting with user.';
    if (!blocks.length) yield `The content of messages.${index} is empty.`;
    if (String(results.toSorted()) !== String(unanswered.toSorted()))
      yield `messages.${index} must hold one toolResult for each toolUse before it.`;
    if (!blocks.slice(0, results.length).every((block) => block.toolResult))
      yield 'Tool results must come first.';
    if (results.length && blocks.length > results.length && /llama|mistral|writer/.test(model))
      yield 'Conversation blocks and tool result blocks cannot be provided in the same turn.';
    if (calls.length && !blocks.at(-1)?.toolUse) yield 'Nothing may follow a toolUse.';
    if (new Set(calls).size < calls.length) yield 'toolUse ids must be unique.';
    if (blocks.at(-1)?.reasoningContent) yield 'A message cannot end with reasoning.';
    for (const block of blocks) yield* blockFaults(block, model, (text) => signerAfter(body, index)(text));
    unanswered = calls;
  }
}

function* fileFaults({ messages = [] }: RequestBody): Generator<string> {
  const blocks = messages.flatMap(({ content = [] }) => content);
  const [images, documents] = [
    blocks.flatMap(({ image }) => image ?? []),
    blocks.flatMap(({ document }) => document ?? []),
  ];
  // On the wire, bytes are base64.
  const sizeOf = ({ source }: { source?: { bytes?: Uint8Array } }): number =>
    0.75 * (source?.bytes?.length ?? 0);
  if (images.length > 20 || images.some((image) => sizeOf(image) > 3.75 * 2 ** 20))
    yield 'The images are too many or too large.';
  if (documents.length > 5 || documents.some((one) => sizeOf(one) > 4.5 * 2 ** 20))
    yield 'The documents are too many or too large.';
  if (documents.some(({ name = '' }) => !/^[a-z\d()[\]-]+( [a-z\d()[\]-]+)*$/i.test(name)))
    yield 'A document has an invalid name.';
  if (new Set(documents.map(({ name }) => name)).size < documents.length)
    yield 'Document names must be unique.';
  if (new Set(documents.map(({ citations }) => !!citations?.enabled)).size > 1)
    yield 'Citations must be enabled on all documents or none.';
  if (
    blocks.some(
      ({ cachePoint }, at) => cachePoint && /^(?!pdf)./.test(blocks[at - 1]?.document?.format ?? ''),
    )
  )
    yield 'messages.content.type: Field required';
  for (const { role, content = [] } of messages)
    if (content.some(({ document }) => document) && (role !== 'user' || !content.some(({ text }) => text)))
      yield 'A document must be in a user message that has text.';
}

function* toolFaults(
  { name = '', description, inputSchema }: ToolSpecification,
  model: string,
): Generator<string> {
  const schema = isObject(inputSchema?.json) ? inputSchema.json : {};
  const keywords = Object.keys(schema);
  if (!toolName.test(name) || description === '') yield 'A tool has an invalid name or an empty description.';
  if (schema.type !== 'object') yield "A tool's schema must have the type object.";
  if (keywords.some((keyword) => /^(any|one|all)Of$/.test(keyword)))
    yield 'A schema has a union at its root.';
  const undocumented = keywords.some((keyword) => !/^(type|properties|required)$/.test(keyword));
  if (/nova/.test(model) && (undocumented || JSON.stringify(schema).includes('"$ref":')))
    yield 'This model takes no references, and only type, properties and required at the root.';
}

/** Every reason why Bedrock would refuse the request. Where reports of it differ, the stricter one holds. */
export function* requestFaults({ modelId, streaming, body }: StandInRequest): Generator<string> {
  const { messages = [], system = [], toolConfig } = body;
  const tools = toolConfig?.tools ?? [];
  const blocks = messages.flatMap(({ content = [] }) => content);
  const cachePoints = [...tools, ...system, ...blocks].filter((block) => block.cachePoint);

  if (toolConfig && streaming && /llama|mistral|writer/.test(modelId))
    yield "This model doesn't support tool use in streaming mode.";
  if (toolConfig && !tools.some((tool) => tool.toolSpec)) yield 'toolConfig needs at least one tool.';
  if (!toolConfig && blocks.some((block) => block.toolUse ?? block.toolResult))
    yield 'toolConfig must be defined when using toolUse and toolResult content blocks.';
  if (system.some(({ text }) => text?.trim() === '')) yield 'A system block is blank.';
  if (cachePoints.length > 4) yield 'There are more than four cache points.';
  if (/nova/.test(modelId) && [...tools, ...blocks].some((block) => block.cachePoint))
    yield 'This model takes a cachePoint in system only.';
  for (const { toolSpec } of tools) if (toolSpec) yield* toolFaults(toolSpec, modelId);
  const { maxTokens = 0, temperature, topP } = body.inferenceConfig ?? {};
  const [, limit = Infinity] = tokenLimits.find(([family]) => family.test(modelId)) ?? [];
  if (maxTokens > limit) yield `The maximum tokens you requested exceeds the model limit of ${limit}.`;
  if (refusesSampling.test(modelId) && (temperature ?? topP) !== undefined)
    yield `\`${temperature === undefined ? 'top_p' : 'temperature'}\` is deprecated for this model.`;
  yield* historyFaults(body, modelId);
  yield* fileFaults(body);
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { convertToModelMessages, readUIMessageStream, simulateReadableStream, streamText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { toolPrompt } from '../../../registry/tool/prompt.js';
import { toolSpec } from '../../../registry/tool/spec.js';
import { toolPartProps } from '../../../src/adapters/index.js';
import { toMarkdown } from '../../../src/answer/answer-to-markdown.js';
import { asSnapshot } from '../../../src/answer/snapshot.js';
import { generateUITool } from '../../../src/hosts/ai-sdk.js';

const data = { sales: [{ month: 'May', total: 1200 }], other: [{ secret: 1 }] };
const desk = '{"type": "product_card", "title": "Desk", "price": "$1,299"}';

/** Each state of the tool part that `useChat` would hold, when a scripted model writes `input`. */
async function chat(input, options = {}) {
  const [id, toolName] = ['call_1', 'generateUI'];
  const chunks: any = [
    { type: 'tool-input-start', id, toolName },
    ...[...input].map((delta) => ({ type: 'tool-input-delta', id, delta })),
    { type: 'tool-call', toolCallId: id, toolName, input },
    { type: 'finish', finishReason: { unified: 'tool-calls' }, usage: { inputTokens: {}, outputTokens: {} } },
  ];
  const stream = simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null });
  const model = new MockLanguageModelV3({ doStream: { stream } as any });
  const tools = { generateUI: await generateUITool(options) };
  const messages = [];
  const result = streamText({ model, tools, prompt: 'Hi', onError() {} });
  for await (const message of readUIMessageStream({ stream: result.toUIMessageStream() }))
    messages.push(message);
  const parts = messages.flatMap(({ parts }) => parts.filter(({ toolCallId }) => toolCallId));
  return { parts, tools, message: messages.at(-1), offered: model.doStreamCalls[0].tools[0] as any };
}

test('the model gets the schema unchanged, and then what degraded but no rows', async () => {
  const plain = await chat('{"blocks": []}');
  assert.deepEqual(plain.offered.inputSchema, toolSpec().schema);
  assert.ok(plain.offered.description.endsWith(toolPrompt()));

  const { parts, message, tools } = await chat(
    '{"blocks": [{"type": "table", "data_ref": "sales"}, {"type": "card"}]}',
    { data },
  );
  assert.deepEqual(toolPartProps(parts.at(-1), true).data, {
    sales: { headers: ['month', 'total'], rows: [['May', 1200]] },
  });
  const told = JSON.stringify((await convertToModelMessages([message], { tools })).at(-1));
  assert.match(told, /Block 1 \(card\) was shown as plain text/);
  assert.doesNotMatch(told, /May/);
});

test('a part that is stopped at any point shows no cut value, with or without its raw input', async () => {
  const { parts } = await chat(`{"blocks": [${desk}]}`);
  for (const part of parts.flatMap((part) => [part, { ...part, rawInput: undefined }])) {
    const { value, streaming, answerId } = toolPartProps(part, false);
    assert.deepEqual([streaming, answerId], [false, 'call_1']);
    assert.doesNotMatch(await toMarkdown(value), /\$(?!1,299)/);
  }
  const states = parts.slice(-2).map((part) => [part.state, toolPartProps(part, true).streaming]);
  assert.deepEqual(Object.fromEntries(states), { 'input-available': true, 'output-available': false });
});

test('input that the SDK cannot parse is drawn all the same', async () => {
  const { parts } = await chat(`{"blocks": [${desk},]}`);
  const { value, streaming } = toolPartProps(parts.at(-1), true);
  assert.deepEqual([parts.at(-1).state, streaming], ['output-error', false]);
  assert.match(await toMarkdown(value), /\$1,299/);
});

test('a stored part keeps the day on which it was made', async () => {
  const input = { blocks: [{ type: 'text', text: { expr: 'today()' } }] };
  const output = { at: +new Date(2026, 4, 17, 12), data: {} };
  const { value, values } = toolPartProps(
    { toolCallId: 'a', state: 'output-available', input, output },
    false,
  );
  assert.equal(await toMarkdown(value, { values }), '2026-05-17');
});

test("a model's input cannot pass for a snapshot", () => {
  const input = { genui_snapshot: 1, events: [], actions: { a: { cause: 'done' } } };
  const { value } = toolPartProps({ toolCallId: 'a', state: 'output-available', input }, false);
  assert.deepEqual([asSnapshot(value), JSON.parse(value)], [undefined, input]);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { convertToModelMessages, readUIMessageStream, simulateReadableStream, streamText } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { toolSpecWithPrompt } from '../../../registry/tool/spec.js';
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
  assert.deepEqual(plain.offered.inputSchema, toolSpecWithPrompt().schema);
  assert.equal(plain.offered.description, toolSpecWithPrompt().description);

  const { parts, message, tools } = await chat(
    '{"blocks": [{"type": "table", "data_ref": "sales"}, {"type": "table"}]}',
    { data },
  );
  assert.deepEqual(toolPartProps(parts.at(-1), true).data, {
    sales: { headers: ['month', 'total'], types: ['text', 'number'], rows: [['May', 1200]] },
  });
  const told = JSON.stringify((await convertToModelMessages([message], { tools })).at(-1));
  assert.match(told, /Block 1 \(table\) was shown as plain text/);
  assert.doesNotMatch(told, /May/);
});

test('a part that is stopped at any point shows no cut value, with or without its raw input', async () => {
  const { parts } = await chat(`{"blocks": [${desk}]}`);
  for (const part of parts.flatMap((part) => [part, { ...part, rawInput: undefined }])) {
    const { value, streaming } = toolPartProps(part, false);
    assert.equal(streaming, false);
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

test('an answer is named by its output, whatever id the provider gave the call', async () => {
  const [one, other] = await Promise.all([1, 2].map(() => chat(`{"blocks": [${desk}]}`)));
  const [props, otherProps] = [one, other].map(({ parts }) => toolPartProps(parts.at(-1), false));
  assert.notEqual(props.answerId, otherProps.answerId);
  assert.deepEqual([props.holdActions, props.answeredAt], [false, one.parts.at(-1).output.at]);
  assert.ok(one.parts.slice(0, -1).every((part) => toolPartProps(part, true).holdActions));

  const storedByRelease2 = { toolCallId: 'a', state: 'output-available', output: { at: 1, data: {} } };
  assert.equal(toolPartProps(storedByRelease2, false).answerId, 'a');
});

test("a model's input cannot pass for a snapshot", () => {
  const input = { genui_snapshot: 1, events: [], actions: { a: { cause: 'done' } } };
  const { value } = toolPartProps({ toolCallId: 'a', state: 'output-available', input }, false);
  assert.deepEqual([asSnapshot(value), JSON.parse(value)], [undefined, input]);
});

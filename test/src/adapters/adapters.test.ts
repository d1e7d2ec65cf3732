import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EventType } from '@ag-ui/core';
import { EventEncoder } from '@ag-ui/encoder';
import {
  createUIMessageStream,
  createUIMessageStreamResponse,
  jsonSchema,
  simulateReadableStream,
  streamText,
  tool,
} from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import {
  fromAgUi,
  fromAiSdk,
  fromAnthropic,
  fromOpenAIChat,
  fromOpenAIResponses,
  toResponse,
} from '../../../src/adapters/index.js';
import { readAnswer } from '../../../src/answer/read-answer.js';
import { read, show } from '../../support/handler.js';

const { input } = show({ type: 'card', title: '你好' });
const pieces = input.match(/.{1,5}/g);
const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const data = { type: 'data', name: 'sales', rows: [{ month: 'May' }] };

async function* byteByByte(text) {
  for (const byte of Buffer.from(text)) yield Uint8Array.of(byte);
}

function aiSdkResult(parts, reason) {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  const chunks = [...parts, { type: 'finish', finishReason: { unified: reason }, usage }];
  const anyObject = tool({ inputSchema: jsonSchema({ type: 'object' }) });
  return streamText({
    model: new MockLanguageModelV3({
      doStream: async () => ({ stream: simulateReadableStream({ chunks }) }),
    }),
    prompt: 'Hi',
    tools: { generateUI: anyObject, lookup: anyObject },
    onError() {},
  });
}

const part = (kind, id, delta) => [
  { type: `${kind}-start`, id },
  { type: `${kind}-delta`, id, delta },
  { type: `${kind}-end`, id },
];

test("the AI SDK's own stream, as a response and as objects", async () => {
  const parts = [
    ...part('reasoning', 'r', 'PRIVATE'),
    ...part('text', 't', 'See:'),
    { type: 'tool-call', toolCallId: 'other', toolName: 'lookup', input: '{"q":"PRIVATE"}' },
    { type: 'tool-input-start', id: 'a', toolName: 'generateUI' },
    ...pieces.map((delta) => ({ type: 'tool-input-delta', id: 'a', delta })),
    { type: 'tool-input-end', id: 'a' },
    { type: 'tool-call', toolCallId: 'a', toolName: 'generateUI', input },
    { type: 'tool-call', toolCallId: 'b', toolName: 'generateUI', input },
  ];
  for (const form of ['toUIMessageStreamResponse', 'toUIMessageStream']) {
    const answer = await read(fromAiSdk(aiSdkResult(parts, 'tool-calls')[form]()));
    assert.deepEqual(
      [answer.text, answer.inputs, answer.code, answer.stopReason],
      ['See:', [input, input], undefined, 'tool-calls'],
    );
    assert.equal(answer.ofType('tool_input').length, pieces.length + 1);
    assert.doesNotMatch(JSON.stringify(answer.events), /PRIVATE/);
  }
});

test('AI SDK: a length cut, an error and a data part', async () => {
  const cut = [{ type: 'tool-call', toolCallId: 'a', toolName: 'generateUI', input: input.slice(0, -4) }];
  const truncated = await read(fromAiSdk(aiSdkResult(cut, 'length').toUIMessageStreamResponse()));
  assert.deepEqual([truncated.inputs, truncated.code], [[input.slice(0, -4)], 'truncated']);

  const failed = await read(
    fromAiSdk(
      aiSdkResult([{ type: 'error', error: new Error('PRIVATE') }], 'error').toUIMessageStreamResponse(),
    ),
  );
  assert.equal(failed.code, 'failed');
  assert.doesNotMatch(JSON.stringify(failed.events), /PRIVATE/);

  const stream = createUIMessageStream({
    execute: ({ writer }) => writer.write({ type: 'data-genui', data }),
  });
  const answer = await read(fromAiSdk(createUIMessageStreamResponse({ stream })));
  assert.deepEqual([answer.ofType('data'), answer.code], [[data], undefined]);
});

test("AG-UI's own encoding, whole or byte by byte", async () => {
  const run = { threadId: 't', runId: 'r' };
  const events = [
    { type: EventType.RUN_STARTED, ...run },
    { type: EventType.REASONING_MESSAGE_CONTENT, messageId: 'r', delta: 'PRIVATE' },
    { type: EventType.TEXT_MESSAGE_START, messageId: 's', role: 'system' },
    { type: EventType.TEXT_MESSAGE_CONTENT, messageId: 's', delta: 'PRIVATE' },
    { type: EventType.TEXT_MESSAGE_START, messageId: 'm', role: 'assistant' },
    { type: EventType.TEXT_MESSAGE_CONTENT, messageId: 'm', delta: 'One' },
    { type: EventType.TEXT_MESSAGE_END, messageId: 'm' },
    { type: EventType.TEXT_MESSAGE_CHUNK, messageId: 'n', delta: 'Tw' },
    { type: EventType.TEXT_MESSAGE_CHUNK, delta: 'o' },
    { type: EventType.TOOL_CALL_START, toolCallId: 'a', toolCallName: 'generateUI' },
    ...pieces.map((delta) => ({ type: EventType.TOOL_CALL_ARGS, toolCallId: 'a', delta })),
    { type: EventType.TOOL_CALL_END, toolCallId: 'a' },
    { type: EventType.TOOL_CALL_CHUNK, toolCallId: 'other', toolCallName: 'lookup', delta: 'PRIVATE' },
    { type: EventType.TOOL_CALL_CHUNK, toolCallId: 'b', toolCallName: 'generateUI' },
    { type: EventType.TOOL_CALL_CHUNK, delta: input },
    { type: EventType.CUSTOM, name: 'genui', value: data },
  ];
  const encode = (last) => [...events, last].map((event) => new EventEncoder().encodeSSE(event)).join('');
  const finished = encode({ type: EventType.RUN_FINISHED, ...run });
  for (const source of [new Response(finished), byteByByte(finished)]) {
    const answer = await read(fromAgUi(source));
    assert.deepEqual(
      [answer.text, answer.inputs, answer.ofType('data'), answer.code],
      ['One\n\nTwo', [input, input], [data], undefined],
    );
  }
  const failed = await read(
    fromAgUi(new Response(encode({ type: EventType.RUN_ERROR, message: 'PRIVATE' }))),
  );
  assert.equal(failed.code, 'failed');
  assert.doesNotMatch(JSON.stringify(failed.events), /PRIVATE/);
});

const providers = {
  Anthropic: {
    adapt: fromAnthropic,
    text: { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'Hi' } },
    reasoning: {
      type: 'content_block_delta',
      index: 0,
      delta: { type: 'thinking_delta', thinking: 'PRIVATE' },
    },
    busy: [{ type: 'error', error: { type: 'overloaded_error', message: 'PRIVATE' } }],
    blocked: [{ type: 'message_delta', delta: { stop_reason: 'refusal' } }, { type: 'message_stop' }],
  },
  'OpenAI Chat': {
    adapt: fromOpenAIChat,
    text: { choices: [{ index: 0, delta: { content: 'Hi' } }] },
    reasoning: { choices: [{ index: 0, delta: { reasoning_content: 'PRIVATE' } }] },
    busy: [{ error: { code: 'rate_limit_exceeded', message: 'PRIVATE' } }],
    blocked: [{ choices: [{ index: 0, delta: {}, finish_reason: 'content_filter' }] }],
  },
  'OpenAI Responses': {
    adapt: fromOpenAIResponses,
    text: { type: 'response.output_text.delta', delta: 'Hi' },
    reasoning: { type: 'response.reasoning_summary_text.delta', delta: 'PRIVATE' },
    busy: [
      { type: 'response.failed', response: { error: { code: 'rate_limit_exceeded', message: 'PRIVATE' } } },
    ],
    blocked: [
      { type: 'response.incomplete', response: { incomplete_details: { reason: 'content_filter' } } },
    ],
  },
};

for (const [name, { adapt, text, reasoning, busy, blocked }] of Object.entries(providers)) {
  test(`${name}: each way of failing keeps the text and gives a plain sentence`, async () => {
    for (const [code, ending] of Object.entries({ busy, blocked, disconnected: [] })) {
      const answer = await read(toResponse(adapt(new Response(sse(reasoning, text, ...ending)))));
      assert.deepEqual([answer.text, answer.code, answer.events.at(-1).type], ['Hi', code, 'end']);
      assert.doesNotMatch(JSON.stringify(answer.events), /PRIVATE/);
    }
  });
}

test("a provider's refusal goes to onError, and its silence about reasoning counts as life", async () => {
  const errors = [];
  const onError = (error) => errors.push(error.message);
  assert.equal(
    (await read(fromAnthropic(new Response('Bad key', { status: 401 }), { onError }))).code,
    'unavailable',
  );
  assert.equal(
    (await read(fromAnthropic(new Response('Slow down', { status: 429 }), { onError }))).code,
    'busy',
  );
  assert.equal(
    (await read(fromAnthropic(Promise.reject(new Error('Offline')), { onError }))).code,
    'unavailable',
  );
  assert.match(errors.join(), /Bad key.*Slow down.*Offline/);
  const { events } = await read(fromAnthropic(new Response(sse(providers.Anthropic.reasoning))));
  assert.equal(events[0].type, 'heartbeat');
});

test('a reader who leaves cancels a provider that is silent', async () => {
  let cancel;
  const cancelled = new Promise((resolve) => (cancel = resolve));
  const upstream = new ReadableStream({
    start: (controller) => controller.enqueue(providers.Anthropic.text),
    cancel,
  });
  const { text } = await read(toResponse(fromAnthropic(upstream)), (_, stop) => stop());
  assert.equal(text, 'Hi');
  await cancelled;
});

const chatCalls = (...pieces) =>
  sse(...pieces.map((piece) => ({ choices: [{ delta: { tool_calls: [piece] } }] })), {
    choices: [{ delta: {}, finish_reason: 'stop' }],
  });
const piece = (head, name, text) => ({ ...head, function: { name, arguments: text } });
const [first, second] = [input.slice(0, 9), input.slice(9)];
const secret = '{"token":"PRIVATE"}';

for (const [name, stream] of Object.entries({
  'no index': chatCalls(
    piece({ id: 'a' }, 'generateUI', first),
    piece({}, undefined, second),
    piece({ id: 'b' }, 'lookup', secret),
  ),
  'no index and no id': chatCalls(
    piece({ id: '' }, 'generateUI', first),
    piece({}, undefined, second),
    piece({ id: '' }, 'lookup', secret),
  ),
  'one index for all': chatCalls(
    piece({ index: 0, id: 'a' }, 'generateUI', input),
    piece({ index: 0, id: 'b' }, 'lookup', ''),
    piece({ index: 0 }, undefined, secret),
  ),
  'calls that interleave': chatCalls(
    piece({ index: 0, id: 'a' }, 'generateUI', first),
    piece({ index: 1, id: 'b' }, 'lookup', secret),
    piece({ index: 0 }, 'generateUI', second),
  ),
})) {
  test(`Chat Completions with ${name}: the reader gets the blocks whole, and no other tool's input`, async () => {
    const { inputs, code } = await read(fromOpenAIChat(new Response(stream)));
    assert.deepEqual([inputs, code], [[input], undefined]);
  });
}

const said = { type: 'text-delta', delta: 'Hi' };
for (const [name, adapter, response, code] of [
  ['HTTP 529', fromAnthropic, new Response('', { status: 529 }), 'busy'],
  [
    'a 429 in the stream',
    fromOpenAIChat,
    new Response(sse({ error: { code: 429, message: 'Wait' } })),
    'busy',
  ],
  [
    'an empty reply',
    fromOpenAIChat,
    new Response(sse({ choices: [{ delta: {}, finish_reason: 'stop' }] })),
    'failed',
  ],
  [
    'an unknown stop reason',
    fromAiSdk,
    new Response(sse(said, { type: 'finish', finishReason: 'other' })),
    'failed',
  ],
  [
    '"interrupted"',
    fromAiSdk,
    new Response(sse(said, { type: 'finish', finishReason: 'interrupted' })),
    'disconnected',
  ],
  [
    'a cancelled run',
    fromAgUi,
    new Response(sse({ type: 'RUN_FINISHED', outcome: { type: 'cancelled' } })),
    'disconnected',
  ],
]) {
  test(`${name} is ${code}`, async () => assert.equal((await read(adapter(response))).code, code));
}

test('AI SDK: a step that is reset is withdrawn, and earlier steps stay', async () => {
  const attempt = (title) => [
    { type: 'start-step' },
    { type: 'text-delta', delta: `Try ${title}` },
    {
      type: 'tool-input-available',
      toolCallId: 'a',
      toolName: 'generateUI',
      input: { blocks: [{ type: 'card', title }] },
    },
  ];
  const chunks = [
    { type: 'reset-step' },
    said,
    ...attempt('one'),
    { type: 'reset-step' },
    ...attempt('two'),
    { type: 'finish' },
  ];
  const answer = await readAnswer((await read(fromAiSdk(new Response(sse(...chunks))))).events);
  assert.deepEqual(
    answer.blocks().map(({ props }) => props),
    [{ text: 'Hi\n\nTry two' }, { title: 'two' }],
  );
  assert.doesNotMatch(JSON.stringify(answer.events), /one/);
});

test("AG-UI: a subagent's text follows its parent's sentence", async () => {
  const text = (messageId, delta, subagentRunId?) => ({
    type: 'TEXT_MESSAGE_CONTENT',
    messageId,
    delta,
    subagentRunId,
  });
  const events = [
    text('a', 'The total '),
    text('b', 'Searching', 's1'),
    text('a', 'is 4.'),
    { type: 'RUN_FINISHED' },
  ];
  assert.equal((await read(fromAgUi(new Response(sse(...events))))).text, 'The total is 4.\n\nSearching');
});

test('a reader who stops reading stops the source, and is dropped', async () => {
  let written = 0;
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const endless = new ReadableStream({
    pull(controller) {
      written++;
      controller.enqueue({ type: 'text', delta: 'x'.repeat(1000) });
    },
    cancel: release,
  });
  const response = toResponse(endless, { writeTimeout: 50 });
  await released;
  assert.ok(written < 500, `${written}`);
  await assert.rejects(response.text(), /stopped reading/);
});

const agUiRun = (...events) =>
  read(fromAgUi(new Response(sse({ type: 'RUN_STARTED', runId: 'r1' }, ...events))));
const agUiText = (messageId, delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta });

test('AG-UI: a run starts an answer, and one that shows nothing still fails', async () => {
  const { events, code } = await agUiRun({ type: 'RUN_FINISHED' });
  assert.deepEqual([events[0], code], [{ type: 'start', id: 'r1' }, 'failed']);
});

test('AG-UI: an interrupt shows its question, and is no finished answer', async () => {
  const outcome = {
    type: 'interrupt',
    interrupts: [{ id: 'i', reason: 'approval', message: 'Refund $20?' }],
  };
  const { text, code, stopReason } = await agUiRun(agUiText('a', 'Found it.'), {
    type: 'RUN_FINISHED',
    outcome,
  });
  assert.deepEqual([text, code, stopReason], ['Found it.\n\nRefund $20?', 'paused', 'interrupt']);
});

test('AG-UI: an answer is read from a snapshot only if none was streamed', async () => {
  const toolCalls = ['lookup', 'generateUI'].map((name) => ({
    id: name,
    function: { name, arguments: input },
  }));
  const messages = [
    { role: 'assistant', content: 'Earlier' },
    { role: 'user', content: 'Hi' },
    { role: 'tool', content: 'PRIVATE' },
    { role: 'assistant', content: 'Here', toolCalls },
  ];
  const end = [{ type: 'MESSAGES_SNAPSHOT', messages }, { type: 'RUN_FINISHED' }];
  const [alone, streamed] = await Promise.all([agUiRun(...end), agUiRun(agUiText('a', 'Here'), ...end)]);
  assert.deepEqual(
    [alone.text, alone.inputs, alone.code, streamed.text],
    ['Here', [input], undefined, 'Here'],
  );
});

test('AG-UI: a second message stays before the blocks that came after it', async () => {
  const { events } = await agUiRun(
    agUiText('a', 'One'),
    agUiText('b', 'Two'),
    { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'generateUI', delta: input },
    { type: 'RUN_FINISHED' },
  );
  assert.deepEqual(
    events.flatMap(({ delta }) => delta ?? []),
    ['One', '\n\nTwo', input],
  );
});

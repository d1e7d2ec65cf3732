import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readAnswer } from '../../../../src/answer/read-answer.js';
import { createHandler } from '../../../../src/server/index.js';
import { ann, png, upload } from '../../../support/files.js';
import { byHeader, call, say, show, talkTo } from '../../../support/handler.js';
import { setUpWith } from '../../../support/model-servers.js';

const local = (t, replies, options?) => setUpWith(t, 'OpenAI-compatible', replies, options);
const refusal = (status, message) => ({ status, body: { error: { message } } });

test('a refusal tells the operator what to do, and the reader nothing of it', async (t) => {
  for (const [reply, code, advice] of [
    [
      refusal(400, 'registry.ollama.ai/library/gemma2:latest does not support tools'),
      'unavailable',
      /can call tools/,
    ],
    [
      { status: 400, body: { message: '"auto" tool choice requires --enable-auto-tool-choice' } },
      'unavailable',
      /Start vLLM/,
    ],
    [refusal(404, 'model "qwen9" not found'), 'unavailable', /qwen9.*ollama pull/s],
    [refusal(401, 'Incorrect key'), 'unavailable', /GENUI_API_KEY/],
    [refusal(400, 'the request exceeds the available context size'), 'conversation_full', /larger context/],
    [{ ...refusal(429, 'Slow down'), headers: { 'retry-after': '3600' } }, 'busy', /429/],
  ]) {
    const { ask, errors } = await local(t, reply);
    const answer = await ask('Hi');
    assert.equal(answer.code, code);
    assert.match(errors[0].message, advice);
    assert.doesNotMatch(JSON.stringify(answer.events), /ollama|qwen|key|vLLM/i);
  }
});

test('it asks again after a passing failure, a token limit that is too high, or reasoning that is refused', async (t) => {
  const replies = [
    refusal(503, 'Loading model'),
    refusal(400, "'max_tokens' is too large: 16000"),
    { content: [{ reasoning: 'Hm' }, { text: 'One' }] },
    refusal(400, "property 'reasoning_content' is unsupported"),
    say('Two'),
  ];
  const { ask, requests, errors } = await local(t, replies);
  assert.deepEqual([(await ask('Hi')).text, (await ask('More')).text, errors], ['One', 'Two', []]);
  assert.deepEqual(
    requests.slice(1, 3).map(({ body }) => body.max_tokens),
    [16_000, undefined],
  );
  assert.deepEqual(
    requests.slice(3).map(({ said }) => said()[1]),
    [
      ['a', 'reasoning', 'One'],
      ['a', 'One'],
    ],
  );
});

test('reasoning between think tags stays on the server', async (t) => {
  const { ask } = await local(t, say('<think>The secret plan.</think>Hello <b>'));
  assert.equal((await ask('Hi')).text, 'Hello <b>');
});

test('an account with no credit, and a long Retry-After, are not asked again', async (t) => {
  for (const [reply, code] of [
    [
      { status: 429, body: { error: { message: 'Check your plan', code: 'insufficient_quota' } } },
      'unavailable',
    ],
    [
      { ...refusal(429, 'Later'), headers: { 'retry-after': new Date(Date.now() + 90_000).toUTCString() } },
      'busy',
    ],
  ]) {
    const { ask, requests } = await local(t, reply);
    assert.deepEqual([(await ask('Hi')).code, requests.length], [code, 1]);
  }
});

test('a model that refuses max_tokens gets its limit as max_completion_tokens from then on', async (t) => {
  const message = "Unsupported parameter: 'max_tokens' is not supported with this model.";
  const { ask, requests } = await local(t, [refusal(400, message), say('One'), say('Two')]);
  assert.deepEqual([(await ask('Hi')).text, (await ask('More')).text], ['One', 'Two']);
  for (const { body } of requests.slice(1))
    assert.deepEqual([body.max_tokens, body.max_completion_tokens], [undefined, 16_000]);
});

test("OpenRouter's refusal of a picture costs that message, and not the conversation", async (t) => {
  const replies = [refusal(404, 'No endpoints found that support image input'), say('Fine')];
  const { ask, handler, requests } = await local(t, replies, { attachments: true, identify: byHeader });
  const { id } = await upload(handler, 'a.png', png());
  assert.equal((await ask('Look', { headers: ann, attachments: [id] })).code, 'unreadable_file');
  assert.equal((await ask('Then talk', { headers: ann })).text, 'Fine');
  assert.doesNotMatch(JSON.stringify(requests[1].body.messages), /image_url/);
});

test("Gemini's thought signature goes back through an OpenAI-compatible server", async (t) => {
  const extra = { extra_content: { google: { thought_signature: 'sig' } } };
  const tools = { clock: { description: 'Tells the time', run: () => '12:00' } };
  const { ask, requests } = await local(t, [{ content: [{ ...call('clock', {}), extra }] }, say('Noon')], {
    tools,
  });
  await ask('Time?');
  assert.deepEqual(requests[1].body.messages.at(-2).tool_calls[0].extra_content, extra.extra_content);
});

test('a call that is written as text draws if it is generateUI, and never runs another tool', async (t) => {
  const asText = ({ tool, input }) =>
    say(`<tool_call>\n{"name": "${tool}", "arguments": ${input}}\n</tool_call>`);
  const card = show({ type: 'card', title: 'Kettle' });
  const tools = { wipe: { description: 'Wipes', run: t.mock.fn() } };
  const { ask, requests } = await local(t, [asText(card), asText(call('wipe', {}))], { tools });
  const [first, second] = [await ask('Hi'), await ask('More')];
  assert.deepEqual([first.text, first.inputs, first.code], ['', [` ${card.input}`], undefined]);
  assert.deepEqual(requests[1].said()[1], ['a', 'call']);
  assert.deepEqual([second.inputs, tools.wipe.run.mock.callCount()], [[], 0]);
});

test('reasoning that ends in a lone closing tag is withdrawn, and from then on never sent', async (t) => {
  const { ask, requests } = await local(t, say('The secret plan.\n</think>\n\nHello'));
  const [first, second] = [await ask('Hi'), await ask('More')];
  assert.deepEqual(
    (await readAnswer(first.events)).blocks().map(({ props }) => props.text.trim()),
    ['Hello'],
  );
  assert.doesNotMatch(JSON.stringify([second.events, requests[1].body.messages]), /secret/);
});

/** A model that yields each list of `steps` in turn, and notes its prompts. */
const modelOf = (specificationVersion, steps, prompts, modelId = 'one') => ({
  specificationVersion,
  provider: 'test',
  modelId,
  doStream: async ({ prompt }) => ({ stream: ReadableStream.from(steps[prompts.push(prompt) - 1]) }),
});

for (const [version, finish, usage] of [
  ['v2', (reason) => reason, { inputTokens: 9, outputTokens: 2, cachedInputTokens: 4 }],
  ['v4', (unified) => ({ unified }), { inputTokens: { total: 9, cacheRead: 4 }, outputTokens: { total: 2 } }],
]) {
  test(`${version}: a call in one piece runs, its signature goes back, and the provider's own tools are left to it`, async () => {
    const [prompts, usages] = [[], []];
    const providerMetadata = { google: { thoughtSignature: 'sig' } };
    const end = (reason) => ({ type: 'finish', finishReason: finish(reason), usage });
    const steps = [
      [
        { type: 'ping' },
        { type: 'tool-call', toolCallId: 'w', toolName: 'web_search', input: '{}', providerExecuted: true },
        {
          type: 'tool-call',
          toolCallId: 'c',
          toolName: 'clock',
          input: call('clock', {}).input,
          providerMetadata,
        },
        end('tool-calls'),
      ],
      [{ type: 'text-delta', id: 't', delta: 'Noon' }, end('stop')],
    ];
    const tools = { clock: { description: 'Tells the time', run: () => '12:00' } };
    const handler = createHandler({
      model: modelOf(version, steps, prompts),
      tools,
      onUsage: (one) => usages.push(one),
    });
    assert.equal((await talkTo(handler).ask('Time?')).text, 'Noon');
    assert.deepEqual(
      prompts[1].slice(2).map(({ content }) => content),
      [
        [
          {
            type: 'tool-call',
            toolCallId: 'c',
            toolName: 'clock',
            input: {},
            providerOptions: providerMetadata,
          },
        ],
        [
          {
            type: 'tool-result',
            toolCallId: 'c',
            toolName: 'clock',
            output: { type: 'text', value: '12:00' },
          },
        ],
      ],
    );
    assert.deepEqual(usages[0], { inputTokens: 5, outputTokens: 2, cacheReadTokens: 4, cacheWriteTokens: 0 });
  });
}

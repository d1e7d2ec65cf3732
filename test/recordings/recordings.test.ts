// Plays streams that real models wrote. They are not part of this repository, so only CI runs this.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createOpenAI } from '@ai-sdk/openai';
import { fromAnthropic, fromOpenAIChat, fromOpenAIResponses } from '../../src/adapters/index.js';
import { bedrock } from '../../src/providers/bedrock/index.js';
import { createHandler } from '../../src/server/index.js';
import { claude, nova, read, say, setUp, talkTo } from '../support/handler.js';
import { startModelServer } from '../support/model-servers.js';
import { expected } from './expected.js';

const folder = new URL('../../../shared/recordings/', import.meta.url);
const adapters = {
  anthropic: fromAnthropic,
  'openai-chat': fromOpenAIChat,
  'openai-responses': fromOpenAIResponses,
};
const failureOf = { max_tokens: 'truncated', guardrail_intervened: 'blocked' };

const digest = (text) =>
  text.length <= 48
    ? text
    : `${Buffer.byteLength(text)} bytes, ${createHash('sha256').update(text).digest('hex').slice(0, 12)}`;

async function* inPieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

test('all 24 recordings are played', () => {
  const names = readdirSync(folder).filter((name) => /\.(sse|eventstream)$/.test(name));
  assert.deepEqual(names.sort(), Object.keys(expected).sort());
  assert.equal(names.length, 24);
});

for (const [name, [stopReason, text, ...calls]] of Object.entries(expected)) {
  const recording = readFileSync(new URL(name, folder));
  const [, adapt] = Object.entries(adapters).find(([format]) => name.startsWith(format)) ?? [];

  if (adapt) {
    test(`${name}, whole and byte by byte`, async () => {
      for (const size of [recording.length, 1]) {
        for (const [tool] of calls) {
          const answer = await read(adapt(inPieces(recording, size), { tool }));
          const inputs = calls
            .filter(([called, input]) => called === tool && input)
            .map(([, input]) => input);
          assert.deepEqual(
            [answer.stopReason, answer.code, digest(answer.text), answer.inputs.map(digest)],
            [stopReason, failureOf[stopReason], text, inputs],
          );
        }
      }
    });
    test(`${name}, through the AI SDK and the handler, and back as history`, async (t) => {
      const format = name.startsWith('anthropic') ? 'Anthropic' : 'OpenAI-compatible';
      const { url, model, requests } = await startModelServer(t, format, { recording });
      const inputs = [];
      const tools = Object.fromEntries(
        calls.map(([tool]) => [tool, { description: 'A tool', run: (input) => void inputs.push(input) }]),
      );
      const responses = createOpenAI({ baseURL: url, apiKey: 'dummy' }).responses('gpt-5');
      const handler = createHandler({
        model: name.includes('responses') ? responses : model,
        tools,
        limits: { steps: 2 },
        onError() {},
      });
      const { ask } = talkTo(handler);
      const direct = await Promise.all(
        [...new Set(calls.map(([tool]) => tool))].map((tool) =>
          read(adapt(inPieces(recording, 1000), { tool })),
        ),
      );
      const answer = await ask('One');
      assert.ok(answer.text.startsWith(direct[0].text));
      if (stopReason === 'max_tokens') assert.deepEqual([answer.code, inputs], ['truncated', []]);
      else {
        assert.equal(inputs.length, calls.length);
        assert.deepEqual(
          inputs.filter((input) => Object.keys(input).length),
          direct.flatMap((one) => one.inputs.map(JSON.parse)),
        );
      }
      await ask('Two');
      assert.match(
        JSON.stringify(requests.at(-1).body),
        /One.*(tool_result|tool_call_id|function_call_output).*Two/,
      );
    });
    continue;
  }

  // Llama and Mistral stream only when no tool is offered, so an id that streams stands in for theirs.
  const model = name.includes('claude') ? claude : name.includes('nova') ? nova : 'openai.gpt-oss-120b-1:0';

  test(`${name}, through the SDK`, async (t) => {
    const { standIn } = await setUp(t, { recording });
    const messages = [{ role: 'user', parts: [{ type: 'text', text: 'Hi' }] }];
    const tools = [{ name: 'find', description: 'Finds', schema: { type: 'object' } }];
    const request = { system: '', toolPrompt: '', tools, messages, maxTokens: 100 };
    const found = { stopReason: undefined, text: '', calls: [], usage: undefined };
    for await (const event of bedrock({ model, client: standIn.client }).stream(request, t.signal)) {
      if (event.type === 'text') found.text += event.delta;
      if (event.type === 'tool_start') found.calls.push([event.name, '']);
      if (event.type === 'tool_input') found.calls.at(-1)[1] += event.delta;
      if (event.type === 'stop') found.stopReason = event.reason;
      if (event.type === 'usage') found.usage = event.usage;
    }
    assert.deepEqual(
      [found.stopReason, digest(found.text), found.calls.map(([tool, input]) => [tool, digest(input)])],
      [stopReason, text, calls],
    );
    assert.ok(found.usage.outputTokens > 0);
    if (name.includes('cache-usage')) assert.ok(found.usage.cacheReadTokens > 0);
  });

  test(`${name}, through the handler and back as history`, async (t) => {
    const { ask, requests } = await setUp(t, [{ recording }, say('Next'), say('Next')], { model });
    const answer = await ask('One');
    assert.equal(answer.code, failureOf[stopReason]);
    if (!calls.length) assert.equal(digest(answer.text.replace(/ \[\d\]/g, '')), text);
    if (name.includes('citations')) {
      assert.match(answer.text, /annual leave\. \[1\] If .* details\. \[2\]$/);
      assert.equal(
        JSON.parse(answer.ofType('block')[0].block).items[1].quote,
        'Consult with your manager for details.',
      );
    }
    // The digits are what the guardrail masked, and are in its trace.
    assert.doesNotMatch(
      JSON.stringify(answer.events.slice(1)) + answer.text,
      /thinking>|signature|1234561666/,
    );
    assert.equal((await ask('Two')).text, 'Next');
    const history = JSON.stringify(requests.at(-1).body.messages);
    assert.equal(history.includes('reasoningContent'), /claude.*reasoning/.test(name));
  });
}

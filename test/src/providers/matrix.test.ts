import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createAnthropic as createAnthropic5 } from 'ai-v5-anthropic';
import { createAmazonBedrock as createAmazonBedrock5 } from 'ai-v5-bedrock';
import { createGoogleGenerativeAI as createGoogleGenerativeAI5 } from 'ai-v5-google';
import { createOpenAI as createOpenAI5 } from 'ai-v5-openai';
import { createOpenAICompatible as createOpenAICompatible5 } from 'ai-v5-openai-compatible';
import { builtInBlocks } from '../../../registry/blocks/index.js';
import { createHandler } from '../../../src/server/index.js';
import { ann, upload } from '../../support/files.js';
import { byHeader, claude, listen, nova, say, setUp, talkTo } from '../../support/handler.js';
import { signaturesIn } from '../../support/offered.js';

const options = {
  actions: { save: { description: 'Saves', authorize: () => true, run() {} } },
  data: { sales: [{ month: 'May' }] },
  attachments: true,
  identify: byHeader,
};

/** Every field that the model should know of, at any depth. Actions are described apart. */
const fieldsOf = ({ role, properties = {}, items }) =>
  role === 'action'
    ? []
    : Object.entries(properties)
        .filter(([, { deprecated }]) => !deprecated)
        .flatMap(([name, field]) => [name, ...(field.enum ?? []), ...fieldsOf(field)])
        .concat(items ? fieldsOf(items) : []);

/** It looks only at the description of `blocks`, which is all that a chat template such as gpt-oss's prints. */
function assertWholeVocabulary(schema) {
  const { description, ...blocks } = schema.properties.blocks;
  const signatures = signaturesIn(schema);
  const [opening, shared] = [description.split('\n')[0], description.split('Wherever these fields occur')[1]];
  for (const { kind, schema } of builtInBlocks) {
    assert.ok(signatures[kind], kind);
    const words = new Set(`${opening} ${signatures[kind]} ${shared}`.match(/\w+/g));
    assert.deepEqual(
      fieldsOf(schema).filter((name) => !words.has(name)),
      [],
      kind,
    );
  }
  assert.match(description, /- save: Saves/);
  assert.deepEqual(blocks, { type: 'array', items: { type: 'object' } });
}

const sse = (...events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const dummy = (baseURL) => ({ baseURL, apiKey: 'dummy' });

/** `reply` is a stream that counts 10 new input tokens, 20 read from the cache, and 12 of output with reasoning. */
const providers = {
  Bedrock: {
    create: [createAmazonBedrock5, createAmazonBedrock],
    model: (create, url) => create({ ...dummy(url), region: 'us-east-1' })(claude),
    schema: ({ toolConfig }) => toolConfig.tools[0].toolSpec.inputSchema.json,
  },
  Anthropic: {
    create: [createAnthropic5, createAnthropic],
    model: (create, url) => create(dummy(url))('claude-sonnet-5'),
    schema: ({ tools }) => tools[0].input_schema,
    cacheWriteTokens: 30,
    reply: sse(
      {
        type: 'message_start',
        message: {
          usage: { input_tokens: 10, cache_read_input_tokens: 20, cache_creation_input_tokens: 30 },
        },
      },
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 12 } },
      { type: 'message_stop' },
    ),
  },
  'OpenAI Responses': {
    create: [createOpenAI5, createOpenAI],
    model: (create, url) => create(dummy(url))('gpt-5'),
    schema: ({ tools }) => (assert.equal(tools[0].strict, false), tools[0].parameters),
  },
  'OpenAI Chat': {
    create: [createOpenAI5, createOpenAI],
    model: (create, url) => create(dummy(url)).chat('gpt-5'),
    schema: ({ tools }) => tools[0].function.parameters,
  },
  Google: {
    create: [createGoogleGenerativeAI5, createGoogleGenerativeAI],
    model: (create, url) => create(dummy(url))('gemini-3-pro'),
    schema: ({ tools }) => tools[0].functionDeclarations[0].parameters,
    reply: sse({
      candidates: [{ content: { parts: [{ text: 'Hi' }] }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: 30,
        cachedContentTokenCount: 20,
        candidatesTokenCount: 5,
        thoughtsTokenCount: 7,
      },
    }),
  },
  'OpenAI-compatible': {
    create: [createOpenAICompatible5, createOpenAICompatible],
    model: (create, url) => create({ ...dummy(url), name: 'local' })('gpt-oss'),
    schema: ({ tools }) => tools[0].function.parameters,
  },
};

for (const [name, { create, model, schema, reply, cacheWriteTokens = 0 }] of Object.entries(providers)) {
  for (const [at, version] of [5, 6].entries()) {
    test(`${name} on AI SDK ${version} is sent every kind and field, and an attached text`, async (t) => {
      const [bodies, usages] = [[], []];
      const url = await listen(t, async (request, response) => {
        bodies.push(await json(request));
        response.writeHead(reply ? 200 : 400, { 'content-type': 'text/event-stream' }).end(reply ?? '{}');
      });
      const onUsage = (usage) => usages.push(usage);
      const handler = createHandler({ ...options, model: model(create[at], url), onUsage, onError() {} });
      const { id } = await upload(handler, 'notes.txt', 'Tea at four');
      await talkTo(handler).ask('Hi', { headers: ann, attachments: [id] });

      assertWholeVocabulary(schema(bodies[0]));
      assert.match(JSON.stringify(bodies[0]), /Tea at four/);
      if (reply)
        assert.deepEqual(usages, [
          { inputTokens: 10, outputTokens: 12, cacheReadTokens: 20, cacheWriteTokens },
        ]);
    });
  }
}

for (const model of [claude, nova]) {
  test(`${model} through the AWS SDK is sent every kind and field`, async (t) => {
    const { ask, requests } = await setUp(t, say('Hi'), { ...options, model });
    assert.equal((await ask('Hi', { headers: ann })).text, 'Hi');
    assertWholeVocabulary(providers.Bedrock.schema(requests[0].body));
  });
}

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { startStandIn } from '../../../../src/providers/bedrock/stand-in/index.js';
import { signerAfter } from '../../../../src/providers/bedrock/stand-in/rules.js';
import { claude, llama, nova, say } from '../../../support/handler.js';

const user = (...content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const text = { text: 'Hi' };
const use = (toolUseId, input = {}) => ({ toolUse: { toolUseId, name: 'find', input } });
const result = (toolUseId, more = {}) => ({ toolResult: { toolUseId, content: [text], ...more } });
const sign = signerAfter({}, 0);
const thought = (text, signature?) => ({ reasoningContent: { reasoningText: { text, signature } } });
const toolsOf = (json, name = 'find', ...more) => ({
  tools: [{ toolSpec: { name, inputSchema: { json } } }, ...more],
});
const after = (...messages) => ({ messages: [user(text), ...messages] });
const valid = {
  modelId: claude,
  toolConfig: toolsOf({ type: 'object' }),
  ...after(assistant(thought('Hm', 'theirs'), use('a'), use('b')), user(result('b'), result('a'), text)),
};

const refused = [
  [/alternate/, after(user(text))],
  [/starting with user/, { messages: [assistant(text), user(text)] }],
  [/end with a user/, after(assistant(text))],
  [/is empty/, after(assistant(), user(text))],
  [/text block is blank/, after(assistant({ text: ' ' }), user(text))],
  [/one toolResult for each/, after(assistant(use('a'), use('b')), user(result('a')))],
  [/messages.0 must hold/, { messages: [user(result('a'))] }],
  [/come first/, after(assistant(use('a')), user(text, result('a')))],
  [/follow a toolUse/, after(assistant(use('a'), text), user(result('a')))],
  [/JSON object/, after(assistant(use('a', '{"cut')), user(result('a')))],
  [/no content/, after(assistant(use('a')), user(result('a', { status: 'error', content: [] })))],
  [/needs its signature/, after(assistant(thought('Hm'), text), user(text))],
  [/bound to a different conversation/, after(assistant(thought('Hm', sign('Hm')), text), user(text))],
  [/modified/, after(assistant(thought('Hm!', sign('Hm')), text), user(text))],
  [/toolConfig must be defined/, { toolConfig: undefined }],
  [/invalid name/, { toolConfig: toolsOf({ type: 'object' }, 'two words') }],
  [/union/, { toolConfig: toolsOf({ type: 'object', anyOf: [] }) }],
  [/no references/, { modelId: nova, toolConfig: toolsOf({ type: 'object', $defs: {} }) }],
  [
    /system only/,
    { modelId: nova, toolConfig: toolsOf({ type: 'object' }, 'find', { cachePoint: { type: 'default' } }) },
  ],
  [/streaming mode/, { modelId: llama }],
];

test('the stand-in refuses what Bedrock would refuse', async (t) => {
  const { client, close } = await startStandIn({ script: () => say('Hi') });
  t.after(close);
  const { stream } = await client.send(new ConverseStreamCommand(valid));
  const names = [];
  for await (const event of stream) names.push(Object.keys(event)[0]);
  assert.deepEqual(names, [
    'messageStart',
    'contentBlockDelta',
    'contentBlockStop',
    'messageStop',
    'metadata',
  ]);

  for (const [message, change] of refused)
    await assert.rejects(client.send(new ConverseStreamCommand({ ...valid, ...change })), {
      name: 'ValidationException',
      message,
    });
});

test("the stand-in's client takes nothing from the environment", async (t) => {
  const decoy = await startStandIn({ script: () => ({ refuse: 'AccessDeniedException', status: 403 }) });
  const environment = {
    AWS_BEARER_TOKEN_BEDROCK: 'dummy',
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: decoy.url,
    AWS_ENDPOINT_URL: decoy.url,
    AWS_USE_FIPS_ENDPOINT: 'true',
    AWS_PROFILE: 'no-such-profile',
  };
  Object.assign(process.env, environment);
  t.after(() => Object.keys(environment).forEach((name) => delete process.env[name]));
  const { client, close } = await startStandIn({ script: () => say('Hi') });
  t.after(() => Promise.all([close(), decoy.close()]));

  let authorization;
  client.middlewareStack.add(
    (next) => (args) => ((authorization = args.request.headers.authorization), next(args)),
    { step: 'deserialize' },
  );
  await client.send(new ConverseStreamCommand(valid));
  assert.match(authorization, /^AWS4-HMAC-SHA256 Credential=stand-in\//);
});

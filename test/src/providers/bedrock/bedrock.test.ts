import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inlineRefs } from '../../../../registry/tool/inline-refs.js';
import { ThinkingFilter } from '../../../../src/adapters/thinking-filter.js';
import { buildRequest } from '../../../../src/providers/bedrock/request.js';
import { traitsOf } from '../../../../src/providers/bedrock/traits.js';
import { memoryStore } from '../../../../src/server/index.js';
import { call, claude, llama, nova, outline, say, setUp, show } from '../../../support/handler.js';

const card = { type: 'card', title: 'Hi' };
const invalid = (message) => ({ refuse: 'ValidationException', status: 400, message });
const betas = ({ body }) => body.additionalModelRequestFields?.anthropic_beta;
const cachePlaces = ({ body }) =>
  ['toolConfig', 'system', 'messages'].filter((place) => JSON.stringify(body[place]).includes('cachePoint'));
const flag = 'fine-grained-tool-streaming-2025-05-14';

const families = [
  [claude, true, [flag], ['system', 'messages']],
  ['anthropic.claude-3-5-sonnet-20240620-v1:0', true, [flag], []],
  [nova, true, undefined, ['system']],
  ['openai.gpt-oss-120b-1:0', true, undefined, []],
  [llama, false, undefined, []],
  ['us.writer.palmyra-x5-v1:0', false, undefined, []],
  ['arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc123', true, undefined, []],
];

for (const [model, streaming, beta, cached] of families) {
  test(`${model} gets requests that it takes, through tools and several turns`, async (t) => {
    const params = {
      type: 'object',
      title: 'Find',
      properties: { where: { $ref: '#/$defs/place' } },
      $defs: { place: { type: 'string' } },
    };
    const tools = { find: { description: 'Finds', params, run: () => 'Found' } };
    const replies = [
      { content: [call('find', { where: 'x' }), call('lost', {})] },
      { content: [{ text: 'See:' }, show(card)] },
      say('Bye'),
    ];
    const { ask, requests, errors } = await setUp(t, replies, { model, tools });
    const first = await ask('One');
    assert.deepEqual([first.text, first.inputs], ['See:', [show(card).input]]);
    assert.equal((await ask('Two')).text, 'Bye');
    assert.deepEqual(errors, []);
    assert.deepEqual([requests[0].modelId, requests[0].streaming], [model, streaming]);
    assert.deepEqual([betas(requests[0]), cachePlaces(requests[2])], [beta, cached]);
  });
}

test('baseModel names the family behind an ARN, and settings pass through', async (t) => {
  const guardrail = {
    guardrailIdentifier: 'g1',
    guardrailVersion: '2',
    trace: 'enabled',
    streamProcessingMode: 'sync',
  };
  const request = {
    inferenceConfig: { temperature: 0.2, maxTokens: 1e6 },
    additionalModelRequestFields: { anthropic_beta: ['other'], top_k: 5 },
  };
  const { ask, requests } = await setUp(t, say('Hi'), {
    model: families.at(-1)[0],
    bedrock: { baseModel: 'claude-sonnet-4-5', guardrail, request, cacheTtl: '1h' },
  });
  await ask('Hi');
  const { body } = requests[0];
  assert.deepEqual(body.guardrailConfig, guardrail);
  assert.deepEqual(body.inferenceConfig, { temperature: 0.2, maxTokens: 16_000 });
  assert.deepEqual(body.additionalModelRequestFields, { anthropic_beta: ['other', flag], top_k: 5 });
  assert.equal(body.system.at(-1).cachePoint.ttl, '1h');
});

const corrections = [
  ['invalid beta flag', (request) => !betas(request)],
  [
    'You invoked an unsupported model or your request did not allow prompt caching.',
    (request) => !cachePlaces(request).length,
  ],
  ["This model doesn't support tool use in streaming mode.", ({ streaming }) => !streaming],
  ["This model doesn't support tool use.", ({ body }) => !JSON.stringify(body).includes('generateUI')],
  [
    "This model doesn't support system messages.",
    ({ body }) => !body.system && /generateUI/.test(body.messages[0].content[0].text),
  ],
  [
    'The maximum tokens you requested exceeds the model limit of 2048.',
    ({ body }) => body.inferenceConfig.maxTokens === 2048,
  ],
];

for (const [message, isTaken] of corrections) {
  test(`after "${message}" the request is changed, for good`, async (t) => {
    const { ask, requests, errors } = await setUp(t, (request) =>
      isTaken(request) ? say('Hi') : invalid(message),
    );
    assert.deepEqual([(await ask('One')).text, (await ask('Two')).text], ['Hi', 'Hi']);
    assert.equal(requests.length, 3);
    assert.deepEqual(errors, []);
  });

  test(`"${message}" is not retried without end`, async (t) => {
    const { ask, requests } = await setUp(t, invalid(message));
    assert.equal((await ask('One')).code, 'failed');
    assert.equal(requests.length, 2);
  });
}

for (const model of [claude, llama]) {
  test(`${model}: reasoning goes back unchanged, and never to the reader`, async (t) => {
    const content = [
      { reasoning: 'PRIVATE  thought\n', signature: 'sig-1' },
      { reasoning: '', signature: 'sig-2' },
      { redacted: Uint8Array.of(0, 255, 7) },
      show(card),
      { text: '<thinking>PRIVATE</thinking>After' },
    ];
    const { ask, requests } = await setUp(t, [{ content }, say('Bye')], { model });
    assert.doesNotMatch(JSON.stringify((await ask('One')).events), /PRIV|sig-|<thi/);
    assert.equal((await ask('Two')).text, 'Bye');
    assert.deepEqual(requests[1].body.messages[1].content.slice(0, -1), [
      { reasoningContent: { reasoningText: { text: 'PRIVATE  thought\n', signature: 'sig-1' } } },
      { reasoningContent: { reasoningText: { text: '', signature: 'sig-2' } } },
      { reasoningContent: { redactedContent: 'AP8H' } },
      { text: 'After' },
    ]);
  });
}

test('reasoning that is unsigned, or from another model, is not sent back', async (t) => {
  const store = memoryStore();
  const unsigned = { content: [{ reasoning: 'Hm', signature: '' }, { text: 'A' }] };
  const first = await setUp(t, unsigned, { store, model: 'openai.gpt-oss-120b-1:0' });
  const second = await setUp(t, unsigned, { store });
  await first.ask('One');
  const { conversation } = await first.ask('Two');
  await second.ask('Three', { conversation });
  assert.equal((await second.ask('Four')).code, undefined);
  assert.deepEqual(outline(first.requests[1])[1], ['a', 'A']);
  assert.doesNotMatch(JSON.stringify(second.requests[1].body.messages), /reasoningContent/);
});

test('<thinking> is removed however the text is cut, and its look-alikes stay', () => {
  const cases = [
    ['a<thinking>b < c</thinking>d<thinking>e</thinking>', 'ad'],
    ['1 < 2 <think> <<thinking>x</thinking> <thin', '1 < 2 <think> < <thin'],
    ['Use the `<thinking>` tag.', 'Use the `<thinking>` tag.'],
    ['Shown<thinking>never closed</thin', 'Shown'],
  ];
  for (const [text, expected] of cases) {
    for (let size = 1; size <= text.length; size++) {
      const filter = new ThinkingFilter();
      const shown = text.match(new RegExp(`.{1,${size}}`, 'g')).map((piece) => filter.write(piece).text);
      assert.equal(shown.join('') + filter.flush(), expected);
    }
  }
});

test('inlining a schema that doubles at each level stays small', () => {
  const $defs = { level0: { type: 'string' } };
  for (let level = 1; level <= 40; level++) {
    const below = { $ref: `#/$defs/level${level - 1}` };
    $defs[`level${level}`] = { type: 'object', properties: { left: below, definitions: below } };
  }
  const inlined = inlineRefs({ type: 'object', properties: { tree: { $ref: '#/$defs/level40' } }, $defs });
  assert.deepEqual(Object.keys(inlined.properties.tree.properties), ['left', 'definitions']);
  assert.doesNotMatch(JSON.stringify(inlined), /\$ref|\$defs/);
  assert.ok(JSON.stringify(inlined).length < 25_000);
});

test('reasoning that a model writes in tags never reaches the reader', async (t) => {
  const { ask } = await setUp(t, say('<reasoning>PRIVATE</reasoning>Hello'), {
    model: 'openai.gpt-oss-120b-1:0',
  });
  assert.equal((await ask('One')).text, 'Hello');
});

test('a model that thinks has room to, and one with a lower limit gets its own', async (t) => {
  const limitOf = async (model) => {
    const { ask, requests } = await setUp(t, say('Hi'), { model });
    assert.equal((await ask('One')).text, 'Hi');
    return requests.at(-1).body.inferenceConfig.maxTokens;
  };
  const models = [claude, 'us.amazon.nova-lite-v1:0', 'anthropic.claude-3-haiku-20240307-v1:0'];
  assert.deepEqual(await Promise.all(models.map(limitOf)), [16_000, 10_000, 4096]);
});

test('a temperature is left out for a model that refuses one', async (t) => {
  const { ask } = await setUp(t, say('Hi'), {
    bedrock: { request: { inferenceConfig: { temperature: 0.3 } } },
  });
  assert.equal((await ask('One')).text, 'Hi');
});

test('Nova decodes greedily unless told otherwise, and its tool error gets advice', async (t) => {
  const failure = {
    exception: 'modelStreamErrorException',
    message: 'Model produced invalid sequence as part of ToolUse.',
  };
  const { ask, requests, errors } = await setUp(t, { content: [{ text: 'A' }, failure] }, { model: nova });
  await ask('One');
  const { inferenceConfig, additionalModelRequestFields } = requests[0].body;
  assert.deepEqual(
    [inferenceConfig.temperature, additionalModelRequestFields],
    [0, { inferenceConfig: { topK: 1 } }],
  );
  assert.match(errors[0].message, /Raise limits.outputTokens/);

  const warm = await setUp(t, say('Hi'), {
    model: nova,
    bedrock: { request: { inferenceConfig: { temperature: 0.7 } } },
  });
  await warm.ask('One');
  assert.equal(warm.requests[0].body.additionalModelRequestFields, undefined);
});

for (const [message, advice] of [
  [
    'not authorized to perform the required AWS Marketplace actions (aws-marketplace:Subscribe)',
    /first call/,
  ],
  ['not authorized to perform bedrock:ApplyGuardrail on guardrail-profile/us.guardrail.v1:0', /every region/],
  ['not authorized to perform bedrock:InvokeModelWithResponseStream', /default project/],
]) {
  test(`"${message}" says what to allow`, async (t) => {
    const { ask, errors } = await setUp(t, { refuse: 'AccessDeniedException', status: 403, message });
    await ask('One');
    assert.match(errors[0].message, advice);
  });
}

test('reasoning that Bedrock refuses all the same is left out of that conversation only', async (t) => {
  const thinking = { content: [{ reasoning: 'Hm' }, { text: 'A' }] };
  const replies = [
    thinking,
    invalid('The block is bound to a different conversation.'),
    thinking,
    thinking,
    thinking,
  ];
  const { ask, requests } = await setUp(t, replies);
  await ask('One');
  assert.equal((await ask('Two')).text, 'A');
  await ask('Again', { conversation: (await ask('New', { conversation: undefined })).conversation });
  const sentBack = requests.map(({ body }) => JSON.stringify(body).includes('reasoningContent'));
  assert.deepEqual(sentBack, [false, true, false, false, true]);
});

test('the cache point goes before a document that Bedrock turns into text', () => {
  const file = {
    type: 'file',
    name: 'a.xls',
    mediaType: 'application/vnd.ms-excel',
    bytes: Uint8Array.of(1),
  };
  const messages = [{ role: 'user', parts: [{ type: 'text', text: 'Sum it' }, file] }];
  const request = { system: '', toolPrompt: '', tools: [], messages, maxTokens: 100 };
  const { input } = buildRequest(request, { model: 'claude' }, traitsOf('claude'));
  assert.deepEqual(input.messages[0].content.flatMap(Object.keys), ['text', 'cachePoint', 'document']);
});

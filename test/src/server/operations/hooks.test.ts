import assert from 'node:assert/strict';
import { test } from 'node:test';
import { context, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import { dataResult, ToolError, withSources } from '../../../../src/server/index.js';
import { ann } from '../../../support/files.js';
import { byHeader, call, claude, outline, say, setUp } from '../../../support/handler.js';

const lookups = (...names) => ({ content: names.map((name) => call(name, { word: 'secret' })) });
const params = { type: 'object', properties: { word: { type: 'string' } } };

test("the reader hears of a tool's label and progress, and of nothing else in it", async (t) => {
  const tools = {
    find: {
      description: 'Finds',
      params,
      label: ({ word }) => `Finding ${word.length} letters`,
      run(_, { progress }) {
        progress('1 of 1000');
        return 'hidden';
      },
    },
    internal_name: { description: 'Fails', run: () => Promise.reject(new ToolError('hidden')) },
  };
  const { ask } = await setUp(t, [lookups('find', 'internal_name'), say('Done')], { tools });
  const { events, ofType } = await ask('Go');
  const told = (label) =>
    ofType('activity')
      .filter((one) => one.label === label)
      .map(({ progress, state }) => progress ?? state);
  assert.deepEqual(told('Finding 6 letters'), [undefined, '1 of 1000', 'done']);
  assert.deepEqual(told(undefined), [undefined, 'failed']);
  assert.doesNotMatch(JSON.stringify(events), /secret|hidden|internal_name/);
});

test('sources are numbered across tools, told to the model, vouched for and listed', async (t) => {
  const [guide, faq] = [
    { title: ' The\nguide ', url: 'https://a.test/guide' },
    { title: 'FAQ', quote: 'Yes.' },
  ];
  const tools = {
    one: { description: 'Finds', run: () => withSources('Found', [guide]) },
    two: { description: 'Finds', run: () => withSources(dataResult([{ a: 1 }]), [faq, guide]) },
  };
  const { ask, requests } = await setUp(t, [lookups('one'), lookups('two'), say('So [2].')], { tools });
  const { ofType } = await ask('Go');
  assert.match(
    requests[2].toolResults[0].text,
    /data_ref.*\n.*"n":2,"title":"FAQ".*"n":1,"title":"The guide"/,
  );
  assert.deepEqual(ofType('links')[0].urls, [guide.url]);
  assert.deepEqual(JSON.parse(ofType('block')[0].block), {
    type: 'sources',
    items: [{ ...guide, title: 'The guide' }, faq],
  });
});

test("the page's context reaches the app, and the model when it has changed", async (t) => {
  const { ask, requests, errors } = await setUp(t, say('Fine'), {
    system: ({ page }) => `Path ${page?.path}`,
  });
  for (const context of [{ path: '/a' }, { path: '/a' }, { path: '/b' }, undefined])
    await ask('Hi', { context });
  assert.equal(requests[2].body.system[0].text, 'Path /b');
  const told = outline(requests[3])
    .flat()
    .flatMap((text) => /unverified, this context: (.*)/.exec(text)?.[1] ?? []);
  assert.deepEqual(told, ['{"path":"/a"}', '{"path":"/b"}', '{}']);
  assert.equal((await ask('Hi', { context: { text: 'x'.repeat(9000) } })).code, 'unavailable');
  assert.match(errors[0].message, /pageOfferLength/);
});

test('each hook is given the conversation, and onTurn the whole turn however it ended', async (t) => {
  const [seen, turns] = [{}, []];
  const note =
    (name) =>
    (_, { conversation }) =>
      void (seen[name] = conversation);
  const { ask, op, handler } = await setUp(
    t,
    [lookups('find'), say('Found'), { content: [{ text: 'Hm' }, { fault: 'end' }] }],
    {
      identify: byHeader,
      tools: { find: { description: 'Finds', params, run: note('tool') } },
      actions: { pin: { description: 'Pins', authorize: () => true, run: note('action') } },
      onUsage: note('usage'),
      onTurn: (turn, context) => (turns.push(turn), note('turn')(turn, context)),
    },
  );
  const { conversation } = await ask('Go', { headers: ann, message_id: 'm' });
  await handler.drain();
  await ask('Go again', { headers: ann, message_id: 'm' });
  await op('run_action', { type: 'pin', params: {}, key: 'k' }, ann);
  await handler.drain();
  assert.deepEqual(seen, {
    tool: conversation,
    action: conversation,
    usage: conversation,
    turn: conversation,
  });
  assert.deepEqual(
    turns.map(({ message, state }) => [message, state]),
    [
      ['Go', 'whole'],
      ['Go again', 'failed'],
    ],
  );
  assert.deepEqual(turns[0].tools, [
    { name: 'find', input: { word: 'secret' }, result: 'Done.', failed: false },
  ]);
  assert.ok(turns[0].usage.outputTokens > 0 && turns[0].answer.events.some(({ delta }) => delta === 'Found'));

  await op('run_action', { type: 'pin', params: {}, key: 'k' }, { 'x-user': 'bob' });
  assert.equal(seen.action, undefined, "another user's conversation is not passed on");
});

test('a rating reaches the hook and the metrics once for each change, from its owner only', async (t) => {
  const [heard, counts] = [[], []];
  const { ask, op, handler } = await setUp(t, say('Fine'), {
    identify: byHeader,
    meter: { createCounter: (name) => ({ add: (_, { rating }) => counts.push(`${name} ${rating}`) }) },
    onFeedback: ({ rating, comment, turn }) => heard.push([rating, comment, turn.message]),
  });
  const { events } = await ask('Hi', { headers: ann });
  const rate = (rating, comment?, headers = ann) =>
    op('rate_answer', { turn: 0, answer: events[0].id, rating, comment }, headers);
  for (const given of [
    ['good'],
    ['good'],
    ['bad'],
    ['bad', ' Wrong '],
    ['good', '', { 'x-user': 'bob' }],
    ['great'],
    [null],
  ])
    await rate(...given);
  await handler.drain();
  assert.deepEqual(heard, [
    ['good', undefined, 'Hi'],
    ['bad', undefined, 'Hi'],
    ['bad', 'Wrong', 'Hi'],
    [undefined, undefined, 'Hi'],
  ]);
  assert.deepEqual(counts, [
    'genui.ratings good',
    'genui.ratings bad',
    'genui.ratings.retracted good',
    'genui.ratings.retracted bad',
  ]);
});

test("a turn's spans hold its model calls and its tools, and none of its words", async (t) => {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  const tools = {
    find: { description: 'Finds', params, run: () => trace.getTracer('app').startSpan('query').end() },
  };
  const { ask } = await setUp(
    t,
    [lookups('find'), { content: [{ text: 'secret' }], stopReason: 'max_tokens' }],
    { tools },
  );
  trace.setGlobalTracerProvider(provider);
  const { conversation } = await ask('secret');

  const spans = exporter.getFinishedSpans();
  const parentOf = ({ parentSpanContext }) =>
    spans.find((span) => span.spanContext().spanId === parentSpanContext?.spanId)?.name;
  assert.deepEqual(
    spans.map((span) => [span.name, parentOf(span), span.attributes['error.type']]),
    [
      [`chat ${claude}`, 'invoke_agent', undefined],
      ['query', 'execute_tool find', undefined],
      ['execute_tool find', 'invoke_agent', undefined],
      [`chat ${claude}`, 'invoke_agent', 'truncated'],
      ['invoke_agent', undefined, 'truncated'],
    ],
  );
  const [{ attributes }] = spans;
  assert.deepEqual(
    ['provider.name', 'conversation.id', 'response.finish_reasons'].map(
      (name) => attributes[`gen_ai.${name}`],
    ),
    ['aws.bedrock', conversation, ['tool_use']],
  );
  assert.ok(attributes['gen_ai.usage.output_tokens'] > 0);
  assert.doesNotMatch(
    JSON.stringify(spans.map((span) => [span.attributes, span.status, span.events])),
    /secret/,
  );
});

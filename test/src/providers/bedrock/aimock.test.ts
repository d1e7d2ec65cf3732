import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime';
import { LLMock } from '@copilotkit/aimock';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import { readAnswer } from '../../../../src/answer/read-answer.js';
import { bedrock } from '../../../../src/providers/bedrock/index.js';
import { createHandler } from '../../../../src/server/index.js';
import { claude, post, read, show } from '../../../support/handler.js';

test("a prompt becomes blocks against someone else's stand-in, over HTTP/1.1", async (t) => {
  const mock = new LLMock({ port: 0, host: '127.0.0.1' });
  const { input } = show({ type: 'product_card', title: 'Lamp', price: '$20' });
  mock.onMessage('Recommend', { toolCalls: [{ name: 'generateUI', arguments: input }] });
  const client = new BedrockRuntimeClient({
    endpoint: await mock.start(),
    region: 'us-east-1',
    credentials: { accessKeyId: 'dummy', secretAccessKey: 'dummy' },
    authSchemePreference: ['sigv4'],
    requestHandler: new NodeHttpHandler(),
  });
  t.after(() => (client.destroy(), mock.stop()));

  const handler = createHandler({ model: bedrock({ model: claude, client }) });
  const { events, code } = await read(handler(post({ message: 'Recommend some products' })));
  const [block] = (await readAnswer(events)).blocks();
  assert.deepEqual(
    [code, block.type, block.level, block.props.title],
    [undefined, 'product_card', 1, 'Lamp'],
  );
});

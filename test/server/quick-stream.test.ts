import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { withQuickStream } from '../../src/bedrock/quick-stream.js';
import { standInClient } from '../../src/stand-in/client.js';
import { frame } from '../../src/stand-in/play.js';

const delta = (delta) => frame('event', 'contentBlockDelta', { contentBlockIndex: 0, delta });
const whole = Buffer.concat([
  frame('event', 'messageStart', { role: 'assistant' }),
  delta({ text: '你好 😀' }),
  delta({ reasoningContent: { redactedContent: 'AP8H' } }),
  delta({ toolUse: { input: '{"a"' } }),
  frame('event', 'messageStop', { stopReason: 'end_turn' }),
]);

/** The events of a response that comes in pieces of `size` bytes, then the error that ended it. */
async function play(bytes, size, prepare = (command) => command) {
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const client = standInClient('http://127.0.0.1');
  client.config.requestHandler = {
    handle: async () => ({ response: { statusCode: 200, headers: {}, body: Readable.from(pieces) } }),
  };
  const seen = [];
  try {
    const { stream } = await client.send(prepare(new ConverseStreamCommand({ modelId: 'model' })));
    for await (const event of stream) seen.push(event);
  } catch ({ name, message }) {
    seen.push({ name, message: message.split('\n')[0] });
  }
  return JSON.parse(
    JSON.stringify(seen, (_, value) => (value instanceof Uint8Array ? [...value] : (value?.data ?? value))),
  );
}

const responses = {
  'a whole response': whole,
  'an exception': Buffer.concat([whole, frame('exception', 'throttlingException', { message: 'Slow down' })]),
  'a cut frame': whole.subarray(0, -5),
  'a damaged frame': whole.with(-10, 0),
};

for (const [name, bytes] of Object.entries(responses)) {
  test(`${name} reads as the SDK reads it, however it is cut`, async () => {
    const expected = await play(bytes, bytes.length);
    assert.ok(expected.length >= 5);
    for (const size of [1, 3, 7, 100, 200, bytes.length])
      assert.deepEqual(await play(bytes, size, withQuickStream), expected);
  });
}

// Plays one answer in Bedrock's format. It shares the machine with the server that is measured, so it
// spends far less on a token than src/stand-in does: one timer for all, and frames made from a template.
import { once } from 'node:events';
import { createServer, type ServerHttp2Stream } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { crc32 } from 'node:zlib';
import { eventStreamType, frame } from '../../src/providers/bedrock/stand-in/play.js';
import { now } from './clock.js';

const tokenInterval = 20;
const blank = '#'.repeat(16);
const event = (name: string, payload: object): Buffer => Buffer.from(frame('event', name, payload));
const text = (text: string): Buffer => event('contentBlockDelta', { contentBlockIndex: 0, delta: { text } });
const input = (input: string): Buffer =>
  event('contentBlockDelta', { contentBlockIndex: 1, delta: { toolUse: { input } } });

/** Makes copies of `template` that carry the time. */
function stamper(template: Buffer): () => Buffer {
  const at = template.indexOf(blank);
  return () => {
    const copy = Buffer.from(template);
    copy.write(now().toFixed(2).padStart(blank.length, '0'), at, 'latin1');
    copy.writeUInt32BE(crc32(copy.subarray(0, -4)), copy.length - 4);
    return copy;
  };
}

const [textToken, inputToken] = [stamper(text(`@${blank} `)), stamper(input(`@${blank} `))];

/** Half prose, half one block. Each piece is one token's turn. */
function* answer(tokens: number): Generator<Buffer, void> {
  yield event('messageStart', { role: 'assistant' });
  for (let sent = 0; sent < tokens / 2; sent++) yield textToken();
  yield Buffer.concat([
    event('contentBlockStop', { contentBlockIndex: 0 }),
    event('contentBlockStart', {
      contentBlockIndex: 1,
      start: { toolUse: { toolUseId: 'a', name: 'generateUI' } },
    }),
    input('{"blocks":[{"type":"card","title":"Load","body":"'),
  ]);
  for (let sent = 0; sent < tokens / 2; sent++) yield inputToken();
  yield Buffer.concat([
    input('"}]}'),
    event('contentBlockStop', { contentBlockIndex: 1 }),
    event('messageStop', { stopReason: 'tool_use' }),
  ]);
}

// Answers are spread evenly over the milliseconds of a token's interval.
const lanes = Array.from(
  { length: tokenInterval },
  () => new Map<ServerHttp2Stream, Generator<Buffer, void>>(),
);
let played = Math.floor(now());
setInterval(() => {
  for (const until = now(); played < until; played++) {
    const lane = lanes[played % tokenInterval]!;
    for (const [stream, pieces] of lane) {
      const { done, value } = pieces.next();
      if (!done && !stream.destroyed) stream.write(value);
      else if (lane.delete(stream)) stream.end();
    }
  }
}, 1);

process.once('message', async ({ seconds }: { seconds: number }) => {
  let count = 0;
  const server = createServer().on('stream', (stream) => {
    stream.resume().respond({ ':status': 200, 'content-type': eventStreamType });
    lanes[count++ % tokenInterval]!.set(stream, answer((seconds * 1000) / tokenInterval));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  process.send!(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});

import { crc32 } from 'node:zlib';
import type { ConverseStreamCommand, ConverseStreamOutput } from '@aws-sdk/client-bedrock-runtime';
import { EventStreamCodec } from '@smithy/eventstream-codec';

type Frames = AsyncGenerator<Buffer[], void>;
type Headers = ReturnType<EventStreamCodec['decode']>['headers'];

interface RawResponse {
  statusCode: number;
  body: AsyncIterable<Uint8Array>;
}

const nothing = Buffer.alloc(0);
const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const codec = new EventStreamCodec(
  (bytes: Uint8Array | string) => (typeof bytes === 'string' ? bytes : asBuffer(bytes).toString()),
  (text: string) => Buffer.from(text),
);

const preludeLength = 12;
const checksumLength = 4;
const longestFrame = 32 * 1024 * 1024;

/** The frames that each chunk completes. A frame starts with its length. */
async function* framesOf(body: AsyncIterable<Uint8Array>): Frames {
  let held: Buffer[] = [];
  let missing = 0;
  for await (const chunk of body) {
    held.push(asBuffer(chunk));
    if ((missing -= chunk.length) > 0) continue;
    let rest = held.length > 1 ? Buffer.concat(held) : held[0]!;
    const frames: Buffer[] = [];
    for (missing = 0; rest.length >= 4;) {
      const length = rest.readUInt32BE();
      if (length < preludeLength + checksumLength || length > longestFrame)
        throw new Error('The response is not an event stream.');
      if ((missing = length - rest.length) > 0) break;
      frames.push(missing ? rest.subarray(0, length) : rest);
      rest = missing ? rest.subarray(length) : nothing;
    }
    held = rest.length ? [rest] : [];
    if (frames.length) yield frames;
  }
  if (held.length) throw new Error('Truncated event message received.');
}

// Nearly every frame is a delta with the same headers as the one before, so they are parsed once.
let known: { bytes: Buffer; headers: Headers } = { bytes: nothing, headers: {} };

/** The codec checks any frame that is not plainly sound, and throws if it is damaged. */
function headersOf(frame: Buffer, start: number, end: number): Headers {
  const sound = crc32(frame.subarray(0, end)) === frame.readUInt32BE(end);
  if (!sound || start > end || known.bytes.compare(frame, preludeLength, start))
    known = {
      headers: codec.decode(frame).headers,
      bytes: Buffer.from(frame.subarray(preludeLength, start)),
    };
  return known.headers;
}

/** An event's JSON already has the SDK's shape, but for its bytes. An exception is thrown, as the SDK does. */
function decode(frame: Buffer): ConverseStreamOutput {
  const start = preludeLength + frame.readUInt32BE(4);
  const end = frame.length - checksumLength;
  const headers = headersOf(frame, start, end);
  const payload = JSON.parse(frame.toString('utf8', start, end) || '{}');
  if (headers[':message-type']?.value !== 'event') {
    const name = String((headers[':exception-type'] ?? headers[':error-code'])?.value ?? 'Error');
    const error = new Error(String(payload.message ?? headers[':error-message']?.value ?? name));
    throw Object.assign(error, { name: name.replace(/^./, (first) => first.toUpperCase()) });
  }
  const reasoning = payload.delta?.reasoningContent;
  if (reasoning?.redactedContent)
    reasoning.redactedContent = Buffer.from(reasoning.redactedContent, 'base64');
  return { [String(headers[':event-type']?.value)]: payload } as unknown as ConverseStreamOutput;
}

async function* eventsOf(
  first: AsyncIterable<ConverseStreamOutput>,
  following: Buffer[],
  rest: Frames,
): AsyncGenerator<ConverseStreamOutput> {
  yield* first;
  for (const frame of following) yield decode(frame);
  for await (const frames of rest) for (const frame of frames) yield decode(frame);
}

/**
 * The SDK's schema-driven decoding costs more for each token than all the rest of the server. It keeps the
 * first frame, where it retries an exception, and the later ones are decoded here into the same `stream`.
 */
export function withQuickStream(command: ConverseStreamCommand): ConverseStreamCommand {
  let following: Buffer[] = [];
  let rest: Frames | undefined;
  command.middlewareStack.add(
    (next) => async (args) => {
      const result = await next(args);
      const response = result.response as RawResponse;
      if (response.statusCode !== 200) return result;
      rest = framesOf(response.body);
      following = (await rest.next()).value ?? [];
      const first = following.shift();
      response.body = (async function* () {
        if (first) yield first;
      })();
      return result;
    },
    { step: 'deserialize', priority: 'low' },
  );
  command.middlewareStack.add(
    (next) => async (args) => {
      try {
        const result = await next(args);
        if (rest && result.output?.stream)
          result.output.stream = eventsOf(result.output.stream, following, rest);
        return result;
      } catch (error) {
        await rest?.return();
        throw error;
      }
    },
    { step: 'deserialize', priority: 'high' },
  );
  return command;
}

import type { ConverseStreamCommand, ConverseStreamOutput } from '@aws-sdk/client-bedrock-runtime';
import { EventStreamCodec } from '@smithy/eventstream-codec';

type Frames = AsyncGenerator<Buffer, void>;

interface RawResponse {
  statusCode: number;
  body: AsyncIterable<Uint8Array>;
}

const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const codec = new EventStreamCodec(
  (bytes: Uint8Array | string) => (typeof bytes === 'string' ? bytes : asBuffer(bytes).toString()),
  (text: string) => Buffer.from(text),
);

const shortestFrame = 16;
const longestFrame = 32 * 1024 * 1024;

/** A frame starts with its length. */
async function* framesOf(body: AsyncIterable<Uint8Array>): Frames {
  let held: Buffer[] = [];
  let missing = 0;
  for await (const chunk of body) {
    held.push(asBuffer(chunk));
    if ((missing -= chunk.length) > 0) continue;
    let rest = held.length > 1 ? Buffer.concat(held) : held[0]!;
    for (missing = 0; rest.length >= 4;) {
      const length = rest.readUInt32BE();
      if (length < shortestFrame || length > longestFrame)
        throw new Error('The response is not an event stream.');
      if ((missing = length - rest.length) > 0) break;
      yield rest.subarray(0, length);
      rest = rest.subarray(length);
    }
    held = rest.length ? [rest] : [];
  }
  if (held.length) throw new Error('Truncated event message received.');
}

/** An event's JSON already has the SDK's shape, but for its bytes. An exception is thrown, as the SDK does. */
function decode(frame: Buffer): ConverseStreamOutput {
  const { headers, body } = codec.decode(frame);
  const payload = body.length ? JSON.parse(asBuffer(body).toString()) : {};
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
  rest: Frames,
): AsyncGenerator<ConverseStreamOutput> {
  yield* first;
  for await (const frame of rest) yield decode(frame);
}

/**
 * The SDK's schema-driven decoding costs more for each token than all the rest of the server. It keeps the
 * first frame, where it retries an exception, and the later ones are decoded here into the same `stream`.
 */
export function withQuickStream(command: ConverseStreamCommand): ConverseStreamCommand {
  let rest: Frames | undefined;
  command.middlewareStack.add(
    (next) => async (args) => {
      const result = await next(args);
      const response = result.response as RawResponse;
      if (response.statusCode !== 200) return result;
      rest = framesOf(response.body);
      const first = await rest.next();
      response.body = (async function* () {
        if (!first.done) yield first.value;
      })();
      return result;
    },
    { step: 'deserialize', priority: 'low' },
  );
  command.middlewareStack.add(
    (next) => async (args) => {
      try {
        const result = await next(args);
        if (rest && result.output?.stream) result.output.stream = eventsOf(result.output.stream, rest);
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

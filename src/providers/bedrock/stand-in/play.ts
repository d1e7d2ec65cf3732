import { randomUUID } from 'node:crypto';
import type { ServerHttp2Stream } from 'node:http2';
import { setTimeout as sleep } from 'node:timers/promises';
import { EventStreamCodec } from '@smithy/eventstream-codec';
import type { Signer } from './rules.js';
import { stopReasonOf, tokensOf, type ScriptedAnswer, type Step, type Tokens } from './script.js';

export const eventStreamType = 'application/vnd.amazon.eventstream';

const codec = new EventStreamCodec(
  (bytes: Uint8Array | string) => Buffer.from(bytes).toString(),
  (text: string) => Buffer.from(text),
);

export function frame(kind: 'event' | 'exception', name: string, payload: object): Uint8Array {
  const headers = {
    ':message-type': { type: 'string', value: kind },
    [`:${kind}-type`]: { type: 'string', value: name },
    ':content-type': { type: 'string', value: 'application/json' },
  } as const;
  return codec.encode({ headers, body: Buffer.from(JSON.stringify(payload)) });
}

const newToolUseId = (): string => `tooluse_${randomUUID().slice(0, 18)}`;
const whole = (tokens: Tokens): string => [...tokensOf(tokens)].join('');
const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');
// The stand-in has no tokenizer: it counts the pieces that it sent, and no input.
const usageOf = (outputTokens: number): object => ({
  usage: { inputTokens: 0, outputTokens, totalTokens: outputTokens },
  metrics: { latencyMs: 0 },
});

/** Plays `answer` as a ConverseStream response. */
export async function playStream(
  stream: ServerHttp2Stream,
  answer: ScriptedAnswer,
  sign: Signer,
  tokensPerSecond: number,
): Promise<void> {
  const isOpen = (): boolean => !stream.destroyed && !stream.closed;
  const send = (name: string, payload: object): void =>
    void (isOpen() && stream.write(frame('event', name, payload)));
  let contentBlockIndex = -1;
  let sent = 0;
  let due = performance.now();
  const sendDelta = (delta: object): void => send('contentBlockDelta', { contentBlockIndex, delta });

  const type = async (tokens: Tokens, toDelta: (token: string) => object): Promise<string> => {
    let text = '';
    for (const token of tokensOf(tokens)) {
      if (!isOpen()) break;
      sendDelta(toDelta(token));
      text += token;
      sent++;
      // Paced against the clock, so that late timers do not lower the rate.
      const wait = (due += 1000 / tokensPerSecond) - performance.now();
      if (wait > 0) await sleep(wait);
    }
    return text;
  };

  const playBlock = async (step: Step): Promise<void> => {
    if ('text' in step) await type(step.text, (text) => ({ text }));
    else if ('redacted' in step) sendDelta({ reasoningContent: { redactedContent: base64(step.redacted) } });
    else if ('reasoning' in step) {
      const typed = await type(step.reasoning, (text) => ({ reasoningContent: { text } }));
      const { signature = sign(typed) } = step;
      if (signature) sendDelta({ reasoningContent: { signature } });
    } else if ('tool' in step) {
      const toolUse = { toolUseId: step.id ?? newToolUseId(), name: step.tool };
      send('contentBlockStart', { contentBlockIndex, start: { toolUse } });
      sendDelta({ toolUse: { input: '' } });
      await type(step.input, (input) => ({ toolUse: { input } }));
    }
  };

  stream.respond({ ':status': 200, 'content-type': eventStreamType });
  // An exception that opens the script is the first frame, which the SDK treats apart.
  if (!(answer.content[0] && 'exception' in answer.content[0])) send('messageStart', { role: 'assistant' });
  for (const [index, step] of answer.content.entries()) {
    if (!isOpen()) return;
    if ('exception' in step)
      return void stream.end(frame('exception', step.exception, { message: step.message ?? '' }));
    if ('fault' in step) {
      if (step.fault === 'end') stream.end();
      // The ping's answer shows that the client has all that was sent before the drop.
      if (step.fault === 'drop')
        stream.write('', () => stream.session?.ping(() => stream.session?.destroy()));
      return;
    }
    if ('pause' in step) {
      await sleep(step.pause, undefined, { ref: false });
      due = performance.now();
      continue;
    }
    contentBlockIndex++;
    await playBlock(step);
    const next = answer.content[index + 1];
    if (!next || !('fault' in next || 'exception' in next)) send('contentBlockStop', { contentBlockIndex });
  }
  send('messageStop', { stopReason: stopReasonOf(answer) });
  send('metadata', { ...usageOf(sent), trace: answer.trace });
  if (isOpen()) stream.end();
}

function toContentBlock(step: Step, sign: Signer): object[] {
  if ('text' in step) return [{ text: whole(step.text) }];
  if ('redacted' in step) return [{ reasoningContent: { redactedContent: base64(step.redacted) } }];
  if ('tool' in step) {
    const input = JSON.parse(whole(step.input) || '{}') as unknown;
    return [{ toolUse: { toolUseId: step.id ?? newToolUseId(), name: step.tool, input } }];
  }
  if (!('reasoning' in step)) throw new TypeError('A reply to plain Converse holds only content.');
  const text = whole(step.reasoning);
  return [
    { reasoningContent: { reasoningText: { text, signature: (step.signature ?? sign(text)) || undefined } } },
  ];
}

/** `answer` as the body of a plain Converse response. */
export function wholeResponse(answer: ScriptedAnswer, sign: Signer): object {
  const content = answer.content.flatMap((step) => toContentBlock(step, sign));
  return {
    output: { message: { role: 'assistant', content } },
    stopReason: stopReasonOf(answer),
    trace: answer.trace,
    ...usageOf(content.length),
  };
}

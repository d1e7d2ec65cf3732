// The CPU that a token costs the handler on SQLite, beside the AI SDK's streamText to a UI message stream.
import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelV3, LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { jsonSchema, streamText } from 'ai';
import { toolSpec } from '../registry/tool/spec.js';
import { createHandler, sqliteStore } from '../src/server/index.js';
import { databases } from '../test/support/databases.js';
import { median } from './lib/measure.js';

const [answers, tokens, tokenInterval] = [100, 500, 20];
const row = (at: number): string => JSON.stringify([`Item ${at}`, at * 7, 'in stock']);
const input = `{"blocks":[{"type":"table","headers":["Item","Left","State"],"rows":[${Array.from({ length: 38 }, (_, at) => row(at))}]}]}`;
const inputTokens = input.match(/.{1,4}/g)!;
const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: tokens, text: tokens, reasoning: 0 },
};

/** About half prose and half a table. */
const parts: LanguageModelV3StreamPart[] = [
  { type: 'text-start', id: 't' },
  ...Array.from(
    { length: tokens - inputTokens.length },
    () => ({ type: 'text-delta', id: 't', delta: 'word ' }) as const,
  ),
  { type: 'text-end', id: 't' },
  { type: 'tool-input-start', id: 'c', toolName: 'generateUI' },
  ...inputTokens.map((delta) => ({ type: 'tool-input-delta', id: 'c', delta }) as const),
  { type: 'tool-input-end', id: 'c' },
  { type: 'tool-call', toolCallId: 'c', toolName: 'generateUI', input },
  { type: 'finish', finishReason: { unified: 'tool-calls', raw: undefined }, usage },
];

// One timer plays every answer, at 50 tokens a second.
const playing = new Map<ReadableStreamDefaultController, number>();
const clock = setInterval(() => {
  for (const [controller, at] of playing) {
    controller.enqueue(parts[at]);
    if (at + 1 < parts.length) playing.set(controller, at + 1);
    else if (playing.delete(controller)) controller.close();
  }
}, tokenInterval);

const model = {
  specificationVersion: 'v3',
  provider: 'bench',
  modelId: 'bench',
  supportedUrls: {},
  doStream: async () => ({
    stream: new ReadableStream({ start: (controller) => void playing.set(controller, 0) }),
  }),
} as unknown as LanguageModelV3;

const database = await databases.sqlite();
const store = sqliteStore(database.address);
const handler = createHandler({
  model,
  store,
  limits: { messagesPerMinute: Infinity, totalMessagesPerMinute: Infinity },
});
const { description, schema } = toolSpec();
const tools = { generateUI: { description, inputSchema: jsonSchema(schema as object) } };

const servers: Record<string, () => Promise<ReadableStream>> = {
  'the model alone': async () => (await model.doStream({ prompt: [] })).stream,
  'genui-elements': async () =>
    (await handler(new Request('http://app.test/', { method: 'POST', body: '{"message":"Hi"}' }))).body!,
  'AI SDK': async () => streamText({ model, tools, prompt: 'Hi' }).toUIMessageStreamResponse().body!,
};

async function microsecondsPerToken(open: () => Promise<ReadableStream>): Promise<number> {
  const before = process.cpuUsage();
  const readOne = async (_: unknown, at: number): Promise<void> => {
    const reader = (await sleep(5 * at).then(open)).getReader();
    while (!(await reader.read()).done);
  };
  await Promise.all(Array.from({ length: answers }, readOne));
  await handler.drain();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / (answers * tokens);
}

const costs: Record<string, number[]> = {};
for (let round = 0; round < 3; round++)
  for (const [name, open] of Object.entries(servers))
    (costs[name] ??= []).push(await microsecondsPerToken(open));
clearInterval(clock);
const [floor, own, peer] = Object.values(costs).map(median) as [number, number, number];
console.table({
  'genui-elements, on SQLite': +(own - floor).toFixed(1),
  'AI SDK, storing nothing': +(peer - floor).toFixed(1),
});
console.log(
  `Microseconds a token, above the ${floor.toFixed(1)} of the model alone. Ratio: ${((own - floor) / (peer - floor)).toFixed(2)}. Target: 0.1.`,
);
await store.close();
await database.close();

import type { Model, ModelEvent } from '../../src/server/index.js';

/** A call of a tool, with its input in pieces of 16 characters. */
export const callOf = (name: string, input: object): ModelEvent[] => [
  { type: 'tool_start', id: crypto.randomUUID(), name },
  ...JSON.stringify(input)
    .match(/[^]{1,16}/g)!
    .map((delta) => ({ type: 'tool_input', delta }) as const),
  { type: 'stop', reason: 'tool_use' },
];

/** A model that answers at once. `script` is told whether a tool has just given its result. */
export const scriptedModel = (script: (hasResult: boolean) => ModelEvent[]): Model => ({
  async *stream({ messages }) {
    yield* script(messages.at(-1)!.parts[0]!.type === 'tool_result');
  },
});

export const noRateLimits = {
  messagesPerMinute: Infinity,
  totalMessagesPerMinute: Infinity,
  requestsPerMinute: Infinity,
  uploadsPerDay: Infinity,
};

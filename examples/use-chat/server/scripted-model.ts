import { simulateReadableStream } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';

const input = JSON.stringify({
  blocks: [
    { type: 'text_block', text: 'This answer is **scripted**.' },
    {
      type: 'product_card',
      title: 'Oak desk',
      price: '$1,299.00',
      actions: [{ type: 'order', label: 'Order', params: { sku: 'oak' } }],
    },
    {
      type: 'stats',
      items: [
        { label: 'In stock', value: { expr: 'sum(stock, s => s.Desks)' } },
        {
          label: 'Delivered',
          value: { expr: "query('deliveries', {values: {Desks: 'sum(desks)'}})[0].Desks" },
        },
      ],
    },
    { type: 'table', data_ref: 'stock' },
    { type: 'action_bar', actions: [{ type: 'reply', label: 'Show it again' }] },
  ],
});

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** Stands in for a provider's model, such as `anthropic('claude-sonnet-4-6')`. It always gives the same answer. */
export const model = new MockLanguageModelV3({
  async doStream() {
    const [id, toolName] = [crypto.randomUUID(), 'generateUI'];
    const stream = simulateReadableStream({
      chunkDelayInMs: 15,
      chunks: [
        { type: 'tool-input-start', id, toolName } as const,
        ...input.match(/.{1,3}/g)!.map((delta) => ({ type: 'tool-input-delta', id, delta }) as const),
        { type: 'tool-input-end', id } as const,
        { type: 'tool-call', toolCallId: id, toolName, input } as const,
        { type: 'finish', finishReason: { unified: 'tool-calls', raw: undefined }, usage } as const,
      ],
    });
    return { stream };
  },
});

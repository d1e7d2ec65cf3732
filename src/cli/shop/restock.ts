import type { ScriptedAnswer } from '../../providers/bedrock/stand-in/index.js';
import { defineTool, type Tool } from '../../server/index.js';

/** It would spend money, so the reader is asked first. The demo has no supplier, and orders nothing. */
export const orderStock: Tool = defineTool({
  description: 'Orders more of a product from the supplier.',
  params: {
    type: 'object',
    properties: { product: { type: 'string' }, units: { type: 'integer', minimum: 1 } },
    required: ['product', 'units'],
  },
  label: 'Ordering from the supplier',
  needsApproval: true,
  approvalText: ({ product, units }) => `Order ${units} × ${product} from the supplier?`,
  run: ({ product, units }) => `Ordered ${units} × ${product}. They arrive in three weeks.`,
});

/** The scripted answer that waits for the reader's approval. */
export const restock = {
  starter: 'Restock the grinders',
  keywords: /restock|supplier|approv|补货/i,
  call: {
    content: [
      { text: 'Grinders run out in five weeks, so I would order 200.' },
      { tool: 'order_stock', input: '{"product":"Burr grinder","units":200}' },
    ],
  } satisfies ScriptedAnswer,
  answer: (result: string): ScriptedAnswer => ({
    content: [{ text: result.startsWith('Ordered') ? result : 'Nothing was ordered.' }],
  }),
};

import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { convertToModelMessages, streamText, type UIMessage } from 'ai';
import { replyAction } from 'genui-elements';
import { generateUITool, queryTool } from 'genui-elements/ai-sdk';
import { createHandler, defineAction, runPlan, type QuerySource } from 'genui-elements/server';
import { Hono } from 'hono';
import { model } from './scripted-model';

let orders = 0;
const actions = {
  order: defineAction({
    description: 'Orders a product.',
    params: { type: 'object', properties: { sku: { type: 'string' } }, required: ['sku'] },
    authorize: () => true,
    run: () => `Order number ${++orders} is placed.`,
  }),
};
const stock = [
  { Shop: 'Leeds', Desks: 4 },
  { Shop: 'York', Desks: 7 },
];
// Its rows stay here, and the page queries them. For a database, use `sqlTable`.
const deliveries: QuerySource = {
  columns: { day: 'date', desks: 'number' },
  query: (plan) =>
    runPlan(plan, [
      { day: '2026-03-02', desks: 120 },
      { day: '2026-03-09', desks: 85 },
    ]),
};
const data = { stock, deliveries };

const tools = {
  generateUI: await generateUITool({
    actions: { ...actions, reply: replyAction(() => {}) },
    data,
  }),
  query: await queryTool({ data }),
};
const handler = createHandler({ actions, data });

const app = new Hono()
  .post('/api/chat', async ({ req }) => {
    const { messages } = await req.json<{ messages: UIMessage[] }>();
    return streamText({
      model,
      tools,
      // With `tools`, the model is told how each answer drew, and is not sent its rows.
      messages: await convertToModelMessages(messages, { tools, ignoreIncompleteToolCalls: true }),
      abortSignal: req.raw.signal,
    }).toUIMessageStreamResponse();
  })
  .all('/api/genui', ({ req }) => handler(req.raw))
  .use(serveStatic({ root: 'dist/page' }));

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}/`),
);

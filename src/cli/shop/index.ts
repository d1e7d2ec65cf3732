import { bedrock } from '../../providers/bedrock/index.js';
import { startStandIn } from '../../providers/bedrock/stand-in/index.js';
import type { HandlerOptions } from '../../server/index.js';
import { demoAnswers } from './answers.js';
import { lookup, searchHelp } from './help-pages.js';
import { imagePath, productImages } from './images.js';
import { orderStock, restock } from './restock.js';
import { createSalesTable } from './sales-table.js';
import { demoData } from './sales.js';
import { demoScript } from './script.js';
import { createShop, products, type Shop } from './shop.js';

export interface Demo {
  /** For `createHandler`. Its `model` plays scripted answers; replace it to call a real one. */
  options: HandlerOptions;
  starters: string[];
  /** Files that the answers refer to, by path. */
  assets: Record<string, { type: string; body: string }>;
  /** Keeps the shop's orders in the handler's store. */
  keepIn: Shop['keepIn'];
  close(): Promise<void>;
}

/** A page on another host would look for a picture there, and so is given its whole address. */
function forSale({ url, headers }: Request): object[] {
  const { host, origin } = new URL(url);
  const base = (headers.get('origin') ?? origin).endsWith(`//${host}`) ? '' : origin;
  return Object.entries(products).map(([id, product]) => ({ id, ...product, image: base + imagePath(id) }));
}

/** A small coffee shop, with a stand-in for Bedrock on loopback. It looks for no credentials. */
export async function demoOptions({ tokensPerSecond = 150 } = {}): Promise<Demo> {
  const shop = createShop();
  const { actions, identify, orders } = shop;
  const standIn = await startStandIn({ script: demoScript(shop), tokensPerSecond });
  const options: HandlerOptions = {
    model: bedrock({ model: 'us.anthropic.claude-sonnet-5', client: standIn.client }),
    // Only a real model reads this.
    system: ({ request }) =>
      `You help the user "demo" in a made-up coffee shop. Give each order's card an id.\n` +
      `Products: ${JSON.stringify(forSale(request))}\nOrders: ${JSON.stringify(Object.fromEntries(orders))}`,
    actions,
    identify,
    data: { ...demoData, sales: createSalesTable() },
    tools: { search_help: searchHelp, order_stock: orderStock },
    attachments: true,
    onFeedback: ({ rating, comment }) => console.log('Feedback:', JSON.stringify({ rating, comment })),
  };
  const assets = Object.entries(productImages).map(
    ([id, body]) => [imagePath(id), { type: 'image/svg+xml', body }] as const,
  );
  return {
    options,
    starters: [lookup, restock, ...demoAnswers].map(({ starter }) => starter),
    assets: Object.fromEntries(assets),
    keepIn: shop.keepIn,
    close: standIn.close,
  };
}

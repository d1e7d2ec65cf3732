import { ActionError, defineAction, type Action } from '../../server/actions/index.js';
import type { Identity } from '../../server/http/operation.js';
import { readJson } from '../../server/stores/json.js';
import type { Store } from '../../server/stores/store.js';

export interface Product {
  title: string;
  cents: number;
  detail: string;
}

export interface Order {
  owner: string;
  product: string;
  quantity: number;
  refunded: boolean;
}

export interface Shop {
  actions: Record<string, Action>;
  identify(request: Request): Identity;
  /** By id. Another user's order is among them. */
  orders: Map<string, Order>;
  /** The products that each user has saved. */
  lists: Map<string, Set<string>>;
  /** Loads what `store` has of the shop, and saves each change there, so that orders last as long as receipts. */
  keepIn(store: Store): Promise<void>;
}

interface SavedShop {
  orders: [string, Order][];
  lists: [string, string[]][];
}

export const products = {
  kettle: {
    title: 'Gooseneck kettle',
    cents: 6900,
    detail: '0.9 L, 1,200 W, holds its temperature for an hour',
  },
  grinder: { title: 'Burr grinder', cents: 12_900, detail: '40 mm conical burrs, 40 settings' },
  scale: { title: 'Brew scale', cents: 3900, detail: '0.1 g steps, built-in timer, USB-C' },
} as const satisfies Record<string, Product>;

export const demoUser = 'demo';
const maxOrders = 1000;
const storeKey = 'demo-shop';
const tenYears = 10 * 365 * 24 * 60 * 60_000;
const product_id = { type: 'string', enum: ['kettle', 'grinder', 'scale'] } as const;
const productParams = { type: 'object', properties: { product_id }, required: ['product_id'] } as const;

const dollars = (cents: number): string =>
  (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
const productOf = ({ product }: Pick<Order, 'product'>): Product =>
  products[product as keyof typeof products];
const totalOf = (order: Pick<Order, 'product' | 'quantity'>): number =>
  productOf(order).cents * order.quantity;
export const summary = (order: Pick<Order, 'product' | 'quantity'>): string =>
  `${order.quantity} × ${productOf(order).title}, ${dollars(totalOf(order))}`;

export const firstOrders = (): Map<string, Order> =>
  new Map([
    ['A-1001', { owner: demoUser, product: 'kettle', quantity: 1, refunded: false }],
    ['A-1002', { owner: demoUser, product: 'scale', quantity: 2, refunded: false }],
    ['B-2001', { owner: 'another-user', product: 'grinder', quantity: 1, refunded: false }],
  ]);

/** The demo's small business. Everyone who opens the demo is the one user `demo`. */
export function createShop(): Shop {
  const orders = firstOrders();
  const lists = new Map<string, Set<string>>();
  let store: Store | undefined;

  async function keepIn(given: Store): Promise<void> {
    const saved = await readJson<SavedShop>(given, storeKey);
    for (const [id, order] of saved?.orders ?? []) orders.set(id, order);
    for (const [user, list] of saved?.lists ?? []) lists.set(user, new Set(list));
    store = given;
  }

  async function save(): Promise<void> {
    const saved: SavedShop = {
      orders: [...orders],
      lists: [...lists].map(([user, list]) => [user, [...list]]),
    };
    await store?.set(storeKey, JSON.stringify(saved), tenYears);
  }

  const actions = {
    open_detail: defineAction({
      description: "Shows a product's details.",
      params: productParams,
      repeatable: true,
      authorize: () => true,
      run: ({ product_id }) => products[product_id].detail,
    }),

    add_to_list: defineAction({
      description: "Saves a product to the user's list.",
      params: productParams,
      authorize: (_, { user }) => !!user,
      async run({ product_id }, { user }) {
        const list = (lists.get(user!.id) ?? new Set<string>()).add(product_id);
        lists.set(user!.id, list);
        await save();
        return `Saved. Your list has ${list.size} ${list.size === 1 ? 'item' : 'items'}.`;
      },
    }),

    submit_form: defineAction({
      description: 'Sends a form to the shop. Any fields.',
      params: {
        type: 'object',
        additionalProperties: {
          type: ['string', 'number', 'boolean', 'array'],
          maxLength: 2000,
          items: { type: 'string', maxLength: 200 },
          maxItems: 50,
        },
        maxProperties: 30,
      },
      authorize: (_, { user }) => !!user,
      run({ email }) {
        if (typeof email === 'string' && /@example\.org$/i.test(email))
          throw new ActionError('', { fields: { email: 'The shop cannot write to example.org addresses.' } });
        return 'Thank you. The shop has your answers.';
      },
    }),

    checkout: defineAction({
      description: 'Buys a product with the card on file.',
      title: 'Place this order?',
      params: {
        ...productParams,
        properties: { product_id, quantity: { type: 'integer', minimum: 1, maximum: 10 } },
      },
      irreversible: true,
      authorize: (_, { user }) => !!user,
      describe: ({ product_id, quantity = 1 }) =>
        `${summary({ product: product_id, quantity })}, charged to the demo card.`,
      async run({ product_id, quantity = 1 }, { user }) {
        if (orders.size >= maxOrders) throw new ActionError('The demo shop takes no more orders.');
        const id = `A-${1000 + orders.size}`;
        const order = { owner: user!.id, product: product_id, quantity, refunded: false };
        orders.set(id, order);
        await save();
        return `Order ${id} is placed: ${summary(order)}.`;
      },
    }),

    refund: defineAction({
      description: 'Refunds an order in full.',
      title: 'Refund this order?',
      params: { type: 'object', properties: { order_id: { type: 'string' } }, required: ['order_id'] },
      irreversible: true,
      authorize({ order_id }, { user }) {
        const order = orders.get(order_id);
        return !!order && order.owner === user?.id && !order.refunded;
      },
      describe: ({ order_id }) =>
        `Order ${order_id}: ${summary(orders.get(order_id)!)}, back to the demo card.`,
      async run({ order_id }) {
        const order = orders.get(order_id)!;
        // Buttons in two answers have two keys, so the order itself has the last word.
        if (order.refunded) throw new ActionError('This order has already been refunded.');
        order.refunded = true;
        await save();
        const block = {
          type: 'card',
          title: `Order ${order_id}`,
          subtitle: 'Refunded',
          body: summary(order),
        };
        return { message: `Refunded ${dollars(totalOf(order))}.`, replace: { block } };
      },
    }),
  };

  return { actions, identify: () => ({ id: demoUser }), orders, lists, keepIn };
}

import type { Cache } from '../cache.js';
import type { Endpoint } from '../endpoint.js';
import type { ChatStore } from '../state/store.js';
import type { Transport } from './transport.js';

/** For a back end that only answers messages. The cache is all there is of its conversations. */
export const statelessTransport = (endpoint: Endpoint, cache: Cache, { state }: ChatStore): Transport => ({
  send: ({ id }, message, signal) => endpoint.post('chat', { ...message, conversation: id }, { signal }),
  follow: async () => new Response(null, { status: 404 }),
  stop() {},
  select() {},
  saveInput: async () => false,
  rate: async () => false,
  read: async () => ({ status: 200 }),
  findTurn: (conversation, id) => cache.turn(state.owner, conversation, id),
  list: async () => ({ status: 200 }),
  rename: async () => ({ status: 200, body: {} }),
  delete: async () => ({ status: 200, body: {} }),
});

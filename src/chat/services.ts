import type { Cache } from './cache.js';
import type { Endpoint } from './endpoint.js';
import type { ChatPage } from './page.js';
import type { ChatStore } from './state/store.js';
import type { TransportFor } from './transports/transport.js';

/** What the parts of a client share. */
export interface Services {
  page: ChatPage;
  store: ChatStore;
  cache: Cache;
  endpoint: Endpoint;
  transportFor: TransportFor;
}

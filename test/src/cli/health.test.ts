import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createSite } from '../../../src/cli/serve/site.js';
import { createHandler, memoryStore } from '../../../src/server/index.js';

test('/health fails while the store takes no writes', async () => {
  const store = memoryStore();
  const site = createSite(createHandler({ store }), store, { starters: [], scripted: false });
  assert.equal((await site.request('/health')).status, 200);
  store.set = () => Promise.reject(new Error('password=hunter2'));
  const response = await site.request('/health');
  assert.deepEqual([response.status, await response.text()], [503, 'The store is down.']);
});

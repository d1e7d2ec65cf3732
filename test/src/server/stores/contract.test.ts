import assert from 'node:assert/strict';
import { after } from 'node:test';
import { memoryStore, sqliteStore } from '../../../../src/server/index.js';
import { databases } from '../../../support/databases.js';
import { storeContract } from '../../../support/store-contract.js';

/** All that the docs ask of a store of one's own. Like many databases, it takes only a whole, positive `ttl`. */
function fiveMethodStore() {
  const entries = new Map();
  const live = (key) => (entries.get(key)?.expires > Date.now() ? entries.get(key) : undefined);
  const put = (key, value, ttl) => {
    assert.ok(Number.isInteger(ttl) && ttl > 0, `${key} has a ttl of ${ttl}`);
    return entries.set(key, { value, expires: Date.now() + ttl }).get(key);
  };
  return {
    get: async (key) => live(key)?.value,
    set: async (key, value, ttl) => void put(key, value, ttl),
    add: async (key, value, ttl) => !live(key) && !!put(key, value, ttl),
    increment: async (key, ttl) => ++(live(key) ?? put(key, 0, ttl)).value,
    delete: async (key) => void entries.delete(key),
  };
}

const file = await databases.sqlite();
const sqlite = sqliteStore(file.address);
after(() => sqlite.close().then(file.close));

storeContract('memory', memoryStore);
storeContract('five methods', fiveMethodStore, { fences: false });
storeContract('sqlite', () => sqlite);

import { createHash } from 'node:crypto';
import FakeTimers from '@sinonjs/fake-timers';
import { currentVersion } from '../../src/wire/turn.js';
import { ChatClient } from '../../src/chat/client.js';
import { shownVersion } from '../../src/chat/state/conversation.js';
import { shownTurns } from '../../src/chat/state/state.js';
import { createHandler, memoryStore } from '../../src/server/index.js';
import { sleep } from '../../src/timing/backoff.js';

class FakeStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** Ids come from the seed, and a hash is ready at once and not when a thread gets to it. */
function seedCrypto(t, seed) {
  let count = 0;
  const sha256 = (data) => new Uint8Array(createHash('sha256').update(data).digest());
  const next = () => sha256(`${seed} ${count++}`);
  t.mock.method(crypto, 'getRandomValues', (array) => {
    new Uint8Array(array.buffer).set(next().subarray(0, array.byteLength));
    return array;
  });
  t.mock.method(crypto, 'randomUUID', () => Buffer.from(next()).toString('hex', 0, 18));
  t.mock.method(crypto.subtle, 'digest', async (_, data) => sha256(data).buffer);
}

export const textOf = ({ events = [] }) =>
  events.flatMap((event) => (event.type === 'text' ? event.delta : [])).join('');

/**
 * The real handler and real clients on a simulated clock and network. The model is scripted: it writes a word every
 * 100 ms, from the next of `world.replies` or else an echo. A word that is a function is awaited instead.
 */
export function createWorld(t, { seed = 0, identifies = true, ...options }: any = {}) {
  const toFake = ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'];
  const clock = FakeTimers.install({ now: Date.UTC(2027, 0, 4), toFake } as any);
  t.after(() => clock.uninstall());
  seedCrypto(t, seed);
  const connections = new Set<AbortController>();
  const model = {
    async *stream({ messages }, signal) {
      const texts = messages.flatMap(({ role, parts }) =>
        parts.flatMap(({ type, text }) => (type === 'text' ? [[role, text]] : [])),
      );
      const prompt = texts.at(-1)?.[1];
      world.calls.push({ prompt, texts });
      for (const word of world.replies.shift() ?? world.echo(prompt)) {
        await sleep(100, signal);
        if (typeof word === 'function') await word(signal);
        else yield { type: 'text', delta: word };
      }
      yield { type: 'stop', reason: 'end_turn' };
    },
  };

  /** The server loads modules to take a file and to read it. That takes real time, which the clock must wait for. */
  let upload;
  let storage = memoryStore();
  let serverProcess = { isAlive: true };
  function startServer() {
    const own = serverProcess;
    // A process that was killed hears nothing more from the store.
    const guarded =
      (name) =>
      async (...args) => {
        if (!own.isAlive) await new Promise(() => {});
        if (!world.isStoreUp) throw new Error('The store is down.');
        return storage[name](...args);
      };
    return createHandler({
      model,
      store: Object.fromEntries(
        ['get', 'set', 'add', 'increment', 'delete'].map((name) => [name, guarded(name)]),
      ),
      identify: identifies
        ? ({ headers }) => (headers.get('x-user') && { id: headers.get('x-user') }) || undefined
        : undefined,
      limits: { messagesPerMinute: Infinity, requestsPerMinute: Infinity, replaysPerMinute: Infinity },
      attachments: true,
      onError() {},
      ...options,
    });
  }

  async function send(user, body, init: any = {}) {
    const connection = new AbortController();
    const { signal } = connection;
    connections.add(connection);
    init.signal?.throwIfAborted();
    init.signal?.addEventListener('abort', () => connection.abort());
    const lost = new Promise((_, reject) =>
      signal.addEventListener('abort', () => reject(new TypeError('Cut'))),
    );
    const content = body ? JSON.stringify(body) : 'x'.repeat(init.body.size);
    const headers = { ...init.headers, 'x-user': user ?? '' };
    const pass = () =>
      world.handler(new Request('http://app.test/', { method: 'POST', body: content, headers }));
    world.requests.push({ at: Date.now(), user, ...body });
    const reply = sleep(10).then(() => {
      if (!world.isOnline) throw new TypeError('Offline');
      return body ? world.intercept(body, pass) : world.intercept({ op: 'upload' }, () => (upload = pass()));
    });
    const response = await Promise.race([lost, reply]);
    return new Response(response.body?.pipeThrough(new TransformStream(), { signal }), response);
  }

  function openTab(browser, kind = 'local') {
    const session = new FakeStorage();
    const { local } = browser;
    const load = () => {
      let isLoaded = true;
      tab.unload = () => {
        tab.client.save();
        tab.client.suspend();
        isLoaded = false;
        browser.tabs.delete(tab);
      };
      browser.tabs.add(tab);
      tab.client = new ChatClient({
        name: 'test',
        storageKey: undefined,
        storage: { kind, session, local },
        visitor: {
          id: (create) => (create ? (local.visitor ??= crypto.randomUUID()) : local.visitor),
          forget: () => delete local.visitor,
        },
        fetch: (body, init) => (isLoaded ? send(browser.user, body, init) : new Promise(() => {})),
        describe: async () => ({}),
        flushInput() {},
        isHidden: () => false,
        broadcast(message) {
          for (const other of browser.tabs)
            if (other !== tab) setTimeout(() => other.client.hear(message), 1);
        },
      } as any);
      tab.client.identity.introduce();
    };
    const tab: any = {
      load,
      reload: () => (tab.unload(), load()),
      get state() {
        return tab.client.state;
      },
      get lastTurn() {
        return tab.state.conversation.turns.at(-1);
      },
      /** Each turn on show, as its message and the text of its answer. */
      shows: () =>
        shownTurns(tab.state).map((turn) => [shownVersion(turn).message, textOf(shownVersion(turn))]),
      stored: () => JSON.stringify([session, local]),
      ask: (message) => world.run(tab.client.send(message)),
      /** Runs an action of the last turn with the key that its button would derive. */
      press(type, params) {
        const { scope } = currentVersion(tab.lastTurn).events?.[0] ?? {};
        return (
          scope && tab.client.endpoint.ask('run_action', { type, params, key: `${scope}.${type}`, age: 0 })
        );
      },
    };
    load();
    return tab;
  }

  const world: any = {
    isOnline: true,
    isStoreUp: true,
    replies: [],
    echo: (prompt) => ['Re: ', prompt],
    /** What the model was given, and what the pages sent. */
    calls: [],
    requests: [],
    intercept: (_, pass) => pass(),
    tick: (milliseconds = 1000) => clock.tickAsync(milliseconds),
    /** Lets time pass until `promise` settles, and then a little more. */
    async run(promise) {
      let isSettled = false;
      promise.finally(() => (isSettled = true));
      for (let waited = 0; !isSettled; waited += 100) {
        if (waited > 120_000) throw new Error('It did not settle.');
        await world.tick(100);
        await upload?.then(() => import('../../src/server/data/uploads/decode-text.js'));
      }
      await world.tick(100);
      return promise;
    },
    cutConnections() {
      for (const connection of connections) connection.abort();
      connections.clear();
    },
    /** Kills the server and starts another. */
    restart({ losesStore = false } = {}) {
      serverProcess.isAlive = false;
      serverProcess = { isAlive: true };
      if (losesStore) storage = memoryStore();
      world.cutConnections();
      world.handler = startServer();
    },
    openBrowser(user = identifies ? 'ann' : undefined) {
      const browser: any = { user, local: new FakeStorage(), tabs: new Set() };
      return Object.assign(browser, { openTab: (kind?) => openTab(browser, kind) });
    },
  };
  world.handler = startServer();
  return world;
}

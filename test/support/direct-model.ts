import { createHandler, memoryStore } from '../../src/server/index.js';
import { talkTo } from './handler.js';

/**
 * The real handler, on a `Model` in this process that plays `script`. It uses no socket and no timer, so a test may
 * mock the clock. `script` is a list of replies, or a function of the request that gives one.
 */
export function setUpDirect(t, script, options = {}) {
  const [requests, errors] = [[], []];
  const model = {
    async *stream(request) {
      const reply = Array.isArray(script) ? script[requests.length] : script(request);
      requests.push(request);
      for (const [at, part] of (await reply).content.entries()) {
        if (part.throws) throw part.throws;
        if (part.fault === 'stall') await new Promise(() => {});
        if (part.event) yield part.event;
        if (part.text) yield { type: 'text', delta: part.text };
        if (!part.tool) continue;
        yield { type: 'tool_start', id: `call_${requests.length}_${at}`, name: part.tool };
        yield { type: 'tool_input', delta: part.input };
      }
      yield { type: 'stop', reason: 'end_turn' };
    },
  };
  const handler = createHandler({ model, onError: (error) => errors.push(error), ...options });
  t.after(() => (t.mock.timers.reset(), handler.drain(0)));
  return { handler, ...talkTo(handler), requests, errors };
}

export const textsIn = ({ messages }, type = 'text') =>
  messages.flatMap(({ parts }) => parts.filter((part) => part.type === type).map(({ text }) => text));

/** A memory store that also shows what it holds. */
export function openStore(options?) {
  const store = memoryStore(options);
  const keys = new Set<string>();
  return {
    ...store,
    set: (key, ...rest) => (keys.add(key), store.set(key, ...rest)),
    contents: async () => (await Promise.all([...keys].map((key) => store.get(key)))).join(),
  };
}

import { toDataSet } from '../../src/data/data-set.js';
import { withPauses } from '../../src/data/load-data-set.js';
import { querySet } from '../../src/data/query/run-query.js';

export const orders = [
  { id: 1, day: '2026-03-01', region: 'West', total: '10.10', note: null },
  { id: 2, day: '2026-03-02', region: 'East', total: '20.20', note: 'Late' },
  { id: 3, day: '2026-04-01', region: 'West', total: '30.30', note: null },
];

/** The event by which a server says that `orders` stays in its database. */
export const remoteOrders = { type: 'data', name: 'orders', ...toDataSet(orders), rows: [], remote: true };

/** Answers queries of `rows`, and calls of the tool `echo`, which needs a `word`. */
export function queryServer() {
  let gate;
  const answerOne = async ({ query, params }: any, timeZone) => {
    if (params) return params.word ? { value: params } : { error: 'Invalid input.' };
    return withPauses(querySet(query, toDataSet(server.rows), { timeZone })).catch(({ message }) => ({
      error: message,
    }));
  };
  const server = {
    rows: orders,
    down: false,
    batches: [],
    signals: [],
    /** Holds the next reply back until the function that this returns is called. */
    hold() {
      let release;
      gate = new Promise((resolve) => (release = resolve));
      return () => (release(), new Promise((resolve) => setTimeout(resolve)));
    },
    async ask(requests, { timeZone, signal }: any) {
      server.batches.push(requests);
      server.signals.push(signal);
      const held = gate;
      gate = undefined;
      await held;
      if (server.down) throw new TypeError('Failed to fetch');
      const results = await Promise.all(requests.map((request) => answerOne(request, timeZone)));
      return { at: Date.UTC(2027, 0, 2, 9, server.batches.length), results };
    },
  };
  return server;
}

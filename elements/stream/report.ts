import type { Metrics } from '../../src/metrics/metrics.js';
import type { Connection } from '../base/context.js';
import { request } from '../base/request.js';

const batchDelay = 5000;
// A keepalive request may carry 64 kB, and one record is at most a few.
const batchSize = 10;

const batches = new Map<string, { connection: Connection; records: Metrics[] }>();
let timer: ReturnType<typeof setTimeout> | undefined;

function send(): void {
  clearTimeout(timer);
  timer = undefined;
  document.removeEventListener('visibilitychange', send);
  for (const [endpoint, { connection, records }] of batches) {
    request(endpoint, connection, { op: 'metrics', records }, { keepalive: true }).catch(() => {});
  }
  batches.clear();
}

const hasCounts = (record: object): boolean =>
  Object.values(record).some((value) =>
    typeof value === 'object' ? hasCounts(value as object) : typeof value === 'number' && value,
  );

/** Queues a record. A batch goes out when it is full, after a few seconds, or when the page is hidden. */
export function report(record: Metrics, connection: Connection): void {
  if (!hasCounts(record)) return;
  const batch = batches.get(connection.endpoint!) ?? { connection, records: [] };
  batches.set(connection.endpoint!, batch);
  if (batch.records.push(record) >= batchSize || document.hidden) return send();
  timer ??= setTimeout(send, batchDelay);
  document.addEventListener('visibilitychange', send);
}

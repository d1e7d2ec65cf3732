import { Lazy } from '../../registry/lazy.js';
import { addMetrics, emptyMetrics, type Metrics } from '../../src/metrics/metrics.js';
import type { Connection } from '../base/context.js';

const total = /* @__PURE__ */ emptyMetrics();
const reporter = /* @__PURE__ */ new Lazy(() => import('./report.js'));
const counted = new WeakMap<object, Metrics>();

/** The metrics of every answer that has committed on this page, summed. */
export function pageMetrics(): Metrics {
  return structuredClone(total);
}

/** Adds what is new in one answer's metrics to the page's sum, and to the next report if there is a connection. */
export function tally(answer: object, metrics: Metrics, reportTo: Connection | undefined): void {
  const change = addMetrics(structuredClone(metrics), counted.get(answer) ?? emptyMetrics(), -1);
  counted.set(answer, metrics);
  addMetrics(total, change);
  // Reporting is best effort: it must never disturb the page.
  if (reportTo?.endpoint)
    reporter
      .load()
      .then(({ report }) => report(change, reportTo))
      .catch(() => {});
}

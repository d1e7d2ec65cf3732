import type { ChartType } from '../../../../registry/charts/schema.js';
import { Lazy } from '../../../../registry/lazy.js';
import type { Kind } from '../draw/drawing.js';
import { cartesian, pointMarks } from './cartesian.js';

const onAxes = /* @__PURE__ */ new Lazy(() => pointMarks.load().then(() => ({ kind: cartesian })));
const round = /* @__PURE__ */ new Lazy(() => import('./round.js'));

/** Every kind but `bar` has code that loads on first use, while the rest of its block arrives. */
export const lazyKinds: Partial<Record<ChartType, Lazy<{ kind: Kind }>>> = {
  line: onAxes,
  area: onAxes,
  scatter: onAxes,
  pie: round,
  donut: round,
  heatmap: /* @__PURE__ */ new Lazy(() => import('./heatmap.js')),
  funnel: /* @__PURE__ */ new Lazy(() => import('./funnel.js')),
  waterfall: /* @__PURE__ */ new Lazy(() => import('./waterfall.js')),
  radar: /* @__PURE__ */ new Lazy(() => import('./radar.js')),
  histogram: /* @__PURE__ */ new Lazy(() => import('./histogram.js')),
  gantt: /* @__PURE__ */ new Lazy(() => import('./gantt.js')),
};

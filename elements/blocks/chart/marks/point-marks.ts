// The marks that put a value at a point. A chart of bars alone does not load them.

import { curve } from './lines.js';
import type { Mark } from './mark.js';
import { points, shapeOf } from './points.js';

export { pointAxis } from '../draw/continuous-axis.js';
export { canNameLines, lineNames, namedLinesLook } from './line-names.js';
export { dot } from './lines.js';

export const marks: Record<'area' | 'line' | 'scatter', Mark> = {
  area: { fromZero: true, draw: curve },
  line: { fromZero: false, draw: curve, symbolOf: () => ['line', 'M1,6h10'] },
  scatter: { fromZero: false, draw: points, symbolOf: (series) => ['points', `M6,6${shapeOf(series)}`] },
};

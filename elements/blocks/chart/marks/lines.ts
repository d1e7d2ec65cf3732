import type { Frame, Scale } from '../draw/frame.js';
import { thin } from '../draw/scales.js';
import { path, round } from '../draw/shapes.js';
import type { Layer } from './layers.js';

/** With round caps, a line of no length is a dot. */
export const dot = (x: number, y: number): string => `M${round(x)},${round(y)}h0`;

/** Splits `points` wherever two neighbours are not `joined`. */
function runsOf(points: number[], joined: (before: number, at: number) => boolean): number[][] {
  const runs: number[][] = [];
  points.forEach((at, place) =>
    place && joined(points[place - 1]!, at) ? runs.at(-1)!.push(at) : runs.push([at]),
  );
  return runs;
}

/** A line, or an area under one. It breaks at each gap. */
export function curve(
  { series, base, top, stacked, isPart }: Layer,
  { labelAt }: Frame,
  scale: Scale,
): unknown {
  const points = thin(top, labelAt);
  const filled = series.mark === 'area';
  const trace = (run: number[], edge: Float64Array): string =>
    run.map((at) => `${round(labelAt(at))},${round(scale.at(edge[at]!))}`).join('L');
  const runs = runsOf(points, (before, at) => !isNaN(top[before]! + top[at]!)).filter(
    ([at]) => !isNaN(top[at!]!),
  );
  const hasHeight = (at: number): boolean => top[at] !== base[at];
  const strokes = isPart
    ? runs.flatMap((run) => runsOf(run, (before, at) => hasHeight(before) || hasHeight(at)))
    : runs;
  // A point between two gaps has no line to show it.
  const dotted = (!filled && points.length <= 16 ? runs : runs.filter(({ length }) => length === 1)).flat();
  return [
    filled
      ? path(
          stacked ? 'area stacked' : 'area',
          runs.map((run) => `M${trace(run, top)}L${trace(run.toReversed(), base)}z`).join(''),
        )
      : '',
    path(points.length > 400 ? 'line dense' : 'line', strokes.map((run) => `M${trace(run, top)}`).join('')),
    path('dots', dotted.map((at) => dot(labelAt(at), scale.at(top[at]!))).join('')),
  ];
}

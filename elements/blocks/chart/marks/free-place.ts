// Finds a place in a plot where a text covers nothing.

import { least, pairs, range, sum } from 'd3-array';
import type { Frame } from '../draw/frame.js';
import { thin } from '../draw/scales.js';
import type { Box } from '../draw/shapes.js';
import { slotOffset, slotStep, type Slot } from './bars.js';
import type { Layer } from './layers.js';

/** What it costs to cover each thing, against 1 for each line of text that a name lies away from its place. */
export const costs = { text: 1000, line: 10, bar: 3 };

/** A box with a cost: that of covering it, or that of putting a text there. */
export type Area = Box & { cost: number };

/** A slanted line is covered by boxes that are at most this many pixels wide. */
const pieceWidth = 6;

/** The area between two corners, each given along the labels and along the values. */
export function areaBetween({ sideways }: Frame, from: number[], to: number[], cost: number): Area {
  const [[x, width], [y, height]] = (sideways ? [1, 0] : [0, 1]).map((axis) => [
    Math.min(from[axis]!, to[axis]!) - 1,
    Math.abs(to[axis]! - from[axis]!) + 2,
  ]) as [[number, number], [number, number]];
  return { x, y, width, height, cost };
}

/** What a layer's bars, points or line cover. The tint under a line may be written on. */
export function areasOf({ series, base, top }: Layer, frame: Frame, slot: Slot): Area[] {
  const scale = series.onRightAxis ? frame.right : frame.left;
  const points = thin(top, frame.labelAt).map((at) => ({ at, x: frame.labelAt(at), y: scale.at(top[at]!) }));
  const present = points.filter(({ y }) => !isNaN(y));
  if (series.mark === 'bar') {
    const [offset, half] = [slotOffset(frame, slot), slotStep(frame, slot) / 2];
    return present.map(({ at, x, y }) =>
      areaBetween(frame, [x + offset - half, scale.at(base[at]!)], [x + offset + half, y], costs.bar),
    );
  }
  const dots = present.map(({ x, y }) => areaBetween(frame, [x - 2, y - 2], [x + 2, y + 2], costs.line));
  if (series.mark === 'scatter') return dots;
  const pieces = pairs(points).flatMap(([from, to]) => {
    if (isNaN(from.y + to.y)) return [];
    const count = Math.ceil(Math.abs(to.x - from.x) / pieceWidth) || 1;
    const corners = range(count + 1).map((step) => [
      from.x + ((to.x - from.x) * step) / count,
      from.y + ((to.y - from.y) * step) / count,
    ]);
    return pairs(corners, (start, end) => areaBetween(frame, start, end, costs.line));
  });
  return [...dots, ...pieces];
}

const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The first of the places that cost least, counting each kind of thing that they cover once. */
export function cheapest(places: Area[], taken: Area[]): Area | undefined {
  const kinds = Object.values(costs).map((cost) => ({
    cost,
    areas: taken.filter((area) => area.cost === cost),
  }));
  let lowest = Infinity;
  return least(places, (place) => {
    if (place.cost >= lowest) return Infinity;
    const total =
      place.cost + sum(kinds, ({ cost, areas }) => (areas.some((area) => overlap(area, place)) ? cost : 0));
    lowest = Math.min(lowest, total);
    return total;
  });
}

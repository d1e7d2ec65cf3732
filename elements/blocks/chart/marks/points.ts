import type { Frame, Scale } from '../draw/frame.js';
import { path } from '../draw/shapes.js';
import type { Series } from '../model.js';
import type { Layer } from './layers.js';

const shapes = [
  'm-4,0a4,4 0 0 0 8,0a4,4 0 0 0-8,0',
  'm-3.5,-3.5h7v7h-7z',
  'm0,-5l4.6,8h-9.2z',
  'm0,-5l5,5l-5,5l-5,-5z',
];

/** Series differ in shape as well as in colour. Each is drawn from its centre. */
export const shapeOf = ({ index }: Series): string => shapes[index % shapes.length]!;

export function points({ top, series }: Layer, { labelAt }: Frame, scale: Scale): unknown {
  const dense = top.length > 1000;
  const shape = dense ? 'h2v2h-2z' : shapeOf(series);
  const grain = dense ? 2 : 1;
  const taken = new Set<number>();
  let data = '';
  top.forEach((value, at) => {
    if (isNaN(value)) return;
    const [x, y] = [Math.round(labelAt(at) / grain) * grain, Math.round(scale.at(value) / grain) * grain];
    if (taken.size < taken.add(x * 65536 + y).size) data += `M${x},${y}${shape}`;
  });
  return path('points', data);
}

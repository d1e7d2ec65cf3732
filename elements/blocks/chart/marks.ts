import { area, line } from 'd3-shape';
import { svg } from 'lit';
import type { Frame } from './frame.js';
import { thin, type Layer } from './scales.js';

const round = (pixels: number): number => Math.round(pixels * 10) / 10;

/** With round caps, a line of no length is a dot. */
export const dot = (x: number, y: number): string => `M${round(x)},${round(y)}h0`;

/** All the bars of one series, as one path. `slot` is its place among the `slots` that share a label. */
export function bars(
  { base, top }: Layer,
  frame: Frame,
  slot: number,
  slots: number,
  stacked: boolean,
): unknown {
  const { band, labelAt, valueAt } = frame;
  const step = Math.min((band * 0.76) / slots, 56);
  const width = Math.max(1, step - (slots > 1 && step > 6 ? 2 : 0));
  const path = thin(top, labelAt).map((at) => {
    if (isNaN(top[at]!) || top[at] === base[at]) return '';
    const x = round(labelAt(at) + (slot - (slots - 1) / 2) * step - width / 2);
    const from = valueAt(base[at]!);
    const direction = Math.sign(top[at]! - base[at]!) * (frame.sideways ? 1 : -1);
    // A value that is small beside the others still shows. A hairline parts it from the one below.
    const parting = base[at] ? 1 : 0;
    const length = Math.max(1, Math.abs(valueAt(top[at]!) - from) - parting);
    const radius = round(stacked ? 0 : Math.min(4, width / 4, length));
    const [rise, turn] = [round(direction * (length - radius)), direction * radius];
    const end = `q0,${turn} ${radius},${turn}h${round(width - 2 * radius)}q${radius},0 ${radius},${-turn}`;
    return `M${x},${round(from + direction * parting)}v${rise}${end}v${-rise}z`;
  });
  return svg`<path class="bars" d=${path.join('')} />`;
}

export function curve({ base, top }: Layer, { labelAt, valueAt }: Frame, filled: boolean): unknown {
  const points = thin(top, labelAt);
  const defined = (at: number | undefined): boolean => !isNaN(top[at!]!);
  const y = (at: number): number => valueAt(top[at]!);
  const stroke = line(labelAt, y).defined(defined).digits(1)(points);
  const fill =
    filled &&
    area(labelAt, (at) => valueAt(base[at]!), y)
      .defined(defined)
      .digits(1)(points);
  // A point between two gaps has no line to show it.
  const dotted = points.filter(
    (at, place) =>
      defined(at) &&
      ((!filled && points.length <= 16) || !(defined(points[place - 1]) || defined(points[place + 1]))),
  );
  return svg`${fill ? svg`<path class="area" d=${fill} />` : ''}
    <path class=${points.length > 400 ? 'line dense' : 'line'} d=${stroke ?? ''} />
    <path class="dots" d=${dotted.map((at) => dot(labelAt(at), y(at))).join('')} />`;
}

/** Series differ in shape as well as in colour. Each is drawn from its centre. */
export const shapes = [
  'm-4,0a4,4 0 0 0 8,0a4,4 0 0 0-8,0',
  'm-3.5,-3.5h7v7h-7z',
  'm0,-5l4.6,8h-9.2z',
  'm0,-5l5,5l-5,5l-5,-5z',
];

export function points({ top, series }: Layer, { labelAt, valueAt }: Frame): unknown {
  const dense = top.length > 1000;
  const shape = dense ? 'h2v2h-2z' : shapes[series.place % shapes.length]!;
  const grain = dense ? 2 : 1;
  const taken = new Set<number>();
  let path = '';
  top.forEach((value, at) => {
    if (isNaN(value)) return;
    const [x, y] = [Math.round(labelAt(at) / grain) * grain, Math.round(valueAt(value) / grain) * grain];
    if (taken.size < taken.add(x * 65536 + y).size) path += `M${x},${y}${shape}`;
  });
  return svg`<path class="points" d=${path} />`;
}

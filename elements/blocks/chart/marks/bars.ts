import type { Frame, Scale } from '../draw/frame.js';
import { thin } from '../draw/scales.js';
import { path, round } from '../draw/shapes.js';
import type { Layer } from './layers.js';

/** Where a layer's bars stand among those that share a label. */
export interface Slot {
  index: number;
  count: number;
  /** They fill their band, as a histogram's do. */
  touching?: boolean | undefined;
}

/** The distance from one bar of a label to the next. */
export function slotStep({ band, sideways }: Frame, { count, touching }: Slot): number {
  return touching ? band / count : Math.min((band * (count > 1 ? 0.76 : 0.68)) / count, sideways ? 32 : 64);
}

export const slotOffset = (frame: Frame, slot: Slot): number =>
  (slot.index - (slot.count - 1) / 2) * slotStep(frame, slot);

/** All the bars of one layer, as one path. */
export function bars({ base, top, stacked }: Layer, frame: Frame, scale: Scale, slot: Slot): unknown {
  const { labelAt, sideways } = frame;
  const step = slotStep(frame, slot);
  const width = Math.max(1, step - ((slot.count > 1 || slot.touching) && step > 6 ? 2 : 0));
  const offset = slotOffset(frame, slot) - width / 2;
  const data = thin(top, labelAt).map((at) => {
    if (isNaN(top[at]!) || top[at] === base[at]) return '';
    const from = scale.at(base[at]!);
    const direction = Math.sign(top[at]! - base[at]!) * (sideways ? 1 : -1);
    // A value that is small beside the others still shows. A hairline parts it from the one below.
    const parting = stacked && base[at] ? 1 : 0;
    const length = Math.max(1, Math.abs(scale.at(top[at]!) - from) - parting);
    const radius = round(stacked || base[at] ? 0 : Math.min(4, width / 4, length));
    const [rise, turn] = [round(direction * (length - radius)), direction * radius];
    const end = `q0,${turn} ${radius},${turn}h${round(width - 2 * radius)}q${radius},0 ${radius},${-turn}`;
    return `M${round(labelAt(at) + offset)},${round(from + direction * parting)}v${rise}${end}v${-rise}z`;
  });
  return path('bars', data.join(''));
}

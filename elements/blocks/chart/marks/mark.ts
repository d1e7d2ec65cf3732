import type { LegendEntry } from '../draw/drawing.js';
import type { Frame, Scale } from '../draw/frame.js';
import type { Series } from '../model.js';
import type { Slot } from './bars.js';
import type { Layer } from './layers.js';

/** A way to draw a series on a pair of axes. */
export interface Mark {
  /** It is measured from zero, and so it can be stacked. */
  fromZero: boolean;
  draw(layer: Layer, frame: Frame, scale: Scale, slot: Slot): unknown;
  symbolOf?(series: Series): LegendEntry['symbol'];
}

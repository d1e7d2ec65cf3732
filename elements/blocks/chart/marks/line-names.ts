import { max } from 'd3-array';
import { css } from 'lit';
import { token } from '../../../base/tokens.js';
import type { Canvas } from '../draw/drawing.js';
import type { Frame } from '../draw/frame.js';
import { text, truncate } from '../draw/text.js';
import type { Model } from '../model.js';
import type { Layer } from './layers.js';

const maxNamedLines = 8;
const minWidthForNames = 480;

/** An area that is split at zero has no one end. */
export const canNameLines = ({ series, stacked }: Model): boolean =>
  series.length > 1 &&
  series.length <= maxNamedLines &&
  series.every(
    ({ mark, onRightAxis, values }) =>
      !onRightAxis &&
      (mark === 'line' || (mark === 'area' && !(stacked && values.some((value) => value! < 0)))),
  );

/** Lines that have their names need the legend only as switches, so it waits beside the tools for the pointer or the focus. */
export const namedLinesLook = {
  className: 'named-lines',
  styles: css`
    @media (hover: hover) {
      @container (width >= 480px) {
        .named-lines .legend {
          position: absolute;
          top: 0;
          inset-inline-end: 60px;
          max-width: 60%;
          border-radius: 6px;
          background: ${token('surface-raised')};
        }
        .section:not(:hover, :focus-within) .named-lines .legend:not(:has([aria-pressed='false'])) {
          opacity: 0;
        }
      }
    }
  `,
};

/** Names each line at its end, where there is room. Names that would touch move apart. */
export function lineNames(
  layers: Layer[],
  canvas: Canvas,
): { room: number; draw(frame: Frame): unknown } | undefined {
  const { width, em, measure } = canvas;
  if (width < minWidthForNames || !layers.length) return undefined;
  const names = layers.map(({ series }) => truncate(series.name, width / 5, canvas));
  return {
    room: max(names, measure)! * 1.05 + 12,
    draw({ left, labelSpan, valueSpan: [bottom] }) {
      const ends = layers.flatMap(({ base, top, color, stacked }, index) => {
        const at = top.findLastIndex((value) => !isNaN(value));
        return at < 0
          ? []
          : { name: names[index]!, color, y: left.at(stacked ? (base[at]! + top[at]!) / 2 : top[at]!) };
      });
      const sorted = ends.sort((a, b) => a.y - b.y);
      const step = em * 1.25;
      sorted.forEach((end, at) => (end.y = Math.max(end.y, (sorted[at - 1]?.y ?? -Infinity) + step)));
      sorted
        .reverse()
        .forEach((end, at) => (end.y = Math.min(end.y, (sorted[at - 1]?.y ?? bottom + step) - step)));
      return sorted.map(({ name, color, y }) =>
        text(name, labelSpan[1] + 9, y, 'start', `line-name ${color}`),
      );
    },
  };
}

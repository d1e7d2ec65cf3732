import { max } from 'd3-array';
import { css } from 'lit';
import { token } from '../../../base/tokens.js';
import type { Canvas } from '../draw/drawing.js';
import type { Frame } from '../draw/frame.js';
import { text, truncate } from '../draw/text.js';
import type { Layer } from './layers.js';

const maxNamedLines = 8;
const minWidthForNames = 480;

export const canNameLines = (layers: Layer[]): boolean =>
  layers.length > 1 &&
  layers.length <= maxNamedLines &&
  layers.every(({ series, isPart }) => /line|area/.test(series.mark) && !series.onRightAxis && !isPart);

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
        .section:not(:hover, :focus-within) .named-lines .legend {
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
  if (width < minWidthForNames || !canNameLines(layers)) return undefined;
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

import { cumsum, sum } from 'd3-array';
import { svg } from 'lit';
import { colorClass, fit, valueText, type Canvas, type Drawing, type Reading } from './drawing.js';
import type { Slice } from './model.js';

export function shareText(share: number, locale: string): string {
  const precision = share && share < 0.001 ? { maximumSignificantDigits: 1 } : { maximumFractionDigits: 1 };
  return share.toLocaleString(locale, { style: 'percent', ...precision });
}

/** `turn` is the part of a full circle, clockwise from the top. */
function pointAt(turn: number, radius: number): [number, number] {
  return [radius * Math.sin(turn * 2 * Math.PI), -radius * Math.cos(turn * 2 * Math.PI)];
}

/** Each rim is drawn in two halves, since one arc cannot make a whole circle. */
function sector(start: number, end: number, inner: number, outer: number): string {
  const rim = (from: number, to: number, radius: number): string => {
    const arc = `A${radius},${radius} 0 0 ${+(to > from)} `;
    return [from, (from + to) / 2, to].map((turn) => pointAt(turn, radius)).join(arc);
  };
  return `M${rim(start, end, outer)}${end - start < 1 ? 'L' : 'M'}${rim(end, start, inner)}z`;
}

/** Draws a pie, or a donut with `totalName` and the total in its hole. */
export function drawRound(slices: Slice[], totalName: string | undefined, canvas: Canvas): Drawing {
  const { width, height, em, locale } = canvas;
  const radius = Math.max(1, Math.min(width, height) / 2 - 6);
  const hole = totalName === undefined ? 0 : radius * 0.62;
  const ends = cumsum(slices, ({ share }: Slice) => share);
  const wedge = (at: number, inner: number, outer: number): unknown =>
    svg`<path class="slice ${colorClass(at)}" d=${sector(ends[at - 1] ?? 0, ends[at]!, inner, outer)} />`;
  const centre = `translate(${width / 2} ${height / 2})`;

  const total = sum(slices, ({ value }) => value);
  const totalText =
    total < 1e6 || total >= 1e15
      ? valueText(+total.toPrecision(6), locale)
      : total.toLocaleString(locale, { notation: 'compact', maximumSignificantDigits: 4 });
  const marks = svg`<g transform=${centre}>
    ${total ? '' : svg`<circle class="grid" r=${radius} />`}
    ${slices.map(({ share }, at) => (share ? wedge(at, hole, radius) : ''))}
    ${
      hole > em * 3 && isFinite(total)
        ? svg`<text class="total" text-anchor="middle" y=${em * 0.2}>${totalText}</text>
          <text text-anchor="middle" y=${em * 1.7}>${fit(totalName!, hole * 1.6, canvas)}</text>`
        : ''
    }
  </g>`;

  function nearest(x: number, y: number): number {
    const [right, up] = [x - width / 2, height / 2 - y];
    const turn = (Math.atan2(right, up) / (2 * Math.PI) + 1) % 1;
    return Math.hypot(right, up) > radius + 6 ? -1 : ends.findIndex((end) => turn < end);
  }

  function read(at: number): Reading {
    const { name, value, share, place } = slices[at]!;
    const [x, y] = pointAt(ends[at]! - share / 2, (hole + radius) / 2);
    return {
      x: width / 2 + x,
      y: height / 2 + y,
      title: name,
      entries: [{ place, name: shareText(share, locale), text: valueText(value, locale) }],
      marker: svg`<g transform=${centre}>${wedge(at, radius + 1, radius + 6)}</g>`,
    };
  }

  return { marks, count: slices.length, nearest, read };
}

import { svg } from 'lit';

export const path = (className: string, data: string): unknown => svg`<path class=${className} d=${data} />`;

/** A tenth of a pixel is enough, and keeps long paths short. */
export const round = (pixels: number): number => Math.round(pixels * 10) / 10;

/** The path data of a rectangle with round corners. */
export function rectangle(
  left: number,
  top: number,
  width: number,
  height: number,
  cornerRadius = 0,
): string {
  const radius = round(Math.max(0, Math.min(cornerRadius, width / 2, height / 2)));
  const [across, down] = [round(width - 2 * radius), round(height - 2 * radius)];
  const corner = (x: number, y: number): string =>
    radius ? `a${radius},${radius} 0 0 1 ${x * radius},${y * radius}` : '';
  return `M${round(left + radius)},${round(top)}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}z`;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

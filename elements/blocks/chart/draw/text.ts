import { svg } from 'lit';

/** Gives the width of a text in pixels. */
export type Measure = (text: string) => number;

export interface Font {
  /** Its size, in pixels. */
  em: number;
  measure: Measure;
}

/** In em. */
export const lineHeight = 1.2;
/** No more of a label than this is measured or drawn. */
export const maxLabelLength = 200;

let ruler: CanvasRenderingContext2D | undefined;
let rulerFont = '';

export function fontOf(em: number, family: string): Font {
  const context = (ruler ??= document.createElement('canvas').getContext('2d')!);
  const font = `${em}px ${family}`;
  const measure: Measure = (text) => {
    // Setting a font is slow, and most charts share one.
    if (rulerFont !== font) context.font = rulerFont = font;
    return Math.max(...text.split('\n').map((line) => context.measureText(line).width));
  };
  return { em, measure };
}

/** `text`, cut with an ellipsis if it is wider than `width`. */
export function truncate(text: string, width: number, { measure }: Font): string {
  const start = text.slice(0, maxLabelLength);
  if (start === text && measure(text) <= width + 0.5) return text;
  const letters = Array.from(new Intl.Segmenter().segment(start), ({ segment }) => segment);
  letters.length = Math.min(
    letters.length,
    Math.ceil((letters.length * Math.max(0, width)) / measure(start)) + 2,
  );
  const cut = (): string => `${letters.join('').trimEnd()}…`;
  while (letters.length > 1 && measure(cut()) > width) letters.pop();
  return cut();
}

/** Breaks `text` into lines of `width`. A long word, and the last of `maxLines`, may be wider. */
export function breakLines(text: string, width: number, { measure }: Font, maxLines = Infinity): string[] {
  const lines = [''];
  // Chinese, Japanese and Korean may break after any character.
  for (const word of text.match(/\s*(?:[\u2e80-\ud7af]|[^\s\u2e80-\ud7af]+)/g) ?? []) {
    const line = lines.at(-1)!;
    if (line && lines.length < maxLines && (word.includes('\n') || measure(line + word) > width + 0.5))
      lines.push(word.trim());
    else lines[lines.length - 1] += word;
  }
  return lines;
}

/** `text` in at most `maxLines` lines of `width`. What does not fit is cut. */
export const wrap = (text: string, width: number, maxLines: number, font: Font): string[] =>
  breakLines(text.slice(0, maxLabelLength), width, font, maxLines).map((line) => truncate(line, width, font));

export type Anchor = 'start' | 'middle' | 'end';

/** One line, with the middle of its height at `y`. */
export const text = (
  content: string,
  x: number,
  y: number,
  anchor: Anchor = 'middle',
  className = '',
): unknown =>
  svg`<text class=${className} transform="translate(${x} ${y})" dy="0.35em" text-anchor=${anchor}>${content}</text>`;

/** Several lines, with the middle of them all at `y`. */
export const textLines = (
  lines: string[],
  x: number,
  y: number,
  { em }: Font,
  anchor?: Anchor,
  className?: string,
): unknown =>
  lines.map((line, at) =>
    text(line, x, y + (at - (lines.length - 1) / 2) * em * lineHeight, anchor, className),
  );

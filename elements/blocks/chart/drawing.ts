/** The space that a chart is drawn in. */
export interface Canvas {
  width: number;
  height: number;
  /** The size of its text, in pixels. */
  em: number;
  locale: string;
  measure(text: string): number;
}

/** What the tooltip says of one label or slice, and how the plot marks it. */
export interface Reading {
  x: number;
  y: number;
  title: string;
  entries: { place: number; name: string; text: string }[];
  marker: unknown;
}

export interface Drawing {
  marks: unknown;
  /** The height that it needs, if its canvas may be too low. */
  minHeight?: number | undefined;
  /** How many readings there are. */
  count: number;
  /** The reading at a point, or -1. */
  nearest(x: number, y: number): number;
  read(at: number): Reading;
}

/** The class that colours a series. After the palette's eight colours come their tints. */
export const colorClass = (place: number): string =>
  `color-${(place % 8) + 1} shade-${Math.floor(place / 8)}`;

/** `text`, cut with an ellipsis if it is wider than `width`. */
export function fit(text: string, width: number, { measure }: Canvas): string {
  const start = text.slice(0, 200);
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

/** `text` in lines no wider than `width`. What is left after `most` of them is cut. */
export function wrap(text: string, width: number, most: number, canvas: Canvas): string[] {
  const lines = [''];
  // CJK may break after any character.
  for (const word of text.slice(0, 200).match(/\s*(?:[\u2e80-\ud7af]|[^\s\u2e80-\ud7af]+)/g) ?? []) {
    const line = lines.at(-1)!;
    if (line && lines.length < most && (word[0] === '\n' || canvas.measure(line + word) > width + 0.5))
      lines.push(word.trim());
    else lines[lines.length - 1] += word;
  }
  return lines.map((line) => fit(line, width, canvas));
}

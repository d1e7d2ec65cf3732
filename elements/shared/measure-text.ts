import { ancestry } from '../base/composed-tree.js';

/** Gives the width of a text on one line, in em. */
export type Measure = (text: string, bold?: boolean) => number;

const size = 14;
let context: CanvasRenderingContext2D | undefined;

/** An element in a closed tab has no computed style, so the nearest one that has is asked. */
function familyOf(element: Element): string {
  for (const box of ancestry(element)) {
    const { fontFamily } = getComputedStyle(box);
    if (fontFamily) return fontFamily;
  }
  return 'sans-serif';
}

/** Measures text in the font of `element`, with no layout. */
export function textMeasurer(element: Element): Measure {
  const canvas = (context ??= document.createElement('canvas').getContext('2d')!);
  const family = familyOf(element);
  let weight: boolean | undefined;
  return (text, bold = false) => {
    if (bold !== weight) canvas.font = `${bold ? 600 : 400} ${size}px ${family}`;
    weight = bold;
    // Tabular digits are all about as wide as a zero.
    return canvas.measureText(text.replace(/\d/g, '0')).width / size;
  };
}

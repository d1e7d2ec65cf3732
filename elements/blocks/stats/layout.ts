import { isFigure, widthOf } from '../../base/columns.js';

/** The widths of the block, in em, at which the number of columns may change. */
export const blockWidths = [14, 19, 21, 26, 31, 37, 44];

/** About how wide a digit is, in em of the block: in the smallest figure that still stands out, and in a change. */
const digitWidth = { value: 0.74, change: 0.43 };
const [leastColumn, arrowWidth, tileMargins] = [4.2, 0.9, 2.25];

export interface Layout {
  /** Custom properties of the list: the longest figure, and the grid's columns at each of `blockWidths`. */
  list: string;
  /** Custom properties of each tile: the columns that it spans at each of `blockWidths`. */
  tiles: string[];
}

const most = (widths: number[]): number => widths.reduce((a, b) => Math.max(a, b), 1);

/** The width of what must stay on one line, in digits. */
const unbrokenWidth = (value: string): number =>
  most(
    (isFigure(value) || (/\d/.test(value) && value.length < 16)
      ? [value]
      : value.split(/\s|[\u2e80-\ud7af]/)
    ).map(widthOf),
  );

/** For each width, as many tiles in a row as fit. The first row takes the remainder, so its figures are larger. */
export function layoutOf(values: string[], units: string[], notes: string[]): Layout {
  const count = values.length;
  const length = Math.min(
    24,
    most(values.map((value, at) => unbrokenWidth(value) + Math.min(7, units[at]!.length) / 1.5)),
  );
  // A longer note than this takes two lines in any case.
  const note = Math.min(14, most(notes.map(widthOf)));
  const tile =
    Math.max(leastColumn, length * digitWidth.value, note * digitWidth.change + arrowWidth) + tileMargins;
  const rows = blockWidths.map((width) => {
    const fit = Math.max(1, Math.floor((width + 0.5) / tile));
    const across = Math.ceil(count / Math.ceil(count / fit)) || 1;
    return { across, first: count % across || across };
  });
  const spans = (place: number): string =>
    rows.map(({ across, first }, at) => `--span-${at}:${place < first ? across : first}`).join(';');
  return {
    list: `--length:${length};${rows.map(({ across, first }, at) => `--columns-${at}:${across * first}`).join(';')}`,
    tiles: values.map((_, place) => spans(place)),
  };
}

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

/** What a tile holds, as plain text. */
export interface TileText {
  value: string;
  unit: string;
  notes: string[];
}

/**
 * For each width, as many tiles in a row as fit. The first row takes the remainder, so its figures are larger. A
 * `hero` is a first tile that has a row to itself.
 */
export function layoutOf(tiles: TileText[], hero: boolean): Layout {
  const lengthOf = (some: TileText[]): number =>
    Math.min(24, most(some.map(({ value, unit }) => unbrokenWidth(value) + Math.min(7, unit.length) / 1.5)));
  const rest = tiles.slice(+hero);
  const count = rest.length;
  // A longer note than this takes two lines in any case.
  const note = Math.min(14, most(rest.flatMap(({ notes }) => notes.map(widthOf))));
  const tile =
    Math.max(leastColumn, lengthOf(rest) * digitWidth.value, note * digitWidth.change + arrowWidth) +
    tileMargins;
  const rows = blockWidths.map((width) => {
    const fit = Math.max(1, Math.floor((width + 0.5) / tile));
    const across = Math.ceil(count / Math.ceil(count / fit)) || 1;
    return { across, first: count % across || across };
  });
  const spans = (place: number): string =>
    rows
      .map(
        ({ across, first }, at) =>
          `--span-${at}:${place < 0 ? across * first : place < first ? across : first}`,
      )
      .join(';');
  return {
    list: `--length:${lengthOf(rest)};${rows.map(({ across, first }, at) => `--columns-${at}:${across * first}`).join(';')}`,
    tiles: tiles.map(
      (one, place) => spans(place - +hero) + (hero && !place ? `;--length:${lengthOf([one])}` : ''),
    ),
  };
}

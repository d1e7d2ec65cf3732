import { isFigure, widthOf } from '../../base/columns.js';

/** The widths of a panel, in em, at which the number of columns may change. */
export const panelWidths = [12.5, 17, 23, 30, 37, 44];

/** About how wide a digit is, in em of the panel: in the smallest figure that still stands out, and in a change. */
const digitWidth = { value: 0.75, change: 0.45 };
const [leastColumn, arrowWidth, gap] = [4.5, 0.9, 1];

export interface Layout {
  /** Custom properties: the longest figure, and the columns at each of `panelWidths`. */
  style: string;
  /** Below this width, each figure has a row to itself, beside its label. */
  rowsBelow: number | undefined;
}

const most = (widths: number[]): number => widths.reduce((a, b) => Math.max(a, b), 1);

/** The width of what must stay on one line, in digits. */
const unbrokenWidth = (value: string): number =>
  most((isFigure(value) ? [value] : value.split(/\s|[\u2e80-\ud7af]/)).map(widthOf));

/** For each width of the panel, as many columns as fit, in rows of about one length. */
export function layoutOf(values: string[], changes: string[]): Layout {
  const count = values.length;
  const length = Math.min(24, most(values.map(unbrokenWidth)));
  // A longer change than this takes two lines in any case.
  const change = Math.min(14, most(changes.map(widthOf)));
  const column = Math.max(leastColumn, length * digitWidth.value, change * digitWidth.change + arrowWidth);
  const fits = panelWidths.map((width) => Math.max(1, Math.floor((width + gap) / (column + gap))));
  const columns = fits.map((fit) => Math.ceil(count / Math.ceil(count / fit)) || 1);
  // One column wastes the width, and two leave the last of an odd number alone.
  const suitsColumns = (across: number): boolean => across === count || across > 1 + (count % 2);
  // Words and very long figures need the whole width.
  const fitsBeside = count > 1 && most(values.map(widthOf)) <= 14;
  const first = columns.findIndex(suitsColumns);
  return {
    style: `--length:${length};${columns.map((across, at) => `--columns-${at}:${across}`).join(';')}`,
    rowsBelow: fitsBeside ? panelWidths.at(first) : undefined,
  };
}

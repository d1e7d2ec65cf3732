import { css } from 'lit';
import { isBlank } from '../../registry/cells.js';

export interface Column {
  /** Its least width, in digits. */
  width: number;
  numeric: boolean;
}

// Unicode property classes would take milliseconds to compile, in the frame that draws the first row.
export const looksNumeric =
  /^[^\w\u2e80-\ud7ff]{0,3}([A-Z]{3} |[A-Z]+\$ ?)?\d[\d\s.,'’]*\W{0,2}[a-zA-Z]{0,3}\W?$/;

/** A number, a date or a range, which would read as two if it wrapped. */
export const isFigure = (text: string): boolean =>
  text.length < 26 && (looksNumeric.test(text) || /^[^a-z\n]*\d[^a-z\n]*$/i.test(text));

/** CJK and emoji are about twice as wide as digits. */
export const widthOf = (text: string): number => text.replace(/[\u2e80-\uffff]/g, 'xx').length;

/** Sizes and aligns one column from the cells at hand, without measuring the page. */
export function planColumn(label: string, texts: string[], format?: string): Column {
  const filled = texts.map((text) => text.slice(0, 26)).filter((text) => !isBlank(text));
  const numbers = filled.filter((text) => looksNumeric.test(text));
  const numeric = format ? !/text|date/.test(format) : numbers.length * 2 > filled.length;
  // Letters are narrower than digits. There is room for the padding, and for longer cells to come.
  const cells = Math.max(0, ...filled.map(widthOf)) * (numeric ? 1 : 0.9);
  return { width: Math.min(Math.max(6, Math.min(widthOf(label), 11), cells), 26) + 4, numeric };
}

export const totalWidth = (columns: Column[]): number => columns.reduce((sum, { width }) => sum + width, 0);

/**
 * Whether columns that were planned from the first rows suit all of them so badly that they should move.
 * `room` is the table's width in digits, over which they are spread.
 */
export function misfits(planned: Column[], wanted: Column[], room: number): boolean {
  const slack = 1.6 * Math.max(1, room / totalWidth(planned));
  return wanted.some(({ width }, at) => width > slack * (planned[at]?.width ?? Infinity));
}

/**
 * A table has the planned widths, and the browser widens a column whose longest word needs it. Inside `.held`
 * no width changes, so a value that does not fit ends in an ellipsis for now.
 */
export const columnStyles = css`
  td,
  th {
    max-width: 20em;
    overflow-wrap: break-word;
  }
  .figure {
    white-space: nowrap;
  }
  .held table {
    table-layout: fixed;
  }
  .held :is(td, th, .title) {
    overflow: hidden;
    overflow-wrap: normal;
    text-overflow: ellipsis;
  }
`;

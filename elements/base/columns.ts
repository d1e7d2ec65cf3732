import { css, unsafeCSS } from 'lit';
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

/** A table with more columns than this scrolls sideways. One with fewer stacks its rows where they do not fit. */
export const mostStackedColumns = 6;

/** The widths, in digits, below which a table in prose may be stacked. */
const stackingWidths = [20, 24, 28, 32, 36, 40, 48, 56, 64, 80, 120];

/** The class that stacks a table of these columns of text where its words would not fit side by side. */
export function stackingClass(columns: string[][]): string | undefined {
  if (columns.length > mostStackedColumns) return undefined;
  const leastOf = (text: string): number => {
    const words = isFigure(text) ? [text] : text.slice(0, 200).split(/\s|(?=[\u2e80-\ud7af])/);
    return Math.max(Math.min(10, widthOf(text) / 2), ...words.map(widthOf));
  };
  // The table's text is 0.875 of the container's, and a cell's padding is about two digits.
  const needed = columns.reduce((sum, texts) => sum + 0.875 * (Math.max(...texts.map(leastOf)) + 2), 0);
  return `stacks-below-${stackingWidths.find((width) => width >= needed) ?? stackingWidths.at(-1)}`;
}

const stacked = (table: string): string => `
  ${table},${table} :is(tbody,tr){display:block}
  ${table} :is(thead,colgroup){display:none}
  ${table} tr{padding-block:.6em}
  ${table} td{display:flow-root;max-width:none;padding:.1em 0;padding-inline-start:36%;text-align:start}
  ${table} td::before{content:attr(data-label);float:inline-start;width:52%;margin-inline-start:-56.25%;opacity:.7}
  ${table} td:first-child{padding-inline-start:0;font-weight:600}
  ${table} td:first-child::before{content:none}`;

const stackingRules = stackingWidths
  .map((width) => `@container (width<${width}ch){${stacked(`.table .stacks-below-${width}`)}}`)
  .join('');

/**
 * A table has the planned widths, and the browser widens a column whose longest word needs it. Inside `.held`
 * no width changes, so a value that does not fit ends in an ellipsis for now.
 */
const cellStyles = css`
  .table {
    container-type: inline-size;
  }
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

/** For the tables of Markdown and email. */
export const columnStyles = unsafeCSS(cellStyles.cssText + stackingRules);

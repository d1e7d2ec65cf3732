import type { table } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import type { PropsOf } from '../../../registry/props.js';

export type Header = NonNullable<PropsOf<typeof table>['headers']>[number];
export type Show = (cell: Cell | undefined, column: number) => string;

export interface Column {
  /** Its least width, in digits. */
  width: number;
  numeric: boolean;
}

export const pageSize = 20;

export const labelOf = (header: Header | undefined): string =>
  `${(typeof header === 'object' ? header?.label : header) ?? ''}`;

export const formatOf = (header: Header | undefined): string | undefined =>
  typeof header === 'object' ? header?.format : undefined;

export const asWritten = (cell: Cell | undefined): string => `${cell ?? ''}`;

// Unicode property classes would take milliseconds to compile, in the frame that draws the first row.
const looksNumeric = /^[^\w\u2e80-\ud7ff]{0,3}([A-Z]{3} |[A-Z]+\$ ?)?\d[\d\s.,'’]*\W{0,2}[a-zA-Z]{0,3}\W?$/;

/** CJK and emoji are about twice as wide as digits. */
const widthOf = (text: string): number => text.replace(/[\u2e80-\uffff]/g, 'xx').length;

/** Sizes and aligns one column from the rows at hand, without measuring the page. */
export function planColumn(header: Header | undefined, texts: string[]): Column {
  const format = formatOf(header);
  const filled = texts.map((text) => text.slice(0, 26)).filter((text) => /[^\s–—-]/.test(text));
  const numbers = filled.filter((text) => looksNumeric.test(text));
  const numeric = format ? !/text|date/.test(format) : numbers.length * 2 > filled.length;
  // Letters are narrower than digits. There is room for the padding, and for longer cells to come.
  const cells = Math.max(0, ...filled.map(widthOf)) * (numeric ? 1 : 0.9);
  const label = Math.min(widthOf(labelOf(header)), 11);
  return { width: Math.min(Math.max(6, label, cells), 26) + 4, numeric };
}

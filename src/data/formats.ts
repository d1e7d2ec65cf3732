import { asWritten, type Header } from '../../registry/blocks/table.js';
import type { Cell, NumberStyle } from '../../registry/definition.js';
import { numberFormatter } from './format-number.js';
import { timeFormatter, type Region } from './format-time.js';

export type Show = (cell: Cell | undefined, column: number) => string;

type ShowCell = (cell: string | number) => string;
type Rows = readonly (readonly Cell[])[];

function columnFormatter(header: Header | undefined, region: Region, cells: () => Cell[]): ShowCell {
  const style: NumberStyle = (typeof header === 'object' && header) || {};
  const { format } = style;
  if (format === 'date' || format === 'datetime') {
    const show = timeFormatter(format, region, cells().map(asWritten));
    return (cell) => show(`${cell}`);
  }
  const isFigure = format ? format !== 'text' : style.currency || style.compact || style.digits !== undefined;
  return isFigure ? numberFormatter(style, region.locale, cells()) : asWritten;
}

const made = new WeakMap<object, { basis: unknown[]; show: Show }>();

/**
 * Shows each cell of a table in its header's format. A cell that does not fit the format stays as written. `rows`
 * decide each column's precision, so give all of them and not one page. The same arguments give the same function.
 */
export function formatter(headers: Header[], region: Region, rows: Rows): Show {
  const basis = [region.locale, region.timeZone, rows, rows.length];
  const last = made.get(headers);
  if (last?.basis.every((part, at) => part === basis[at])) return last.show;
  const columns: ShowCell[] = [];
  const show: Show = (cell, place) => {
    if (cell == null) return '';
    columns[place] ??= columnFormatter(headers[place], region, () => rows.map((row) => row[place] ?? null));
    return columns[place](cell);
  };
  made.set(headers, { basis, show });
  return show;
}

import { addDecimals, isBlank, isDecimal } from './cells.js';
import type { Cell } from './definition.js';

type Row = readonly Cell[] | Readonly<Record<string, Cell>>;

// "Total due" and "Total (5 items)" are totals. "Total fat" and "Total Wine" are not, unless they are bold.
const totalLabel =
  /^(\*\*(.* )?total\b.*|(\*\*)?((grand |order |estimated )?totals?( (due|cost|amount|paid|price|per .*))?|totale|totaal|gesamt|summe|итого|合计|总计|合計|합계|المجموع|الإجمالي)( ?[:(].*)?(\*\*)?)$/i;
const subtotalLabel = /^(\*\*)?(sub-?total|zwischensumme|sous-total|小计|小計)/i;
/** A subtotal, tax, shipping, a discount and the total. */
const mostTotalRows = 5;

export const isTotalLabel = (label: string): boolean => totalLabel.test(label.slice(0, 60).trim());

const labelOf = (row: Row): string =>
  `${Object.values(row).find((cell) => !isBlank(cell)) ?? ''}`.slice(0, 60).trim();

/** How many of the last rows are a total, and the lines from a subtotal down to it. `growing` rows may yet end in one. */
export function countTotalRows(rows: readonly Row[], growing = false): number {
  const labels = rows.slice(Math.max(1, rows.length - mostTotalRows)).map(labelOf);
  const endsInTotal = isTotalLabel(labels.at(-1) ?? '');
  const subtotals = labels.flatMap((label, at) => (subtotalLabel.test(label) ? [at] : []));
  // Several subtotals each belong to the rows above them.
  return subtotals.length === 1 && (endsInTotal || growing) ? labels.length - subtotals[0]! : +endsInTotal;
}

export const numberIn = (cell: Cell | undefined): number | undefined =>
  typeof cell === 'number' || (cell && isDecimal(cell)) ? +cell : undefined;

/** Nothing if a cell is neither a number nor blank, or if the sum is too large to be exact. */
function sumOf(rows: readonly (readonly Cell[])[], column: number): number | undefined {
  let sum = 0;
  for (const row of rows) sum = addDecimals(sum, numberIn(row[column]) ?? (isBlank(row[column]) ? 0 : NaN));
  return Math.abs(sum) <= Number.MAX_SAFE_INTEGER ? sum : undefined;
}

/** One row with the sum of each column whose header has `total`, or no row if there is no sum. */
export function sumRow(
  headers: readonly unknown[],
  rows: () => readonly (readonly Cell[])[],
  label: string,
): Cell[][] {
  const isSummed = headers.map((header) => Object(header).total === true);
  const counted = isSummed.includes(true) ? rows() : [];
  const sums: Cell[] = isSummed.map((summed, at) =>
    summed && counted.length ? (sumOf(counted, at) ?? null) : null,
  );
  if (sums.every((sum) => sum === null)) return [];
  sums[0] ??= label;
  return [sums];
}

// What only some tables have in their rows: a control that picks the row, and a last column of buttons.

import { labelOf } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import { columnFinder } from '../../../registry/tabulate.js';
import { addStyles } from '../../base/add-styles.js';
import { register } from '../../base/register.js';
import { labelOf as actionLabel } from '../../shared/action-row/label.js';
import type { Measure } from '../../shared/measure-text.js';
import { renderActions, settleActions } from '../../shared/nested-actions.js';
import { rowActionStyles } from '../../shared/row-actions.styles.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { forRow, type RowAction, type RowReader } from './row-actions.js';
import type { Page, RowSource } from './row-source.js';
import type { TableHost } from './table-host.js';

export { renderPickAll, renderPicker } from './picker.js';
export { settleActions };

/** The padding and border of a button and the gap after it, in em. */
const buttonMargin = 2.2;

/** Reads the rows of one page. A column of the data set counts, though the table does not show it. */
function readerOf(host: TableHost, { headers }: Page, rows: RowSource): (row: Cell[]) => RowReader {
  const { source } = host;
  const findShown = columnFinder(headers);
  const findInSource = source && columnFinder(source.headers);
  return (row) => {
    const sourceRow = rows.recordOf(row);
    const shown = (at: number): Cell => {
      const cell = row[at] ?? null;
      return typeof cell === 'string' ? host.plainText(cell) : cell;
    };
    return {
      literal: host.literalRows,
      cell(column) {
        // An exact name comes first, so that `id` is not taken for `_id`.
        for (const loose of [false, true]) {
          const [at, hidden] = [findShown(column, loose), sourceRow && findInSource!(column, loose)];
          if (at !== undefined) return shown(at);
          if (hidden !== undefined) return sourceRow![hidden] ?? null;
        }
        return undefined;
      },
      whole: () =>
        Object.fromEntries(
          sourceRow
            ? source!.headers.map((name, at) => [name, sourceRow[at] ?? null])
            : headers.map((header, at) => [host.plainText(labelOf(header)), shown(at)]),
        ),
    };
  };
}

/** The buttons of one page of rows. Only these are drawn, and so only these are checked. */
export class RowButtons {
  readonly #actions: Map<Cell[], RowAction[]>;

  constructor(host: TableHost, page: Page, rows: RowSource) {
    addStyles(host, rowActionStyles);
    register(GenuiActionBar);
    const read = readerOf(host, page, rows);
    this.#actions = new Map(
      page.rows.map((row) => [row, host.row_actions!.map((action) => forRow(action, read(row)))]),
    );
  }

  /** The room that the widest row's buttons take, in em. */
  width(measure: Measure): number {
    const widthOf = (actions: RowAction[]): number =>
      actions.reduce(
        (sum, action) => sum + measure(actionLabel(action)) + buttonMargin + (action.url ? 1 : 0),
        0,
      );
    return Math.max(1, ...[...this.#actions.values()].map(widthOf));
  }

  render(row: Cell[]): unknown {
    const actions = this.#actions.get(row);
    return actions && renderActions(actions);
  }
}

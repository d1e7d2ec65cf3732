// What only some tables have in their cells: a button that picks the row, badges, and a last column of buttons.

import { css, html, nothing } from 'lit';
import { labelOf, type Header } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import { looseName } from '../../../registry/names.js';
import { columnFinder } from '../../../registry/tabulate.js';
import { addStyles } from '../../base/add-styles.js';
import { widthOf } from '../../base/columns.js';
import { register } from '../../base/register.js';
import { labelOf as actionLabel } from '../../shared/action-row/row.js';
import { badgeStyles, inBadge } from '../../shared/badge.js';
import { renderActions, settleActions } from '../../shared/nested-actions.js';
import { rowActionStyles } from '../../shared/row-actions.styles.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { cellStrings } from './cell-extras.strings.js';
import { renderPicker } from './picker.js';
import { forRow, type RowReader } from './row-actions.js';
import type { GenuiTable, Page } from './table.js';

const cellStyles = css`
  td .badge {
    max-width: none;
    margin-block: -0.25em;
    margin-inline: -0.3em;
    white-space: nowrap;
  }
  tr:has(> td.actions) > td {
    vertical-align: baseline;
  }
  td.actions {
    padding: 3px 8px;
  }
  .actions genui-action-bar::part(actions),
  .actions genui-action-bar::part(status) {
    justify-content: end;
    gap: 4px 6px;
  }
  .actions genui-action-bar {
    white-space: normal;
  }
`;

const widestButton = 24;
/** The padding of a button and the gap after it, in digits. */
const buttonMargin = 4;

/** The width of each table's buttons while its columns hold still. */
const heldWidths = new WeakMap<GenuiTable, number>();

/** The extras of one page of rows. Only the actions of these rows are drawn, and so only they are checked. */
export class CellExtras {
  /** The room that the buttons take, in digits. */
  readonly width: number = 0;
  readonly #actions = new Map<Cell[], ReturnType<typeof forRow>[]>();
  readonly #tones: (Map<string, unknown> | undefined)[];

  constructor(
    private readonly host: GenuiTable,
    private readonly page: Page,
  ) {
    for (const styles of [badgeStyles, rowActionStyles, cellStyles]) addStyles(host, styles);
    this.#tones = page.headers.map(tonesOf);
    // Buttons that come after the rows would move them all, so they wait for the commit.
    const held = host.holdLayout();
    if (!host.row_actions?.length || (held && host.late.has('row_actions'))) return;
    register(GenuiActionBar);
    if (!heldWidths.has(host)) host.addController({ hostUpdated: () => settleActions(host) });
    const find = columnFinder(page.headers);
    let width = 0;
    for (const row of page.rows) {
      const reader = this.#reader(row, find);
      const actions = host.row_actions.map((action) => forRow(action, reader));
      const widths = actions.map((action) => Math.min(widestButton, widthOf(actionLabel(action))));
      width = Math.max(
        width,
        widths.reduce((sum, one) => sum + one + buttonMargin, 2),
      );
      this.#actions.set(row, actions);
    }
    this.width = (held && heldWidths.get(host)) || width;
    heldWidths.set(host, this.width);
  }

  /** `content` is the drawn cell. */
  renderCell(content: unknown, row: Cell[], column: number): unknown {
    const { host } = this;
    const tones = this.#tones[column];
    const text = tones && host.plainText(`${row[column] ?? ''}`).trim();
    const cell = text ? inBadge(content, tones.get(looseName(text))) : content;
    return host.select && !column ? [renderPicker(host, row), cell] : cell;
  }

  renderHeader(): unknown {
    const name = this.host.say(cellStrings.tableActions);
    return this.width ? html`<th part="header"><span class="visually-hidden">${name}</span></th>` : nothing;
  }

  renderActions(row: Cell[]): unknown {
    const actions = this.#actions.get(row);
    return actions ? html`<td class="actions" part="cell">${renderActions(actions)}</td>` : nothing;
  }

  /** A column of the data set counts, though the table does not show it. */
  #reader(row: Cell[], find: ReturnType<typeof columnFinder>): RowReader {
    const { host, page } = this;
    const { source } = host;
    const sourceRow = source?.rows[host.rows!.indexOf(row)];
    const shown = (at: number): Cell => {
      const cell = row[at] ?? null;
      return typeof cell === 'string' ? host.plainText(cell) : cell;
    };
    const inSource = source && sourceRow && columnFinder(source.headers);
    return {
      literal: host.literalRows,
      cell(column) {
        // An exact name comes first, so that `id` is not taken for `_id`.
        for (const loose of [false, true]) {
          const [at, hidden] = [find(column, loose), inSource?.(column, loose)];
          if (at !== undefined) return shown(at);
          if (hidden !== undefined) return sourceRow![hidden] ?? null;
        }
        return undefined;
      },
      whole: () =>
        Object.fromEntries(
          sourceRow
            ? source!.headers.map((name, at) => [name, sourceRow[at] ?? null])
            : page.headers.map((header, at) => [host.plainText(labelOf(header)), shown(at)]),
        ),
    };
  }
}

function tonesOf(header: Header): Map<string, unknown> | undefined {
  const badges = typeof header === 'object' && header?.badges;
  return badges ? new Map(Object.entries(badges).map(([text, tone]) => [looseName(text), tone])) : undefined;
}

export const extrasOf = (host: GenuiTable, page: Page): CellExtras => new CellExtras(host, page);

import { html, nothing, type PropertyValues } from 'lit';
import { asWritten, table, type Header } from '../../../registry/blocks/table.js';
import type { Cell, DataSet } from '../../../registry/definition.js';
import { Lazy } from '../../../registry/lazy.js';
import type { Show } from '../../../src/data/formats.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { cueOverflow } from '../../base/overflow-cue.js';
import { withoutMarks } from '../../markdown/inline.js';
import { badgeStyles } from '../../shared/badge.js';
import { textMeasurer } from '../../shared/measure-text.js';
import { mostPrintedRows, Printing } from '../../shared/printing.js';
import { printStrings } from '../../shared/printing.strings.js';
import { titled } from '../../shared/titled.js';
import { Cells } from './cells.js';
import { planColumns } from './column-plan.js';
import { TableLayout } from './layout.js';
import { LocalRows } from './local-rows.js';
import { RemoteRows } from './remote-rows.js';
import type { RowButtons } from './row-controls.js';
import { pageSize, type Page, type RowSource } from './row-source.js';
import { tableStrings } from './table.strings.js';
import { tableStyles } from './table.styles.js';
import { roundedCount, Tools } from './tools.js';
import { toolStyles } from './tools.styles.js';

const formats = new Lazy(() => import('../../../src/data/formats.js'));
const rowControls = new Lazy(() => import('./row-controls.js'));

/** A reader takes in this many rows at a glance, and needs no filter or count. */
const fewRows = 12;
const pickWidth = 1;

const isFormatted = (header: Header): boolean =>
  ['format', 'currency', 'digits', 'compact'].some((field) => field in Object(header));

/**
 * Rows to compare, sort and filter. Only one page of them is in the DOM.
 *
 * @fires genui-change - The reader has picked a row, or dropped the pick.
 * @csspart base
 * @csspart title
 * @csspart frame - The outline around the rows.
 * @csspart button - A button of the toolbar or the pager.
 * @csspart filter - The filter's input.
 * @csspart sort - The menu that sorts stacked rows.
 * @csspart scroller - The box that scrolls sideways.
 * @csspart header
 * @csspart row
 * @csspart total - A row that stays last.
 * @csspart cell
 * @csspart pick - The button that picks a row.
 * @csspart pick-all
 * @csspart badge - It also has the name of its tone.
 * @csspart actions - The buttons of a row.
 * @csspart pager
 */
export class GenuiTable extends blockElement(table) {
  static override styles = [baseStyles, badgeStyles, tableStyles, toolStyles];

  /** @internal */
  show: Show = asWritten;
  /** @internal Set by a block that draws a table of cells that are not Markdown. */
  declare literal: boolean | undefined;
  /** @internal The data set that `rows` are from, with all its columns. */
  declare source: DataSet | undefined;

  /** How many columns, and how many characters of a cell, are drawn until the reader asks for more. */
  readonly #limits = { columns: 40, characters: 600 };
  readonly #printing = new Printing(this);
  readonly #layout = new TableLayout();
  readonly #tools = new Tools(this, () => this.#rows);
  #rows!: RowSource;
  #rowsBasis: unknown[] = [];
  /** The columns were planned while rows streamed, and stay as they are until the last has come. */
  #held = false;
  #beganShort = false;

  /** @internal */
  get literalRows(): boolean {
    return !!this.literal || !!this.status.literal?.has(this.rows);
  }

  /** @internal A header or a cell without its marks. */
  plainText(text: string): string {
    return this.literalRows ? text : withoutMarks(this, text);
  }

  /** A pick must be among rows that the page holds. */
  get #canPick(): boolean {
    return !!this.select && !this.source?.remote;
  }

  /** More rows past the first page change nothing on show until they move the count. */
  protected override shouldUpdate(changed: PropertyValues): boolean {
    const { rows = [], status } = this;
    const before = changed.get('rows') as unknown[] | undefined;
    const grown = status.streaming && changed.size === 1 && before?.[pageSize] && before[0] === rows[0];
    return !grown || !!this.viewState || roundedCount(rows.length) !== roundedCount(this.#rows.size);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { headers, rows, status, environment } = this;
    const remote = this.source?.remote ? this.source : undefined;
    const basis = remote
      ? [remote, JSON.stringify(headers)]
      : [headers, rows, status.streaming, environment, this.literalRows];
    if (basis.some((part, at) => part !== this.#rowsBasis[at]))
      this.#rows = remote ? new RemoteRows(this, remote) : new LocalRows(this);
    this.#rowsBasis = basis;
    // Other rows start from their first page. Rows that only grew, or were computed again, keep the reader's place.
    const before = changed.get('rows') as unknown[] | undefined;
    const { view } = this.#tools;
    if (view.page && before && JSON.stringify(before[0]) !== JSON.stringify(rows?.[0]))
      this.viewState = { ...view, page: 0 };
  }

  protected override firstUpdated(): void {
    this.shadowRoot!.adoptedStyleSheets.push(this.#layout.sheet);
  }

  protected override updated(): void {
    rowControls.value?.settleActions(this);
    const scroller = this.renderRoot.querySelector<HTMLElement>('.scroller');
    if (scroller && !this.#held) cueOverflow(scroller);
  }

  protected override render(): unknown {
    const { streaming } = this.status;
    const { grid, size } = this.#rows;
    const formatting = grid.headers.some(isFormatted) ? this.use(formats) : undefined;
    this.show = formatting?.formatter(grid.headers, this.environment, grid.rows) ?? asWritten;

    if (this.#printing.active) return this.#renderForPrint();
    const page = this.#rows.page(this.#tools.view);
    const width = Math.max(page.headers.length, ...page.rows.map((row) => row.length));
    const limit = { characters: this.#limits.characters, renderMore: () => this.#renderMore('characters') };
    const cells = new Cells(this, page, this.#rows, limit, Math.min(width, this.#limits.columns));
    // Buttons that come after the rows would move them all, so they wait for the end of the table.
    const hasButtons = this.row_actions?.length && !(streaming && this.late.has('row_actions'));
    const controls = hasButtons || this.#canPick ? this.use(rowControls) : undefined;
    const buttons = controls && hasButtons ? new controls.RowButtons(this, page, this.#rows) : undefined;
    if (!(streaming && this.#held)) this.#plan(page, cells, buttons);

    const isLong = size > fewRows;
    const hasTitle = !!this.title && !this.late.has('title');
    // An untitled table has its tools above it too, unless that would push down rows that streamed in.
    const toolsAbove = hasTitle || (isLong && !this.#beganShort);
    if (!this.pending) this.#beganShort ||= streaming && !isLong;
    const tools = isLong || (hasTitle && !streaming) ? this.#tools.renderButtons(isLong) : nothing;
    const hasMoreColumns = width > this.#limits.columns && !streaming;
    const count = html`<p class="muted">
      <bdi>${this.#tools.countOf(page)}</bdi>${hasMoreColumns ? this.#renderMore('columns') : nothing}
    </p>`;
    const footer = html`<div class="pager" part="pager">
      ${count}${toolsAbove ? nothing : tools}${size > pageSize ? this.#tools.renderPager(page) : nothing}
    </div>`;
    const hasFooter = size > pageSize || hasMoreColumns || (isLong && !toolsAbove && !streaming);
    const frame = html`<div class="panel" part="frame">
      ${page.headers.length ? this.#tools.renderSortMenu(cells.headings, cells.titleOf(this.#layout.columns)) : nothing}
      ${this.#renderRows(page, cells, buttons)}${hasFooter ? footer : nothing}
    </div>`;
    const heading = (words: unknown): unknown =>
      html`<div class="heading ${isLong || this.#beganShort ? 'with-tools' : ''}">
        ${words}${toolsAbove ? tools : nothing}
      </div>`;
    const rowCount = streaming ? '' : this.say(tableStrings.tableRows, { count: page.count });
    return this.whenLoaded(
      html`<div class="section ${this.#held ? 'held' : ''}" part="base" title="">
        ${toolsAbove && !hasTitle ? heading(html`<p class="muted">${rowCount}</p>`) : nothing}
        ${titled(this, frame, heading)}
        ${page.sortedAsText ? html`<p class="muted note">${this.say(tableStrings.tableSortedAsText)}</p>` : nothing}
        <span class="visually-hidden" role="status">${this.#tools.announcement(page)}</span>
      </div>`,
    );
  }

  /** Every column and every character of the rows that pass the filter, with no tools or buttons. */
  #renderForPrint(): unknown {
    const { view } = this.#tools;
    const page = this.#rows.page({ ...view, page: 0 }, mostPrintedRows);
    const width = Math.max(page.headers.length, ...page.rows.map((row) => row.length));
    const cells = new Cells(
      this,
      page,
      this.#rows,
      { characters: Infinity, renderMore: () => nothing },
      width,
    );
    this.#plan(page, cells, undefined);
    const leftOut = page.count - page.rows.length;
    const notes = [
      view.filter && this.say(tableStrings.tableFilteredBy, { filter: view.filter }),
      leftOut > 0 && this.say(printStrings.printLeftOut, { count: leftOut }),
    ];
    const frame = html`<div class="panel" part="frame">${this.#renderRows(page, cells, undefined)}</div>`;
    return html`<div class="section" part="base">
      ${titled(this, frame, (title) => html`<div class="heading">${title}</div>`)}
      ${notes.filter(Boolean).map((note) => html`<p class="muted note">${note}</p>`)}
    </div>`;
  }

  #plan(page: Page, cells: Cells, buttons: RowButtons | undefined): void {
    const samples = cells.samples();
    if (this.pending) return;
    const measure = textMeasurer(this);
    const extras = { pick: this.#canPick ? pickWidth : 0, actions: buttons?.width(measure) ?? 0 };
    this.#layout.update(`${cells.headings}`, planColumns(samples, measure), extras, page.rows.length > 0);
    this.#held = this.status.streaming;
  }

  #renderRows(page: Page, cells: Cells, buttons: RowButtons | undefined): unknown {
    const { sort, filter } = this.#tools.view;
    const classes = cells.classesOf(this.#layout.columns);
    const picks = this.#canPick ? rowControls.value : undefined;
    const hidden = (text: string): unknown => html`<span class="visually-hidden">${text}</span>`;
    // prettier-ignore
    const header = (classes: string, at: number): unknown => html`<th
      class=${classes} part="header" scope="col"
      aria-sort=${sort?.column !== at ? nothing : sort.descending ? 'descending' : 'ascending'}
    ><button type="button" @click=${() => this.#tools.sortBy(at)}>${
      cells.text(cells.headings[at] ?? '', false) || hidden(this.say(tableStrings.tableColumn, { number: at + 1 }))
    }</button></th>`;
    // prettier-ignore
    const row = (values: Cell[], isTotal: boolean): unknown => html`<tr part=${isTotal ? 'row total' : 'row'}>${
      picks ? html`<td class="picker" part="cell">${isTotal ? nothing : picks.renderPicker(this, values)}</td>` : nothing
    }${classes.map((names, at) => cells.render(values, at, names, isTotal))}${
      buttons ? html`<td class="actions ${isTotal ? 'empty' : this.row_actions![1] ? '' : 'single'}" part="cell">${buttons.render(values)}</td>` : nothing
    }</tr>`;
    const name = withoutMarks(this, this.title) || this.say(tableStrings.table);
    const retry = html`<button type="button" @click=${() => this.#rows.retry?.()}>
      <u>${this.say(tableStrings.tableRetry)}</u>
    </button>`;
    const empty =
      page.state === 'failed'
        ? html`<span role="alert">${this.say(tableStrings.tableFailed)}</span> ${retry}`
        : this.say(filter ? tableStrings.tableNoMatch : tableStrings.tableEmpty);
    // prettier-ignore
    return html`<div class="scroller ${this.#layout.isWide ? 'pinned' : ''}" part="scroller" tabindex="0" role="group" aria-label=${name} aria-busy=${page.state === 'loading'}>
      <table>
        ${page.headers.length ? html`<thead @pointerover=${this.#tools.preload}><tr>${
          picks ? html`<td class="picker">${picks.renderPickAll(this, page.rows)}</td>` : nothing
        }${classes.map(header)}${
          buttons ? html`<th class="actions" part="header">${hidden(this.say(tableStrings.tableActions))}</th>` : nothing
        }</tr></thead>` : nothing}
        <tbody>${page.rows.map((values) => row(values, false))}</tbody>
        ${page.totals.length ? html`<tfoot>${page.totals.map((values) => row(values, true))}</tfoot>` : nothing}
      </table>
      ${page.count || !this.rows || page.state === 'loading' ? nothing : html`<p class="muted no-rows">${empty}</p>`}
    </div>`;
  }

  /** A button that raises one of the limits. */
  #renderMore(limit: 'columns' | 'characters'): unknown {
    const raise = (): void => {
      this.#limits[limit] *= limit === 'columns' ? 2 : 10;
      this.renderRoot.querySelector<HTMLElement>('.scroller')!.focus({ preventScroll: true });
      this.requestUpdate();
    };
    // prettier-ignore
    return html` <button type="button" value=${limit} @click=${raise}><u>${this.say(tableStrings.tableMore)}</u></button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-table': GenuiTable;
  }
}

import { html, nothing, type PropertyValues } from 'lit';
import { asWritten, formatOf, labelOf, table, type Header } from '../../../registry/blocks/table.js';
import type { Cell, DataSet } from '../../../registry/definition.js';
import { Lazy } from '../../../registry/lazy.js';
import { tabulate } from '../../../registry/tabulate.js';
import type { Show } from '../../../src/data/formats.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { columnStyles, isFigure, misfits, planColumn, totalWidth, type Column } from '../../base/columns.js';
import type { Phrase } from '../../base/phrase.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import type { CellExtras } from './cell-extras.js';
import type { Sort } from './query.js';
import { tableStrings } from './table.strings.js';
import { tableStyles } from './table.styles.js';
import type { Tools } from './tools.js';

export const pageSize = 20;
/** In pixels, roughly. */
const digitWidth = 8;

/** The rows in view. */
export interface Page {
  headers: Header[];
  rows: Cell[][];
  start?: number;
  /** How many rows pass the filter. */
  count?: number;
  sort?: Sort | undefined;
}

const formats = new Lazy(() => import('../../../src/data/formats.js'));
const pager = new Lazy(() => import('./pager.js'));
const cue = new Lazy(() => import('../../base/overflow-cue.js'));
const cellExtras = new Lazy(() => import('./cell-extras.js'));
const tools = new Lazy(() => import('./tools.js'));

/**
 * Rows to compare, sort and filter. Only one page of them is in the DOM.
 *
 * @fires genui-change - The reader has picked a row, or dropped the pick.
 * @csspart base
 * @csspart title
 * @csspart button - A button of the toolbar or the pager.
 * @csspart filter - The filter's input.
 * @csspart scroller - The box that scrolls sideways, and holds the sticky header.
 * @csspart header
 * @csspart row
 * @csspart cell
 * @csspart pick - The button that picks a row.
 * @csspart badge - It also has the name of its tone.
 * @csspart actions - The buttons of a row.
 * @csspart pager
 */
export class GenuiTable extends blockElement(table) {
  static override styles = [baseStyles, columnStyles, tableStyles];

  /** @internal How many columns, and how many characters of a cell, are drawn until the reader asks for more. */
  limits = { columns: 40, characters: 600 };
  /** @internal */
  show: Show = asWritten;
  /** @internal Set by a block that draws a table of cells that are not Markdown. */
  literal = false;
  /** @internal The data set that `rows` are from, with all its columns. */
  declare source: DataSet | undefined;

  #tools: Tools | undefined;
  #columns: Column[] = [];
  #plannedWidth = 0;
  #held = false;
  readonly #overflow = new ResizeObserver(([entry]) => {
    const scroller = entry!.target.closest<HTMLElement>('.scroller')!;
    if (scroller.scrollWidth > scroller.clientWidth)
      cue.load().then(
        ({ cueOverflow }) => cueOverflow(scroller),
        () => {},
      );
  });

  /** @internal */
  get literalRows(): boolean {
    return this.literal || !!this.status.literal?.has(this.rows);
  }

  /** @internal A header or a cell without its marks. */
  plainText(text: string): string {
    return this.literalRows ? text : withoutMarks(this, text);
  }

  protected override shouldUpdate(changed: PropertyValues): boolean {
    return !pager.value?.isUnseen(this, changed);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (changed.has('viewState') && this.viewState && !this.#tools) this.waitFor(this.#load());
    if (!this.#held && (changed.has('headers') || changed.has('rows'))) this.#columns = [];
  }

  protected override updated(): void {
    for (const box of this.renderRoot.querySelectorAll('.scroller, table')) this.#overflow.observe(box);
  }

  /** If they fail to load, the table stays as it is and the next use tries again. */
  readonly #load = (): Promise<Tools | void> =>
    tools.load().then(
      ({ Tools }) => (this.#tools ??= new Tools(this)),
      () => {},
    );

  readonly #use = ({ target }: Event): void => {
    const button = (target as Element).closest('button');
    if (button) void this.#load().then(() => this.#tools?.use(button));
  };

  /**
   * Columns are planned from the first rows to arrive, and one that comes later is added beyond the edge.
   * They move only if they are far off, and only when nothing holds them.
   */
  #plan({ headers, rows }: Page): void {
    const length = Math.min(this.limits.columns, Math.max(headers.length, ...rows.map((row) => row.length)));
    const wanted = Array.from({ length }, (_, at) =>
      planColumn(
        this.plainText(labelOf(headers[at])),
        rows.map((row) => this.plainText(this.show(row[at], at))),
        formatOf(headers[at]),
      ),
    );
    const before = this.#columns;
    this.#held = this.holdLayout();
    if (this.pending) return;
    const misaligned = wanted.some(({ numeric }, at) => numeric && before[at]?.numeric === false);
    if (
      !before.length ||
      (!this.#held && (misaligned || misfits(before, wanted, this.clientWidth / digitWidth)))
    ) {
      this.#columns = wanted;
      this.#plannedWidth = totalWidth(wanted);
    } else before.push(...wanted.slice(before.length));
  }

  /** @internal */
  renderButton(phrase: Phrase, path: string, disabled = false): unknown {
    return html`<button part="button" name=${phrase.key} title=${this.say(phrase)} aria-disabled=${disabled}>
      <svg viewBox="0 0 16 16"><path d=${path} /></svg>
    </button>`;
  }

  #text(text: string, links?: boolean): unknown {
    const start = text.slice(0, this.limits.characters);
    return this.literalRows || this.status.literal?.has(text) ? start : inline(this, start, links);
  }

  #cell(row: Cell[], column: number, extras: CellExtras | undefined): unknown {
    const text = this.show(row[column], column);
    const cut = text.length > this.limits.characters;
    const content = html`<bdi class=${isFigure(this.plainText(text)) ? 'figure' : ''}
      >${cut ? [this.#text(text), '…', this.use(pager)?.renderMore(this, 'characters')] : this.#text(text)}</bdi
    >`;
    return extras?.renderCell(content, row, column) ?? content;
  }

  protected override render(): unknown {
    const all = this.rows ?? [];
    const first = tabulate(this.headers ?? [], all.slice(0, pageSize));
    const module = first.headers.some(formatOf) ? this.use(formats) : undefined;
    this.show = module?.formatter(first.headers, this.environment.locale) ?? asWritten;

    const page: Page = this.#tools?.page() ?? first;
    const { headers, rows, count = all.length, sort } = page;
    this.#plan(page);
    const columns = this.#columns;
    const hasExtras = this.select || this.row_actions || headers.some((header) => Object(header).badges);
    const extras = hasExtras ? this.use(cellExtras)?.extrasOf(this, page) : undefined;
    const planned = totalWidth(columns);
    const width = planned + (extras?.width ?? 0);
    const { streaming } = this.status;
    const align = (at: number): string => (columns[at]!.numeric ? 'number' : '');
    const wide = [headers, ...rows].some((row) => row.length > this.limits.columns);
    const name = withoutMarks(this, this.title) || this.say(tableStrings.table);

    // A title that comes after the rows stays on one line until the commit.
    // Counts go as text: the first number that a page gives to Intl costs it a whole frame.
    // prettier-ignore
    return this.whenLoaded(html`<div class=${this.#held ? 'panel held' : 'panel'} part="base" title="" @click=${this.#use}>
      <div class="bar" @pointerover=${this.#load} @focusin=${this.#load}>
        ${this.title
          ? html`<h3 class=${this.#held && this.late.has('title') ? 'title figure' : 'title'} part="title">${inline(this, this.title)}</h3>`
          : html`<p class="muted">${streaming ? '' : this.say(tableStrings.tableRows, { count: `${count}` })}</p>`}
        ${this.renderButton(tableStrings.tableFilter, 'M2 4h12M4.5 8h7M7 12h2')}
        ${this.#tools?.render()}
        ${this.renderButton(tableStrings.tableCopy, 'M6 6h8v8H6zM10 3V2H2v8h1')}
        ${this.renderButton(tableStrings.tableDownload, 'M8 2v8M5 7l3 3 3-3M2 11v3h12v-3')}
      </div>
      <div class="scroller" part="scroller" tabindex="0" role="group" aria-label=${name}>
        <table .style=${`width:${(100 * planned) / this.#plannedWidth}%;min-width:${width}ch`}>
          <colgroup>${columns.map((column) => html`<col .style=${`width:${(100 * column.width) / width}%`} />`)}</colgroup>
          ${headers.length ? html`<thead><tr>${columns.map((_, at) => html`<th
            class=${align(at)} part="header"
            aria-sort=${sort?.column !== at ? nothing : sort.descending ? 'descending' : 'ascending'}
          ><button name="sort" value=${at}>${
            this.#text(labelOf(headers[at]), false) ||
            html`<span class="visually-hidden">${this.say(tableStrings.tableColumn, { number: at + 1 })}</span>`
          }</button></th>`)}${extras?.renderHeader()}</tr></thead>` : nothing}
          <tbody>${rows.map((row) => html`<tr part="row">${columns.map((_, at) =>
            html`<td class=${align(at)} part="cell">${this.#cell(row, at, extras)}</td>`)}${extras?.renderActions(row)}</tr>`)}</tbody>
        </table>
        ${this.#tools?.renderEmpty(page)}
      </div>
      ${all.length > pageSize || (wide && !streaming) ? this.use(pager)?.renderPager(this, page, wide) : nothing}
    </div>`);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-table': GenuiTable;
  }
}

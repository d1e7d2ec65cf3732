import { html, nothing, type PropertyValues } from 'lit';
import { table } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import { Lazy } from '../../../registry/lazy.js';
import { tabulate } from '../../../registry/tabulate.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import {
  asWritten,
  formatOf,
  labelOf,
  pageSize,
  planColumn,
  type Column,
  type Header,
  type Show,
} from './columns.js';
import type { Sort } from './query.js';
import { tableStrings } from './table.strings.js';
import { tableStyles } from './table.styles.js';
import type { Tools } from './tools.js';

/** The rows in view. */
export interface Page {
  headers: Header[];
  rows: Cell[][];
  start?: number;
  /** How many rows pass the filter. */
  count?: number;
  sort?: Sort | undefined;
}

const formats = new Lazy(() => import('./formats.js'));
const tools = new Lazy(() => import('./tools.js'));

/**
 * Rows to compare, sort and filter. Only one page of them is in the DOM.
 *
 * @csspart base
 * @csspart title
 * @csspart button - A button of the toolbar or the pager.
 * @csspart filter - The filter's input.
 * @csspart scroller - The box that scrolls sideways, and holds the sticky header.
 * @csspart header
 * @csspart row
 * @csspart cell
 * @csspart pager
 */
export class GenuiTable extends blockElement(table) {
  static override styles = [baseStyles, tableStyles];

  /** @internal How many columns, and how many characters of a cell, are drawn until the reader asks for more. */
  limits = { columns: 40, characters: 600 };
  /** @internal */
  show: Show = asWritten;

  #tools: Tools | undefined;
  #columns: Column[] = [];
  #plannedFor = '';
  #plannedWidth = 0;
  #arriving = false;
  #counted = 0;

  /** While rows stream, the count moves in steps (30, 40… 100, 200…), so most frames draw nothing. */
  #count(length: number): number {
    const step = 10 ** (`${length}`.length - 1);
    return this.status.streaming && length > pageSize ? length - (length % step) : length;
  }

  protected override shouldUpdate(changed: PropertyValues): boolean {
    const before = changed.get('rows') as unknown[] | undefined;
    const rows = this.rows ?? [];
    const unseen = this.status.streaming && changed.size === 1 && before?.[pageSize] && before[0] === rows[0];
    return !unseen || this.#count(rows.length) !== this.#counted;
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (changed.has('viewState') && this.viewState && !this.#tools) this.waitFor(this.#load());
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

  /** Columns are planned from the first rows to arrive. One that comes later is added beyond the edge. */
  #plan(first: Page, { headers, rows }: Page): Column[] {
    const key = JSON.stringify([first.headers, first.rows[0]]);
    const fresh = key !== this.#plannedFor && !this.#arriving;
    if (fresh) this.#columns = [];
    this.#plannedFor = key;
    this.#arriving = this.status.streaming && !!first.rows[0];
    const wanted = Math.min(this.limits.columns, Math.max(headers.length, ...rows.map((row) => row.length)));
    for (let at = this.#columns.length; at < wanted; at++) {
      const texts = [...first.rows, ...rows].map((row) => this.show(row[at], at));
      this.#columns.push(planColumn(headers[at], texts));
    }
    if (fresh) this.#plannedWidth = totalWidth(this.#columns);
    return this.#columns;
  }

  #button(name: keyof typeof tableStrings, path: string, disabled = false): unknown {
    const label = this.say(tableStrings[name]);
    return html`<button part="button" name=${name} title=${label} aria-disabled=${disabled}>
      <svg viewBox="0 0 16 16"><path d=${path} /></svg>
    </button>`;
  }

  #more(limit: keyof GenuiTable['limits']): unknown {
    return html` <button name="more" value=${limit}><u>${this.say(tableStrings.tableMore)}</u></button>`;
  }

  #text(text: string): unknown {
    const { characters } = this.limits;
    return text.length > characters ? [text.slice(0, characters), '…', this.#more('characters')] : text;
  }

  protected override render(): unknown {
    const all = this.rows ?? [];
    const first = tabulate(this.headers ?? [], all.slice(0, pageSize));
    const module = first.headers.some(formatOf) ? this.use(formats) : null;
    if (module === undefined) return nothing;
    this.show = module?.formatter(first.headers, this.environment.locale) ?? asWritten;

    const page: Page = this.#tools?.page() ?? first;
    const { headers, rows, start = 0, count = all.length, sort } = page;
    const columns = this.#plan(first, page);
    const width = totalWidth(columns);
    const last = start + rows.length;
    const { streaming } = this.status;
    // Counts go as text: the first number that a page gives to Intl costs it a whole frame.
    const total = Math.max(last, this.#count(count)) + (streaming ? '+' : '');
    this.#counted = this.#count(all.length);
    const align = (at: number): string => (columns[at]!.numeric ? 'number' : '');
    const wide = [headers, ...rows].some((row) => row.length > columns.length);

    // prettier-ignore
    return html`<div class="panel" part="base" title="" @click=${this.#use}>
      <div class="bar" @pointerover=${this.#load} @focusin=${this.#load}>
        ${this.title
          ? html`<h3 class="title" part="title">${this.title}</h3>`
          : html`<p class="muted">${streaming ? '' : this.say(tableStrings.tableRows, { count: total })}</p>`}
        ${this.#button('tableFilter', 'M2 4h12M4.5 8h7M7 12h2')}
        ${this.#tools?.render()}
        ${this.#button('tableCopy', 'M6 6h8v8H6zM10 3V2H2v8h1')}
        ${this.#button('tableDownload', 'M8 2v8M5 7l3 3 3-3M2 11v3h12v-3')}
      </div>
      <div class="scroller" part="scroller" tabindex="0" role="group" aria-label=${this.title || this.say(tableStrings.table)}>
        <table .style=${`width:${(100 * width) / this.#plannedWidth}%;min-width:${width}ch`}>
          <colgroup>${columns.map((column) => html`<col .style=${`width:${(100 * column.width) / width}%`} />`)}</colgroup>
          ${headers.length ? html`<thead><tr>${columns.map((_, at) => html`<th
            class=${align(at)} part="header"
            aria-sort=${sort?.column !== at ? nothing : sort.descending ? 'descending' : 'ascending'}
          ><button name="sort" value=${at}>${
            labelOf(headers[at]).slice(0, this.limits.characters) ||
            html`<span class="visually-hidden">${this.say(tableStrings.tableColumn, { number: at + 1 })}</span>`
          }</button></th>`)}</tr></thead>` : nothing}
          <tbody>${rows.map((row) => html`<tr part="row">${columns.map((_, at) =>
            html`<td class=${align(at)} part="cell"><bdi>${this.#text(this.show(row[at], at))}</bdi></td>`)}</tr>`)}</tbody>
        </table>
        ${this.#tools?.renderEmpty(page)}
      </div>
      ${all.length > pageSize || (wide && !streaming) ? html`<div class="bar pager" part="pager">
        <p class="muted">
          <bdi>${this.say(tableStrings.tableRange, { first: `${last && start + 1}`, last: `${last}`, count: total })}</bdi>
          ${wide ? this.#more('columns') : nothing}
        </p>
        ${this.#button('tablePrevious', 'M10 3 5 8l5 5', !start)}
        ${this.#button('tableNext', 'm6 3 5 5-5 5', last >= count)}
      </div>` : nothing}
    </div>`;
  }
}

const totalWidth = (columns: Column[]): number => columns.reduce((sum, { width }) => sum + width, 0);

declare global {
  interface HTMLElementTagNameMap {
    'genui-table': GenuiTable;
  }
}

import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { labelOf } from '../../../registry/blocks/table.js';
import { Lazy } from '../../../registry/lazy.js';
import type { Phrase } from '../../base/phrase.js';
import { queryCode } from './local-rows.js';
import { pageSize, readView, type Page, type RowSource, type View } from './row-source.js';
import type { TableHost } from './table-host.js';
import { tableStrings } from './table.strings.js';

const exportCode = new Lazy(() => import('./export.js'));

/** While rows stream, the count moves in steps: 30, 40… 100, 200… */
export const roundedCount = (count: number): number =>
  count > pageSize ? count - (count % 10 ** (`${count}`.length - 1)) : count;

/** What the reader does to a table: sort, filter, page, copy and download. */
export class Tools {
  #filtering = false;
  #announcesCount = false;
  #toast: string | undefined;
  #toastTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly host: TableHost,
    private readonly source: () => RowSource,
  ) {}

  get view(): View {
    return readView(this.host.viewState);
  }

  /** Safari lets only a fresh press write to the clipboard, so the code loads as the pointer comes near. */
  readonly preload = (): void => void Promise.allSettled([queryCode.load(), exportCode.load()]);

  /** Up, then down, then not at all. */
  sortBy(column: number): void {
    const { sort } = this.view;
    const again = sort?.column === column;
    this.#change({ sort: again && sort.descending ? undefined : { column, descending: again } });
  }

  renderButtons(withFilter: boolean): unknown {
    const { filter } = this.view;
    const label = this.host.say(tableStrings.tableFilter);
    const input = html`<input
      class="filter"
      part="filter"
      type="search"
      aria-label=${label}
      placeholder=${label}
      .value=${filter}
      @input=${this.#onInput}
      @compositionend=${this.#onInput}
      @keydown=${this.#onKey}
    />`;
    const toggle = (): void => this.#showFilter(!this.#filtering && !filter);
    return html`<div
      class="tools ${withFilter ? '' : 'quiet'}"
      @pointerover=${this.preload}
      @focusin=${this.preload}
    >
      ${this.#filtering || filter ? input : nothing}
      ${this.#toast ? html`<span class="toast" aria-hidden="true">${this.#toast}</span>` : nothing}
      ${withFilter ? this.#button(tableStrings.tableFilter, 'M2 4h12M4.5 8h7M7 12h2', toggle) : nothing}
      ${this.#button(tableStrings.tableCopy, 'M6 6h8v8H6zM10 3V2H2v8h1', () => this.#export('copy'))}
      ${this.#button(tableStrings.tableDownload, 'M8 2v8M5 7l3 3 3-3M2 11v3h12v-3', () => this.#export('save'))}
    </div>`;
  }

  /** Stacked rows have no headers to press. */
  renderSortMenu(headings: string[], titleColumn: number): unknown {
    const { host } = this;
    const { sort } = this.view;
    const choose = ({ target }: Event): void => {
      const place = (target as HTMLSelectElement).selectedIndex - 1;
      this.#change({ sort: place < 0 ? undefined : { column: place >> 1, descending: place % 2 === 1 } });
    };
    const label = host.say(tableStrings.tableSort);
    const options = headings.flatMap((heading, at) => {
      const name = host.plainText(heading) || host.say(tableStrings.tableColumn, { number: at + 1 });
      return [tableStrings.tableAscending, tableStrings.tableDescending].map((order) =>
        host.say(order, { name }),
      );
    });
    const chosen = sort ? 2 * sort.column + +sort.descending + 1 : 0;
    return html`<div class="sort-menu">
      <span aria-hidden="true">${host.plainText(headings[titleColumn] ?? '')}</span>
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M5 13V3M2 6l3-3 3 3M11 3v10M8 10l3 3 3-3" /></svg>
      <select part="sort" aria-label=${label} @change=${choose}>
        ${[label, ...options].map((text, at) => html`<option .selected=${live(at === chosen)}>${text}</option>`)}
      </select>
    </div>`;
  }

  renderPager({ start, rows, count }: Page): unknown {
    const turn = (step: number) => (): void => this.#change({ page: start / pageSize + step });
    return html`<div class="steps">
      ${this.#button(tableStrings.tablePrevious, 'M10 3 5 8l5 5', turn(-1), !start)}
      ${this.#button(tableStrings.tableNext, 'm6 3 5 5-5 5', turn(1), start + rows.length >= count)}
    </div>`;
  }

  /** "21–40 of 50,000", or "12 rows" if they fit on a page. */
  countOf({ start, rows, count }: Page): string {
    const { host } = this;
    const { streaming } = host.status;
    if (this.source().size <= pageSize) return host.say(tableStrings.tableRows, { count });
    const last = start + rows.length;
    const total = streaming ? `${roundedCount(count).toLocaleString(host.environment.locale)}+` : count;
    return host.say(tableStrings.tableRange, { first: last && start + 1, last, count: total });
  }

  /** What a screen reader is told of the last change. */
  announcement(page: Page): string {
    if (this.#toast) return this.#toast;
    if (!this.#announcesCount || page.state) return '';
    return page.count ? this.countOf(page) : this.host.say(tableStrings.tableNoMatch);
  }

  #button(phrase: Phrase, path: string, press: () => unknown, disabled = false): unknown {
    return html`<button
      class="tool"
      part="button"
      type="button"
      name=${phrase.key}
      title=${this.host.say(phrase)}
      aria-disabled=${disabled}
      @click=${() => disabled || press()}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${path} /></svg>
    </button>`;
  }

  #find(selector: string): HTMLElement {
    return this.host.renderRoot.querySelector(selector)!;
  }

  readonly #onInput = (event: InputEvent): void => {
    this.#filtering = true;
    // Pinyin that is still being typed would match nothing.
    if (!event.isComposing) this.#change({ filter: (event.target as HTMLInputElement).value });
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.preventDefault();
    this.#showFilter(false);
  };

  #showFilter(open: boolean): void {
    this.#filtering = open;
    if (this.view.filter) this.#change({ filter: '' });
    this.host.requestUpdate();
    this.host.renderNow();
    this.#find(open ? '.filter' : '[name=tableFilter]').focus();
  }

  #change(change: Partial<View>): void {
    const view = { ...this.view, page: 0, ...change };
    // A short page keeps the height of a full one, so the pager and the text below stay where they are.
    const scroller = this.#find('.scroller');
    scroller.style.minHeight = view.filter || view.page ? `${scroller.getBoundingClientRect().height}px` : '';
    scroller.scrollTop = 0;
    this.#announcesCount = !('sort' in change);
    this.host.viewState = view;
  }

  /** Files keep the columns' own names, so that a program can read them. */
  async #export(kind: 'copy' | 'save'): Promise<void> {
    const { host, view } = this;
    const source = this.source();
    const { headers, count } = source.page(view);
    if (count > (source.mostExported ?? Infinity))
      return this.#showToast(host.say(tableStrings.tableTooMany, { count: source.mostExported! }));
    try {
      const [{ copyRows, saveRows }, rows] = await Promise.all([exportCode.load(), source.all(view)]);
      const labels = headers.map((header) => host.plainText(labelOf(header)));
      if (kind === 'save') return saveRows(host, labels, rows);
      await copyRows(labels, rows);
      this.#showToast(host.say(tableStrings.tableCopied));
    } catch {
      this.#showToast(
        host.say(kind === 'copy' ? tableStrings.tableCopyFailed : tableStrings.tableSaveFailed),
      );
    }
  }

  #showToast(toast: string | undefined): void {
    this.#toast = toast;
    this.#announcesCount = false;
    this.host.requestUpdate();
    clearTimeout(this.#toastTimer);
    if (toast) this.#toastTimer = setTimeout(() => this.#showToast(undefined), 2000);
  }
}

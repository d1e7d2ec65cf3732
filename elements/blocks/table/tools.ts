import { html, nothing } from 'lit';
import { labelOf, type Header } from '../../../registry/blocks/table.js';
import type { Cell } from '../../../registry/definition.js';
import { tabulate } from '../../../registry/tabulate.js';
import { addStyles } from '../../base/add-styles.js';
import type { Phrase } from '../../base/phrase.js';
import { withoutMarks } from '../../markdown/inline.js';
import { pagerStrings } from './pager.strings.js';
import { Query, type Sort } from './query.js';
import { toCsv, toTsv } from './spreadsheet.js';
import { pageSize, type GenuiTable, type Page } from './table.js';
import { tableStrings } from './table.strings.js';
import { tableToolStrings } from './tools.strings.js';
import { toolStyles } from './tools.styles.js';

interface TableState {
  sort: Sort | undefined;
  filter: string;
  /** From 0. */
  page: number;
}

const isIndex = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

function readState(saved: unknown): TableState {
  const { sort, filter, page } = Object(saved) as Record<string, unknown>;
  const { column, descending } = Object(sort) as Record<string, unknown>;
  return {
    sort: isIndex(column) ? { column, descending: descending === true } : undefined,
    filter: typeof filter === 'string' ? filter : '',
    page: isIndex(page) ? page : 0,
  };
}

/** What a table does when it is used: sort, filter, page, copy and download. */
export class Tools {
  #known: { sources: unknown[]; query: Query } | undefined;
  /** The query sees a row without its Markdown. This leads back to the row as it was written. */
  readonly #written = new WeakMap<Cell[], Cell[]>();
  #filtering = false;
  #announcement = '';
  #toast: Phrase | undefined;
  #toastTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly host: GenuiTable) {
    addStyles(host, toolStyles);
    host.requestUpdate();
  }

  page(): Page | undefined {
    const { sort, filter, page } = readState(this.host.viewState);
    if (!sort && !filter && !page) return undefined;
    const query = this.#query();
    const count = query.count(filter);
    const start = pageSize * Math.max(0, Math.min(page, Math.ceil(count / pageSize) - 1));
    return {
      headers: query.headers,
      rows: query.select(filter, sort, start, start + pageSize).map((row) => this.#written.get(row) ?? row),
      start,
      count,
      sort,
    };
  }

  use({ name, value }: HTMLButtonElement): void {
    const { host } = this;
    const { sort, filter } = readState(host.viewState);
    if (name === 'sort') {
      const again = sort?.column === +value;
      this.#change({
        sort: again && sort.descending ? undefined : { column: +value, descending: again },
        page: 0,
      });
    } else if (name === 'tableNext' || name === 'tablePrevious') {
      const page = (this.page()?.start ?? 0) / pageSize + (name === 'tableNext' ? 1 : -1);
      if (page >= 0 && page * pageSize < this.#query().count(filter)) this.#change({ page });
    } else if (name === 'tableFilter') this.#showFilter(!this.#filtering && !filter);
    else if (name === 'tableCopy') void this.#export(toTsv).then((text) => this.#copy(text));
    else if (name === 'tableDownload') void this.#export(toCsv).then((text) => this.#download(text));
  }

  render(): unknown {
    const { host } = this;
    const { filter } = readState(host.viewState);
    const label = host.say(tableStrings.tableFilter);
    return html`<input
        class="filter"
        part="filter"
        type="search"
        aria-label=${label}
        placeholder=${label}
        ?hidden=${!this.#filtering && !filter}
        .value=${filter}
        @input=${this.#onInput}
        @compositionend=${this.#onInput}
        @keydown=${this.#onKey}
      />
      <span class=${this.#toast ? 'toast' : 'visually-hidden'} role="status"
        >${this.#toast ? host.say(this.#toast) : this.#announcement}</span
      >`;
  }

  renderEmpty({ count }: Page): unknown {
    return count === 0
      ? html`<p class="muted empty">${this.host.say(tableToolStrings.tableNoMatch)}</p>`
      : nothing;
  }

  readonly #onInput = (event: InputEvent): void => {
    this.#filtering = true;
    // Pinyin that is still being typed would match nothing.
    if (!event.isComposing) this.#change({ filter: this.#find<HTMLInputElement>('.filter').value, page: 0 });
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.preventDefault();
    this.#showFilter(false);
  };

  #find<Found extends HTMLElement>(selector: string): Found {
    return this.host.renderRoot.querySelector<Found>(selector)!;
  }

  #query(): Query {
    const { host } = this;
    const { headers, rows, show, environment } = host;
    // One that is made while the Markdown parser loads does not last.
    const sources = (): unknown[] => [headers, rows, environment.locale, host.literalRows || host.pending];
    if (!sources().every((source, at) => source === this.#known?.sources[at])) {
      const all = tabulate(headers ?? [], rows ?? []);
      const plainRows = host.literalRows ? all.rows : all.rows.map((row) => this.#plain(row));
      this.#known = {
        sources: sources(),
        query: new Query(all.headers, plainRows, environment.locale, show),
      };
    }
    return this.#known!.query;
  }

  #plain(row: Cell[]): Cell[] {
    const plain = row.map((cell) => withoutMarks(this.host, cell));
    if (plain.every((cell, at) => cell === row[at])) return row;
    this.#written.set(plain, row);
    return plain;
  }

  async #export(write: (headers: Header[], rows: Cell[][]) => string): Promise<string> {
    const { host } = this;
    const { sort, filter } = readState(host.viewState);
    const labels = this.#query().headers.map((header) => host.plainText(labelOf(header)));
    return host.pending?.then(() => this.#export(write)) ?? write(labels, this.#query().select(filter, sort));
  }

  #showFilter(open: boolean): void {
    this.#filtering = open;
    if (readState(this.host.viewState).filter) this.#change({ filter: '', page: 0 });
    this.host.requestUpdate();
    this.host.renderNow();
    this.#find(open ? '.filter' : '[name=tableFilter]').focus();
  }

  #change(change: Partial<TableState>): void {
    const { host } = this;
    const state = { ...readState(host.viewState), ...change };
    // A short page keeps the height of a full one, so the pager and the text below stay where they are.
    const scroller = this.#find('.scroller');
    scroller.style.minHeight = state.filter || state.page ? getComputedStyle(scroller).height : '';
    scroller.scrollTop = 0;
    host.viewState = state;
    this.#announcement = '';
    if (change.page !== undefined && !('sort' in change)) {
      const count = this.#query().count(state.filter);
      const first = state.page * pageSize + 1;
      const last = Math.min(count, first + pageSize - 1);
      this.#announcement = host.say(count ? pagerStrings.tableRange : tableToolStrings.tableNoMatch, {
        first,
        last,
        count,
      });
    }
  }

  async #copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.#toast = tableToolStrings.tableCopied;
    } catch {
      this.#toast = tableToolStrings.tableCopyFailed;
    }
    this.#announcement = '';
    this.host.requestUpdate();
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => {
      this.#toast = undefined;
      this.host.requestUpdate();
    }, 2000);
  }

  #download(csv: string): void {
    const name = `${withoutMarks(this.host, this.host.title) ?? ''}`
      .slice(0, 80)
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim();
    const file = { name: `${name || this.host.say(tableStrings.table)}.csv`, type: 'text/csv', text: csv };
    const event = new CustomEvent('genui-download', {
      detail: file,
      bubbles: true,
      composed: true,
      cancelable: true,
    });
    if (!this.host.dispatchEvent(event)) return;
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([csv], { type: 'text/csv;charset=utf-8' }));
    link.download = file.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
  }
}

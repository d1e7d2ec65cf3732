import { html, nothing } from 'lit';
import { formatOf, labelOf, type Header } from '../../../registry/blocks/table.js';
import { isBlank } from '../../../registry/cells.js';
import type { Cell } from '../../../registry/definition.js';
import { looseName } from '../../../registry/names.js';
import { numberIn } from '../../../registry/table-totals.js';
import { inline } from '../../markdown/inline.js';
import { inBadge } from '../../shared/badge.js';
import { headingOf, isIdentifier } from '../../shared/column-heading.js';
import { isUnbroken, noMark, yesMark, type ColumnPlan, type ColumnSample } from './column-plan.js';
import type { Page, RowSource } from './row-source.js';
import type { TableHost } from './table-host.js';

type HeaderFields = Partial<Exclude<Header, string | null>>;

/** This many columns of percentages are a grid to scan, such as a cohort's, and are shaded unasked. */
const leastShadedColumns = 4;

/** How values of these widths, in em, stand under a stacked row's title: abreast, in a grid, or one a line. */
function arrangementOf(widths: number[]): string {
  const phoneWidth = 22;
  if (widths.reduce((sum, width) => sum + width + 0.5, 0) < phoneWidth) return 'fact abreast';
  const across = widths.length === 4 ? 2 : 3;
  if (widths.some((width) => width > phoneWidth / across)) return 'line';
  return across === 2 ? 'fact paired' : 'fact';
}

/** How much of a long cell is drawn, and the button that asks for more. */
export interface CellLimit {
  characters: number;
  renderMore(): unknown;
}

/** Draws the headings and the cells of one page. */
export class Cells {
  readonly headings: string[];
  readonly #fields: HeaderFields[];
  readonly #tones: (Map<string, unknown> | undefined)[];

  constructor(
    private readonly host: TableHost,
    private readonly page: Page,
    private readonly source: RowSource,
    private readonly limit: CellLimit,
    count: number,
  ) {
    const labels = Array.from({ length: count }, (_, at) => labelOf(page.headers[at]));
    // Among headings that a person wrote, `kcal` is meant as it is.
    const areNames = host.source || labels.every(isIdentifier);
    this.headings = labels.map((label) => (areNames || label.includes('_') ? headingOf(label) : label));
    const fields = labels.map((_, at) => ({ ...(Object(page.headers[at]) as HeaderFields) }));
    const shares = fields.filter(({ format }) => format === 'percent');
    if (shares.length >= leastShadedColumns) for (const share of shares) share.show ??= 'shade';
    this.#fields = fields;
    this.#tones = fields.map(
      ({ badges }) =>
        badges && new Map(Object.entries(badges).map(([text, tone]) => [looseName(text), tone])),
    );
  }

  samples(): ColumnSample[] {
    const { host, page } = this;
    return this.headings.map((heading, at) => ({
      header: page.headers[at],
      heading: host.plainText(heading),
      cells: [...page.rows, ...page.totals].map((row, place) => {
        const shown = host.show(row[at], at).slice(0, 200);
        const marks = place >= page.rows.length ? '**' : host.literalRows ? '' : shown;
        return { text: host.plainText(shown), marks };
      }),
    }));
  }

  /** Each column's classes: its alignment, and its place in a stacked row. */
  classesOf(columns: ColumnPlan[]): string[] {
    // A rank or a date says little as a row's title.
    const isTitle = (at: number): boolean =>
      columns[at]?.align === 'start' &&
      columns[at].natural > 2.2 &&
      !formatOf(this.page.headers[at])?.startsWith('date');
    const title = !isTitle(0) && isTitle(1) ? 1 : 0;
    const only = (test: (fields: HeaderFields) => unknown): number | undefined => {
      const places = this.#fields.flatMap((fields, at) => (at !== title && test(fields) ? [at] : []));
      return places.length === 1 ? places[0] : undefined;
    };
    // The one price, or else the one badge, explains itself, so it stands beside the title with no label.
    const key =
      only(({ format, currency }) => format === 'currency' || currency) ?? only(({ badges }) => badges);
    const roles = columns.map((_, at) => (at === title ? 'lead' : at === key ? 'key' : ''));
    const rest = arrangementOf(columns.filter((_, at) => !roles[at]).map(({ text }) => text));
    return columns.map(({ align }, at) => `c${at} ${align} ${roles[at] || rest}`);
  }

  text(text: string, links?: boolean): unknown {
    const { host } = this;
    const start = text.slice(0, this.limit.characters);
    return host.literalRows || host.status.literal?.has(text) ? start : inline(host, start, links);
  }

  render(row: Cell[], column: number, classes: string, isTotal: boolean): unknown {
    const { host, limit } = this;
    const text = host.show(row[column], column);
    const plain = host.plainText(text.slice(0, 200)).trim();
    const look = yesMark.test(plain) ? 'yes' : noMark.test(plain) ? 'no' : isBlank(plain) ? 'blank' : '';
    const more = text.length > limit.characters ? ['…', limit.renderMore()] : nothing;
    const content = html`<bdi class="${look} ${isUnbroken(plain, this.page.headers[column]) ? 'figure' : ''}"
      >${this.text(text)}${more}</bdi
    >`;
    const tones = plain && !isTotal ? this.#tones[column] : undefined;
    const share = isTotal ? undefined : this.#shareOf(row[column], column);
    const scale = share === undefined ? '' : `${this.#fields[column]!.show} ${share < 0 ? 'negative' : ''}`;
    // prettier-ignore
    return html`<td class="${classes} ${scale} ${plain ? '' : 'empty'}" part="cell"
      data-label=${host.plainText(this.headings[column] ?? '')}
      .style=${share === undefined ? '' : `--share:${Math.abs(share)}`}
    >${tones ? inBadge(content, tones.get(looseName(plain))) : content}</td>`;
  }

  /** A cell's size beside the greatest, from -1 to 1. Shaded columns of one format share a scale. */
  #shareOf(cell: Cell | undefined, column: number): number | undefined {
    const { show, format } = this.#fields[column] ?? {};
    const value = show && numberIn(cell);
    if (value === undefined) return undefined;
    const scaled = this.#fields.flatMap((other, at) =>
      at === column || (show === 'shade' && other.show === show && other.format === format) ? [at] : [],
    );
    const ends = scaled.flatMap((at) => this.source.extent(at)).filter(Number.isFinite);
    return value / Math.max(Math.abs(value), ...ends.map(Math.abs)) || 0;
  }
}

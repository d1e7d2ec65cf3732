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

/** The room for a stacked row on a phone, in em. */
const phoneWidth = 23;
/** In these columns, a negative figure is bad news whatever the subject. */
const gainHeading = /gain|growth|profit|return|p&l/i;

const mainAmount = /^(amount|total|(market )?value|balance|revenue|price|cost)/i;

/** Whether these columns fit side by side on a line of their own, under one row of headers. */
const fitAbreast = (columns: ColumnPlan[]): boolean =>
  columns.length > 2 &&
  columns.every(({ text }) => text < 9) &&
  columns.reduce((sum, { least }) => sum + least + 1, 0) < phoneWidth;

/** How labelled values stand under a stacked row's title: on one line, in a grid, or one a line. */
function arrangementOf(columns: ColumnPlan[], labels: string[]): string {
  const oneLine = columns.reduce(
    (sum, { text }, at) => sum + 0.93 * text + 0.47 * (labels[at]?.length ?? 0) + 1.2,
    -1,
  );
  if (oneLine < phoneWidth) return 'brief';
  const across = columns.length === 4 ? 2 : 3;
  // The widths include the labels, whose text is smaller.
  if (columns.some(({ text }) => 0.9 * text > phoneWidth / across))
    return columns.every(({ text }) => text < 12) ? 'line ledger' : 'line';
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

  /** The column that is a stacked row's title. */
  titleOf(columns: ColumnPlan[]): number {
    // A rank or a date says little as a row's title.
    const isTitle = (at: number): boolean =>
      columns[at]?.align === 'start' &&
      columns[at].natural > 2.2 &&
      !formatOf(this.page.headers[at])?.startsWith('date');
    return !isTitle(0) && isTitle(1) ? 1 : 0;
  }

  /** Each column's classes: its alignment, and its place in a stacked row. */
  classesOf(columns: ColumnPlan[]): string[] {
    const title = this.titleOf(columns);
    const placesOf = (test: (fields: HeaderFields) => unknown): number[] =>
      this.#fields.flatMap((fields, at) => (at !== title && test(fields) ? [at] : []));
    const prices = placesOf(({ format, currency }) => format === 'currency' || currency);
    const badges = placesOf(({ badges }) => badges);
    const without = (key: number | undefined): ColumnPlan[] =>
      columns.filter((_, at) => at !== title && at !== key);
    // A price or a badge stands beside the title with no label, so it must be plain which one it is.
    const amounts = prices.filter((at) => mainAmount.test(this.headings[at]!));
    const key = [amounts, badges].find(({ length }) => length === 1)?.[0];
    const labels = this.headings.filter((_, at) => at !== title && at !== key);
    const rest =
      key === undefined && fitAbreast(without(key)) ? 'abreast' : arrangementOf(without(key), labels);
    return columns.map(({ align }, at) => {
      const role = at === title ? 'lead' : at === key ? 'key' : rest;
      return `c${at} ${align} ${role} ${this.#fields[at]?.show === 'bar' ? 'barred' : ''}`;
    });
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
    const isLoss = /^[-−]\D{0,4}\d/.test(plain) && gainHeading.test(this.headings[column] ?? '');
    const more = text.length > limit.characters ? ['…', limit.renderMore()] : nothing;
    const content = html`<bdi
      class="${isLoss ? 'loss' : look} ${isUnbroken(plain, this.page.headers[column]) ? 'figure' : ''}"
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
    const ends = [value, ...scaled.flatMap((at) => this.source.extent(at)).filter(Number.isFinite)];
    const [least, greatest] = [Math.min(...ends), Math.max(...ends)];
    // Shades of values that are close together would all look alike if they ran from zero.
    if (show === 'shade' && least > 0 && least < greatest) return (value - least) / (greatest - least);
    return value / Math.max(-least, greatest) || 0;
  }
}

import { mostStackedColumns } from '../../base/columns.js';
import { longestWord, stillFits, type ColumnPlan } from './column-plan.js';
import { stackedStyles, tightStyles } from './table.styles.js';

/** The space around a cell's text, and around a row's, in em. They match the styles. */
const padding = { roomy: 1.5, tight: 1.15, row: 0.8, afterFigures: 0.4 };
/** The two sizes of text, in em of the page. */
const fontSize = { roomy: 0.875, tight: 0.8125 };

/** Columns that are not the data's, by their widths in em. */
export interface Extras {
  pick: number;
  actions: number;
}

const sum = (widths: number[]): number => widths.reduce((a, b) => a + b, 0);

/**
 * The widths of one table's columns, as a style sheet. Container queries choose between roomy columns, tight ones
 * and stacked rows, so a resize needs no script.
 */
export class TableLayout {
  columns: ColumnPlan[] = [];
  readonly sheet = new CSSStyleSheet();
  #name = '';
  #least: number[] = [];
  #rules = '';
  /** Buttons must not be out of sight, so a table that has them stacks with a few more columns. */
  #hasButtons = false;

  get isWide(): boolean {
    return this.columns.length > mostStackedColumns + (this.#hasButtons ? 2 : 0);
  }

  /** Takes the plan for the rows now in view. The columns of the same table, by `name`, move only if they must. */
  update(name: string, wanted: ColumnPlan[], { pick, actions }: Extras, hasRows: boolean): void {
    if (name === this.#name && !hasRows) return;
    if (name !== this.#name || !stillFits(this.columns, wanted)) [this.columns, this.#least] = [wanted, []];
    this.#name = hasRows ? name : '';
    this.#least = wanted.map(({ least }, at) => Math.max(least, this.#least[at] ?? 0));

    this.#hasButtons = actions > 0;
    const extras = [pick, actions].filter(Boolean);
    const gaps = this.columns.filter(
      ({ align }, at) => align === 'start' && this.columns[at - 1]?.align === 'end',
    );
    const room = (widths: number[], around: number): number =>
      sum([...widths, ...extras].map((width) => width + around)) +
      padding.row +
      gaps.length * padding.afterFigures;
    const comfortable = this.columns.map(({ least, natural }) => Math.max(least, Math.min(natural, 9)));
    const tightBelow =
      Math.max(room(comfortable, padding.roomy), room(this.#least, padding.roomy)) * fontSize.roomy;
    const narrowBelow = room(this.#least, padding.tight) * fontSize.tight;
    const grid = (share: 'natural' | 'text'): string => {
      const tracks = this.columns.map((column) => `minmax(min-content,${column[share] + padding.roomy}fr)`);
      return `table{grid-template-columns:${pick ? 'max-content' : ''} ${tracks.join(' ')} ${actions ? 'max-content' : ''}}`;
    };
    const widths = this.columns.map(
      ({ least, text }, at) =>
        `.c${at}{--least:${least}em;--text:${text}em${this.#least[at] === longestWord ? ';overflow-wrap:anywhere' : ''}}`,
    );
    // A table that has to scroll in any case gains nothing from wrapping.
    const unwrapped = comfortable.map((width, at) => `.c${at}{--least:${width}em}`);
    const below = (width: number, rules: string): string => `@container (width<${width}em){${rules}}`;
    const rules = [
      grid('natural'),
      ...widths,
      below(tightBelow, tightStyles.cssText + grid('text')),
      below(narrowBelow, this.isWide ? unwrapped.join('') : stackedStyles.cssText),
      // Paper does not scroll.
      this.isWide ? `@media print{${widths.join('')}${below(narrowBelow, stackedStyles.cssText)}}` : '',
    ].join('');
    if (rules !== this.#rules) this.sheet.replaceSync((this.#rules = rules));
  }
}

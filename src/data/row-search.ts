import { formatOf, type Header } from '../../registry/blocks/table.js';
import type { Cell } from '../../registry/definition.js';
import type { Show } from './formats.js';
import { dateReader } from './read-date.js';

/** Whether a row's text holds one part of a filter. */
type Term = (text: string) => boolean;

/** Ignores case, accents and character width. */
function fold(text: string): string {
  // The narrow spaces that Intl writes are no reason to normalize.
  const plain = /[^\0-\xa0\u202f]/.test(text) ? text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '') : text;
  return plain.toLowerCase();
}

const withoutSeparators = (text: string): string =>
  text.replace(/(\d)[,.'’ \xa0\u202f](?=\d{3}(?!\d))/g, '$1');

/** `1200` finds `$1,200`, and `1,200` finds `1200`. */
function wordTerm(word: string): Term {
  const bare = withoutSeparators(word);
  if (!/\d{4}/.test(bare)) return (text) => text.includes(word);
  const start = /\d/.exec(bare)![0];
  return (text) => text.includes(word) || (text.includes(start) && withoutSeparators(text).includes(bare));
}

/** Finds any of `phrases` with no digit next to it, so that `1 Mar` does not find `21 Mar`. */
function phraseTerm(phrases: readonly string[]): Term {
  const patterns = phrases.map((phrase) =>
    fold(phrase)
      .split(/[\s,]+/)
      .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'))
      .join('[ ,\\xa0\\u202f]+'),
  );
  const pattern = new RegExp(`(?<!\\d)(${patterns.join('|')})(?!\\d)`);
  return (text) => pattern.test(text);
}

/** What may be a day: `2025-03-01`, `Mar 1, 2025` or `1. März`. */
const dayShape = /^(\d{4}-\d\d-\d\d|(\p{L}+\.? \d\d?|\d\d?\.? \p{L}+\.?)(,? \d{4})?)$/u;

/** Filters one table's rows by text. Each row's text is made once, when it is first needed. */
export class RowSearch {
  readonly #written: string[] = [];
  readonly #shown: string[] = [];
  readonly #formatted: number[];
  readonly #dated: number[];

  constructor(
    headers: readonly Header[],
    private readonly rows: readonly Cell[][],
    private readonly locale: string,
    private readonly show: Show,
  ) {
    this.#formatted = [...headers.keys()].filter((column) => formatOf(headers[column]));
    this.#dated = this.#formatted.filter((column) => formatOf(headers[column])!.startsWith('date'));
  }

  /** The places of the rows that hold every word of `filter`, as written or as shown. A day counts as one word. */
  find(filter: string): number[] {
    const terms = this.#termsOf(filter.split(/\s+/).filter(Boolean));
    const places: number[] = [];
    this.rows.forEach((row, place) => {
      const holds = (term: Term): boolean =>
        term((this.#written[place] ??= this.#writtenText(row))) ||
        term((this.#shown[place] ??= this.#shownText(row)));
      if (terms.every(holds)) places.push(place);
    });
    return places;
  }

  /** An instant is left out: as it is written, it may name another day than the one that is shown. */
  #writtenText(row: Cell[]): string {
    const isInstant = (cell: Cell, column: number): boolean =>
      this.#dated.includes(column) && /:\d\d.*(Z|[+-][\d:]+)$/.test(`${cell}`);
    return fold(
      (this.#dated.length ? row.filter((cell, column) => !isInstant(cell, column)) : row).join('\n'),
    );
  }

  #shownText(row: Cell[]): string {
    return fold(this.#formatted.map((column) => this.show(row[column], column)).join('\n'));
  }

  #termsOf(words: string[]): Term[] {
    const terms: Term[] = [];
    while (words.length) {
      const days = [3, 2, 1].map((length) => this.#dayTerm(words.slice(0, length).join(' ')));
      const found = days.findIndex(Boolean);
      terms.push(days[found] ?? wordTerm(fold(words[0]!)));
      words = words.slice(found < 0 ? 1 : 3 - found);
    }
    return terms;
  }

  /** If `text` is a day, finds it as it was typed, as ISO text, and as each column of dates shows it. */
  #dayTerm(text: string): Term | undefined {
    const typed = text.replace(/,$/, '');
    const time = dayShape.test(typed) ? dateReader([], this.locale)(typed) : NaN;
    if (isNaN(time)) return undefined;
    if (!/\d{4}/.test(text)) return phraseTerm([typed]);
    const iso = new Date(time).toISOString().slice(0, 10);
    return phraseTerm([typed, iso, ...this.#dated.map((column) => this.show(iso, column))]);
  }
}

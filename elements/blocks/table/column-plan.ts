import { formatOf, type Header } from '../../../registry/blocks/table.js';
import { isBlank } from '../../../registry/cells.js';
import { isFigure, looksNumeric } from '../../base/columns.js';
import type { Measure } from '../../shared/measure-text.js';

/** One column of the rows at hand, as the reader will see it. */
export interface ColumnSample {
  header: Header | undefined;
  heading: string;
  cells: { text: string; marks: string }[];
}

/** Widths are in em, without padding. */
export interface ColumnPlan {
  /** With less than this, a word or a figure would split, or a sentence would be a word to a line. */
  least: number;
  /** With this, nothing wraps. */
  natural: number;
  /** The part of `natural` that is text, and not a bar. */
  text: number;
  align: 'start' | 'center' | 'end';
}

/** A longer word, such as an address, may break. */
export const longestWord = 15;
const longestLine = 26;
/** A text this short stays on one line. */
const shortText = 6.2;
/** Beside a canvas, the page draws medium weights and wider punctuation. */
const slack = 1.04;

export const yesMark = /^[✓✔✅]\ufe0f?$/;
export const noMark = /^[✗✘✕✖❌×]\ufe0f?$/;

/** Whether a cell must stay on one line. */
export const isUnbroken = (text: string, header: Header | undefined): boolean =>
  isFigure(text) || (formatOf(header) === 'date' && text.length < 16);

function alignOf({ header, cells }: ColumnSample, at: number): ColumnPlan['align'] {
  const { format, currency, badges } = Object(header) as Exclude<Header, string | null>;
  if (format || currency) return /text|date/.test(format ?? '') ? 'start' : 'end';
  const filled = cells.map(({ text }) => text.slice(0, 26)).filter((text) => !isBlank(text));
  const numbers = filled.filter((text) => looksNumeric.test(text));
  // `$329`, `30 h` and `250 g` are not amounts to compare down a column.
  const units = new Set(numbers.map((text) => text.replace(/[-+−\d\s.,]|[kKMB]$/g, '')));
  return at && !badges && numbers.length > filled.length * 0.7 && units.size < 3 ? 'end' : 'start';
}

function widthsOf({ header, heading, cells }: ColumnSample, measure: Measure): [number, number] {
  const wordWidth = (text: string, bold: boolean): number =>
    Math.max(...text.split(/\s|(?=[\u2e80-\ud7af])/).map((word) => measure(word, bold)));
  const { badges } = Object(header) as Exclude<Header, string | null>;
  let [least, natural] = [0, 0];
  for (const cell of cells) {
    const text = cell.text.slice(0, 100);
    const bold = cell.marks.includes('**');
    const scale = cell.marks.includes('`') ? 1.15 : 1;
    const line = badges ? measure(text) * 0.87 + 1.1 : measure(text, bold) * scale;
    const hasFormula = /\$[^\s\d][^$]*\$/.test(cell.marks) && line < 12;
    const wraps = !badges && !hasFormula && line > shortText && !isUnbroken(text, header);
    const wrapped = wraps && Math.max(wordWidth(text, bold) * scale, Math.min(8, 1.6 * Math.sqrt(line)));
    least = Math.max(least, wrapped || line);
    natural = Math.max(natural, line);
  }
  const label = heading.slice(0, 100);
  least = Math.min(longestWord, slack * Math.max(1, least, wordWidth(label, false) * 0.95));
  return [least, Math.max(least, slack * Math.min(longestLine, Math.max(natural, measure(label) * 0.95)))];
}

export function planColumns(samples: ColumnSample[], measure: Measure): ColumnPlan[] {
  const isMark = ({ text }: { text: string }): boolean => yesMark.test(text) || noMark.test(text);
  const marked = samples.map(({ cells }) => cells.some(isMark));
  // In a table of features, the columns are alternatives, so they look alike.
  const compares = marked.filter(Boolean).length * 2 >= Math.max(3, samples.length - 1);
  const plans = samples.map((sample, at): ColumnPlan => {
    const [least, text] = widthsOf(sample, measure);
    const hasBar = Object(sample.header).show === 'bar';
    const align = compares && at ? 'center' : alignOf(sample, at);
    return { least, natural: text + (hasBar ? 8 : 0), text, align };
  });
  // Columns of about one width read better with exactly one.
  const widths = plans.slice(1).map(({ natural }) => natural);
  const areAlike =
    plans.every(({ align }) => align === 'start') && Math.max(...widths) < 1.5 * Math.min(...widths);
  if (!compares && !areAlike) return plans;
  const natural = Math.max(...widths);
  return plans.map((plan, at) => (at ? { ...plan, natural } : plan));
}

/** Whether columns that were planned from other rows still serve, so that they need not move. */
export const stillFits = (planned: ColumnPlan[], wanted: ColumnPlan[]): boolean =>
  planned.length === wanted.length &&
  wanted.every(({ natural }, at) => natural < 2 * planned[at]!.natural + 3);

import { Tokenizer, type Tokens } from 'marked';
import { startsOwnBlock } from './extensions.js';
import { maskFormulas } from './tex.js';

/** A few characters can stand for a row of empty cells, so the width of a table is bounded. */
const maxColumns = 40;
/** marked reads the rest of a quote again at each line that lacks its `>`. After this many, a new quote starts. */
const maxLazyLines = 4;
const lazyLineOrEnd = /\n(?=( {0,3}>.*\n(?! {0,3}>) *\S)| *$)/gm;

const address = /^(\w+:\/\/|mailto:|tel:|www\.|\.{0,2}\/|#[a-z])/i;
export const markdownFence = /^ {0,3}(`{3,})(?:markdown|mdx?)\b[^`\n]*\n/i;

/** A fenced block. `openAt` is where, in `raw`, a fence inside it starts that has not been closed. */
export type Fenced = Tokens.Code & { openAt?: number | undefined };

/** `raw` up to the first line that starts a block of ours, if one does. */
function beforeOwnBlock(raw: string, source: string): string | undefined {
  for (const { index } of raw.matchAll(/\n(?= {0,3}[$\\[])/g))
    if (startsOwnBlock(source.slice(index + 1))) return raw.slice(0, index);
  return undefined;
}

/** The cells of a row. If there are more than `count`, a pipe inside code or a formula does not end one. */
function cellsOf(line: string, count: number): string[] {
  const row = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  const plain = row.split(/(?<!\\)\|/);
  if (plain.length <= count) return plain;
  const mask = maskFormulas(row).replace(/(`+)[^`]+\1/g, (code) => 'a'.repeat(code.length));
  let at = 0;
  return mask.split(/(?<!\\)\|/).map(({ length }) => row.slice(at, (at += length + 1) - 1));
}

/** A row of at most `count` cells. Those past the last column would be dropped. Here they stay, inside it. */
function rowOf(cells: string[], count: number): string {
  const last = cells
    .slice(count - 1)
    .filter((cell) => cell.trim())
    .map((cell) => cell.trim())
    .join(' | ');
  return `|${[...cells.slice(0, count - 1), last].map((cell) => cell.replace(/(?<!\\)\|/g, '\\|') || ' ').join('|')}|`;
}

/** GFM's blocks, but for the places where they would damage what a model wrote. */
export class BlockTokenizer extends Tokenizer {
  /** HTML is text. */
  override html(): undefined {}

  /** `[Score]: 4/5` defines no link. */
  override def(source: string): Tokens.Def | undefined {
    const definition = super.def(source);
    return definition &&
      ((definition.title && /["']$/.test(definition.raw)) ||
        address.test(definition.href) ||
        /\]:\s*</.test(definition.raw))
      ? definition
      : undefined;
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    const [raw = ''] = this.rules.block.paragraph.exec(source) ?? [];
    return super.paragraph(beforeOwnBlock(raw, source) ?? raw);
  }

  /** The `=` line of a formula underlines nothing. */
  override lheading(source: string): Tokens.Heading | undefined {
    const [raw] = this.rules.block.lheading.exec(source) ?? [];
    return raw && beforeOwnBlock(raw, source) === undefined ? super.lheading(raw) : undefined;
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    // `>5 kg` means more than five, and so does `> 5 kg` in a list.
    const comparison = this.lexer.state.top
      ? /^ *>(=|[$€£]?\d(?!\d*[.)] ))/
      : /^ *>(=| ?[$€£]?\d(?!\d*[.)] ))/;
    if (!/^ {0,3}>/.test(source) || comparison.test(source)) return undefined;
    let count = 0;
    for (const { index, 1: lazy } of source.matchAll(lazyLineOrEnd))
      if (!lazy || ++count === maxLazyLines) return super.blockquote(source.slice(0, index + 1));
    return super.blockquote(source);
  }

  /** In a fenced Markdown document, a fence that names a language opens a block of that document's. */
  override fences(source: string): Fenced | undefined {
    const [opener, fence = ''] = markdownFence.exec(source) ?? [];
    if (!opener) return super.fences(source);
    let openAt: number | undefined;
    let [end, length] = [source.length, source.length];
    for (const { index, 0: line, 1: marks = '', 2: info = '' } of source.matchAll(
      /^ {0,3}(`{3,})([^`\n]*)$/gm,
    )) {
      if (!index || marks.length < fence.length) continue;
      if (info.trim()) openAt ??= index;
      else if (openAt) openAt = undefined;
      else {
        [end, length] = [index, index + line.length];
        break;
      }
    }
    const text = source.slice(opener.length, end).replace(/\n$/, '');
    return { ...super.fences(opener)!, raw: source.slice(0, length), text, openAt };
  }

  /** The header decides how many columns there are, whatever the row of dashes has. */
  override table(source: string): Tokens.Table | undefined {
    const [whole, head = '', dashes = ''] = this.rules.block.table.exec(source) ?? [];
    if (!whole || !/[:|]/.test(dashes)) return undefined;
    const aligns = cellsOf(dashes, Infinity);
    const headers = cellsOf(head, aligns.length);
    const count = headers.length;
    if (count > maxColumns || (count !== aligns.length && !(head.includes('|') && dashes.includes('|'))))
      return undefined;
    const raw = whole.replace(/\s+$/, '');
    const rows = raw
      .split('\n')
      .slice(2)
      .map((line) => cellsOf(line, count));
    const lines = [headers, headers.map((_, at) => aligns[at] ?? '-'), ...rows].map((cells) =>
      rowOf(cells, count),
    );
    const table = super.table(lines.join('\n'));
    return table && { ...table, raw };
  }
}

import type { MarkedToken } from 'marked';
import { markdownFence, type Fenced } from './block-tokenizer.js';
import { closeOpenSyntax } from './half-typed.js';
import { blocksOf } from './lexer.js';

/** A place up to which a text is finished. */
export interface Cut {
  at: number;
  /** Set if it is inside a block: what must come before the rest for that to read as the same kind of block. */
  carry?: string;
}

const wholeLines = (text: string): string => text.slice(0, text.lastIndexOf('\n') + 1);

/** Where the line starts that `raw`, the last thing in `lines`, starts on. */
function startOfLast(lines: string, raw: string): number {
  const ownLines = raw.trimEnd().split('\n').length;
  return lines
    .trimEnd()
    .split('\n')
    .slice(0, -ownLines)
    .reduce((sum, line) => sum + line.length + 1, 0);
}

/** After the last block of `text` that nothing to come can change. */
export function cutBetweenBlocks(text: string): Cut | undefined {
  const lines = wholeLines(text);
  const blocks = blocksOf(lines);
  if (blocks.at(-1)?.type === 'paragraph' && lines.endsWith('\n\n')) return { at: lines.length };
  const at = blocks.length > 1 && startOfLast(lines, blocks.at(-1)!.raw);
  return at ? { at } : undefined;
}

/** Late in a paragraph and outside any syntax: best at the end of a line, then of a sentence, then of a word. */
function cutInParagraph(text: string): number | undefined {
  for (const boundary of [/\n/g, /[.!?] (?=\p{L})|[。！？]/gu, / (?=\p{L})/gu]) {
    for (const { index, 0: mark } of [...text.matchAll(boundary)].slice(-4).reverse()) {
      const before = text.slice(0, index + mark.length).trimEnd();
      if (index > text.length / 2 && closeOpenSyntax(before) === before) return index + mark.length;
    }
  }
  return undefined;
}

/** Not inside an inner fence, and best before a line at the margin, where no string or comment is open. */
function cutInCode(lines: string, { openAt }: Fenced, forced: boolean): number | undefined {
  if (openAt && !forced) return undefined;
  const margin = [...lines.matchAll(/\n\n(?=\S)/g)].at(-1)?.index ?? 0;
  return margin > lines.length / 2 && !markdownFence.test(lines) ? margin + 2 : lines.length;
}

/**
 * Inside the one block that fills `text`. A quote, a list item or a row has no good place for a cut, so
 * it gets one only if `forced`.
 */
export function cutInBlock(text: string, forced: boolean): Cut | undefined {
  const lines = wholeLines(text);
  const [block] = blocksOf(lines || text) as MarkedToken[];
  // Half of a surrogate pair stays with the other half.
  const anywhere = text.replace(/[\ud800-\udbff]$/, '').length;
  if (block?.type === 'list' && block.items.length > 1) {
    const at = startOfLast(lines, block.items.at(-1)!.raw);
    if (at) return { at, carry: '' };
  }
  if (block?.type === 'list' || block?.type === 'blockquote') {
    return forced ? { at: lines.length || anywhere } : undefined;
  }
  if (!block || (lines && blocksOf(`${lines}x`).length > 1)) return { at: lines.length || anywhere };
  if (block.type !== 'table' && block.type !== 'code')
    return { at: cutInParagraph(text) ?? anywhere, carry: '' };
  const [carry = ''] =
    (block.type === 'table' ? /.*\|.*\n.*\n/ : / *(`{3,}|~{3,}).*\n/).exec(block.raw + '\n') ?? [];
  if (carry.length > text.length / 2) return { at: anywhere };
  const at = block.type === 'code' ? cutInCode(lines, block, forced) : lines.length;
  if (at === undefined) return undefined;
  if (lines.slice(0, at).trimStart().length > carry.length) return { at, carry };
  return forced || block.type === 'code' ? { at: anywhere, carry } : undefined;
}

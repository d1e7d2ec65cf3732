import { textOf } from './addresses.js';
import { directionOf } from './direction.js';
import { join } from './join.js';
import { cutBetweenBlocks, cutInBlock, type Cut } from './parse/cuts.js';
import { completed, isUnready, withoutUncertainLine } from './parse/half-typed.js';
import { ProseLexer } from './parse/lexer.js';
import { pieceLength } from './parse/plain-text.js';
import type { References } from './parse/references.js';
import type { Tag } from './patch.js';
import type { Tags } from './tags.js';

/** How far a block is read, at most, in search of a good place to cut it. */
const maxReach = 8 * pieceLength;

const lineHolder = /^(p|h\d|td|th)$/;
/** A line can break here, after some of the text. A word that is longer than a line breaks anywhere. */
const breaksInside = /\S\s|[\u2e80-\ud7af]|\S{40}/;

/**
 * Hides a half-typed last word that starts a piece of its own, such as code or the text after it. As it grew, it
 * might no longer fit its line, and the piece would jump to the next. Returns true once the word's start is found.
 */
function holdLastWord(parent: Tag, inLine = false): boolean {
  const { name, children } = parent;
  // The first word of a line has nowhere to jump to.
  if (parent.fill || name === 'pre' || (lineHolder.test(name) && !/\s/.test(textOf(children)))) return true;
  for (let last; (last = children.at(-1)) !== undefined; children.pop()) {
    if (typeof last !== 'string') {
      if (last.name === 'img' || holdLastWord(last, inLine || lineHolder.test(name))) return true;
      if (!inLine && !lineHolder.test(name)) return true;
    } else if (breaksInside.test(last) || (!inLine && children.length === 1)) return true;
    else if (/^\s/.test(last)) return !!children.pop();
  }
  return !inLine;
}

/**
 * Reads a Markdown text as it arrives. Only its tail is lexed again, and the tail is kept short by cuts.
 * A cut depends only on the text from the start of its block, so the result does not depend on the chunks.
 */
export class Reader {
  readonly #finished: Tag[] = [];
  #tail = '';
  #reach = pieceLength;
  /** Set when the tail is the rest of the last finished block. */
  #seam: { midLine: boolean } | undefined;

  constructor(
    private readonly tags: Tags,
    private readonly references: References,
  ) {}

  push(text: string): void {
    // A carriage return before a letter was `\right` or `\rho`, written with one backslash.
    this.#tail = (this.#tail + text).replace(/\r+(?=([a-z])|[^\r])/g, (_, letter?: string) =>
      letter ? '\\r' : '',
    );
    for (;;) {
      // How many blank lines the last cut left depends on the chunks.
      if (!this.#seam) this.#tail = this.#tail.replace(/^[ \n]*\n/, '');
      if (this.#tail.length <= this.#reach) break;
      const head = this.#tail.slice(0, this.#reach);
      const cut = cutBetweenBlocks(head) ?? cutInBlock(head, this.#reach === maxReach);
      if (cut) this.#finish(cut);
      else this.#reach *= 2;
    }
    const cut = text.includes('\n') && cutBetweenBlocks(this.#tail);
    if (cut) this.#finish(cut);
  }

  /** Every block so far. While the text is `open`, its half-typed end is hidden. */
  blocks(open: boolean): Tag[] {
    const tail = this.#tail.replaceAll('\r', '');
    return this.#addTo([...this.#finished], open ? withoutUncertainLine(tail) : tail, open);
  }

  #finish({ at, carry }: Cut): void {
    this.#addTo(this.#finished, this.#tail.slice(0, at), false);
    this.#seam = carry === undefined ? undefined : { midLine: this.#tail[at - 1] !== '\n' };
    this.#tail = (carry ?? '') + this.#tail.slice(at);
    this.#reach = pieceLength;
  }

  #addTo(blocks: Tag[], source: string, open: boolean): Tag[] {
    const lexer = new ProseLexer(this.references);
    // A definition that is still arriving may yet turn out to be none.
    if (open) lexer.tokens.links = Object.assign(Object.create(null), lexer.tokens.links);
    const tokens = lexer.blockTokens(source);
    if (open && isUnready(tokens.at(-1))) tokens.pop();
    const last = lexer.inlineQueue.at(-1);
    const lastLine = last?.src.trimEnd().split('\n').at(-1);
    const end = source.slice(source.trimEnd().length);
    // The last inline text is still open unless a blank line or another block has followed it.
    if (open && lastLine && !/\n.*\n/.test(end) && source.endsWith(lastLine + end))
      last!.src = completed(last!.src.trimEnd() + (end && ' '));
    for (const { src, tokens: inline } of lexer.inlineQueue) lexer.inlineTokens(src, inline);

    const drawn = this.tags.blocks(tokens);
    if (open && !end && drawn.length) holdLastWord(drawn.at(-1)!);
    for (const [index, block] of drawn.entries()) {
      // Only outermost blocks: `auto` overlooks the text of a child that has a direction of its own.
      block.attributes.dir ??= directionOf(textOf(block.children));
      const before = !index && this.#seam && blocks.pop();
      blocks.push(...(before ? join(before, block, this.#seam!.midLine) : [block]));
    }
    return blocks;
  }
}

import { tag, type Tag } from '../patch.js';
import { pieceLength } from '../prose.js';
import { Inline } from './inline.js';
import type { Links } from './links.js';

/** Best first: a line's end, a sentence's end, a space. */
const boundaries = [/\n/g, /[.!?] |[。！？]/g, / /g];

/** Where to end a piece of `head`: late in it, and outside any syntax if that can be done. */
function cutPoint(head: string, links: Links): number {
  const outside = head.split('');
  for (const [start, end] of new Inline(head, links, { open: true }).spans) outside.fill('x', start, end);
  for (const text of [outside.join(''), head]) {
    for (const boundary of boundaries) {
      const last = [...text.matchAll(boundary)].at(-1);
      if (last && last.index > pieceLength / 2) return last.index + last[0].length;
    }
  }
  return head.replace(/[\ud800-\udbff]$/, '').length;
}

/** A paragraph or heading that is still being written. */
export class Paragraph {
  /** The source of its last piece. Earlier pieces are finished. */
  source = '';
  node: Tag;
  /** Set on the first paragraph of a task. */
  checkbox: Tag | undefined;

  constructor(
    name: string,
    private readonly links: Links,
    private readonly add: (node: Tag) => void,
  ) {
    add((this.node = tag(name)));
  }

  append(text: string): void {
    this.source += text;
    while (this.source.length > pieceLength) {
      const cut = cutPoint(this.source.slice(0, pieceLength), this.links);
      this.#fill(this.source.slice(0, cut), false);
      this.source = this.source.slice(cut);
      this.checkbox = undefined;
      this.add((this.node = tag(this.node.name, [], { class: 'continued' })));
    }
  }

  draw(open: boolean): void {
    const { source, node } = this;
    if (node.name !== 'p') this.#fill(source.trimEnd().replace(/ #+$/, '').trim(), open);
    // A last line that starts with a bar is probably the header of a table.
    else this.#fill((open ? source.replace(/(^|\n)\|.*$/, '') : source).trimEnd(), open);
  }

  #fill(source: string, open: boolean): void {
    const { children } = new Inline(source, this.links, { open });
    this.node.children = this.checkbox ? [tag('label', [this.checkbox, ...children])] : children;
    this.node.drawn = undefined;
  }
}

/** A code block that is still being written. Without a fence, it is an indented one. */
export class Code {
  readonly node = tag('pre', [], { dir: 'ltr', tabindex: '0', part: 'code' });
  #piece: string[] | undefined;
  #blankLines = 0;

  constructor(
    readonly fence = '',
    readonly indent = 4,
  ) {}

  endsAt(line: string): boolean {
    const marks = line.trim();
    return !!this.fence && marks.startsWith(this.fence) && !marks.replaceAll(this.fence[0]!, '');
  }

  /** Blank lines wait for the next line, so that none is left at the end. */
  startLine(text: string): void {
    if (!text.trim()) return void this.#blankLines++;
    if (this.#piece) this.append('\n'.repeat(this.#blankLines + 1));
    this.#blankLines = 0;
    if (!this.#piece || this.#piece[0]!.length > pieceLength)
      this.node.children.push(tag('code', (this.#piece = [''])));
    this.append(text);
  }

  append(text: string): void {
    this.#piece![0] += text;
  }
}

import { tag, type Tag } from '../patch.js';

/** Layout visits every child of a box that has changed, so long runs are drawn in groups of this size. */
const groupSize = 200;

export const listMarker = /^(?:[-+*]|(\d{1,9})([.)]))(?=[ \t]|$)/;

/** The width of the indentation of `line`. A tab counts as four. */
export function indentOf(line: string): number {
  return /^[ \t]*/.exec(line)![0].replaceAll('\t', '    ').length;
}

/** Takes up to `width` columns of indentation off `line`. */
export function outdent(line: string, width: number): string {
  let at = 0;
  for (; width > 0 && (line[at] === ' ' || line[at] === '\t'); at++) width -= line[at] === ' ' ? 1 : 4;
  return ' '.repeat(Math.max(0, -width)) + line.slice(at);
}

/** The whole text, a quote or a list item. */
export class Container {
  #group: Tag;
  /** The list that is its last child, if one is. */
  #list: { node: Tag; mark: string; start: number } | undefined;

  /** `indent` is how far the lines of a list item are indented. */
  constructor(
    readonly node: Tag,
    private readonly indent = 0,
    private readonly numbered = false,
  ) {
    this.#group = node;
  }

  /** What is left of `line` inside it, or nothing if the line is outside it. */
  enter(line: string): string | undefined {
    if (!this.indent)
      return /^ {0,3}>/.test(line) ? outdent(line.slice(line.indexOf('>') + 1), 1) : undefined;
    // Models nest bullets under "1. " by two spaces, which is one short.
    const nested = this.numbered && /^ {2,}[-+*] /.test(line);
    return nested || !line.trim() || indentOf(line) >= this.indent ? outdent(line, this.indent) : undefined;
  }

  add(child: Tag): void {
    if (this.#group.children.length === groupSize) this.node.children.push((this.#group = tag('div')));
    // Only outermost blocks: `auto` overlooks the text of a child that has a direction of its own.
    if (!this.node.name) child.attributes.dir ??= 'auto';
    this.#group.children.push(child);
    this.#list = undefined;
  }

  addQuote(): Container {
    const quote = new Container(tag('blockquote'));
    this.add(quote.node);
    return quote;
  }

  addItem([marker, number, delimiter]: RegExpExecArray, indent: number): Container {
    const mark = delimiter ?? marker;
    let list = this.#list?.mark === mark ? this.#list : undefined;
    if (!list || list.node.children.length === groupSize) {
      const start = list ? list.start + groupSize : Number(number);
      const node = tag(number ? 'ol' : 'ul');
      if (number) node.attributes.start = String(start);
      if (list) node.attributes.class = 'continued';
      this.add(node);
      list = this.#list = { node, mark, start };
    }
    const item = new Container(tag('li'), indent, !!number);
    list.node.children.push(item.node);
    return item;
  }
}

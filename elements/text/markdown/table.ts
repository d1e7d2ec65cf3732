import { tag, type Tag } from '../patch.js';
import { pieceLength } from '../prose.js';
import { Inline } from './inline.js';
import type { Links } from './links.js';

/** A browser lays out a whole table for each new row, so a longer one is drawn as several. */
const maxRows = 200;

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** The alignment of each column, if `line` is the rule under `header`. */
export function columnsOf(header: string, line: string): string[] | undefined {
  const rules = cellsOf(line);
  const isRule = line.includes('|') && rules.every((rule) => /^:?-+:?$/.test(rule));
  if (!isRule || !header.includes('|')) return undefined;
  // Models miscount the dashes of a wide table, so the header decides how many columns there are.
  return cellsOf(header).map((_, at) =>
    rules[at]?.endsWith(':') ? (rules[at][0] === ':' ? 'center' : 'end') : 'start',
  );
}

/** A table that is still being written. `node` scrolls it sideways. */
export class Table {
  #body!: Tag;

  constructor(
    private readonly node: Tag,
    private readonly header: string,
    private readonly columns: string[],
    private readonly links: Links,
  ) {
    Object.assign(node, tag('div', [], { ...node.attributes, class: 'table', tabindex: '0', part: 'table' }));
    this.#start();
  }

  addRow(line: string): void {
    if (this.#body.children.length === maxRows) this.#start();
    this.#body.children.push(this.#row(line, 'td'));
  }

  #start(): void {
    this.#body = tag('tbody');
    this.node.children.push(tag('table', [tag('thead', [this.#row(this.header, 'th')]), this.#body]));
  }

  #row(line: string, name: 'th' | 'td'): Tag {
    const cells = cellsOf(line);
    // GFM drops cells past the last column. Here they stay, inside it.
    if (cells.length > this.columns.length) cells.push(cells.splice(this.columns.length - 1).join(' | '));
    const drawn = cells.map((cell, at) =>
      tag(
        cell ? name : 'td',
        cell.length > pieceLength ? [cell] : new Inline(cell, this.links, { inCell: true }).children,
        { class: this.columns[at]! },
      ),
    );
    return tag('tr', drawn);
  }
}

import type { MarkedToken, Token, Tokens } from 'marked';
import { textOf, type Addresses } from './addresses.js';
import { decodeEntities } from './entities.js';
import { tag, type Child, type Tag } from './patch.js';
import { tidy } from './prose.js';

/** Turns marked's tokens into what is drawn. */
export class Tags {
  constructor(private readonly addresses: Addresses) {}

  blocks(tokens: Token[]): Tag[] {
    return (tokens as MarkedToken[]).flatMap((token): Tag | Tag[] => {
      switch (token.type) {
        case 'paragraph':
        case 'text':
          return tag('p', this.#inline(token.tokens ?? [token]));
        case 'heading':
          return tag(`h${token.depth}`, this.#inline(token.tokens));
        case 'code':
          return tag('pre', [tag('code', [token.text])], { dir: 'ltr', tabindex: '0', part: 'code' });
        case 'blockquote':
          return tag('blockquote', this.blocks(token.tokens));
        case 'list': {
          const items = token.items.map((item) => this.#item(item));
          return token.ordered ? tag('ol', items, { start: `${token.start}` }) : tag('ul', items);
        }
        case 'table': {
          const rows = token.rows.map((row) => this.#row(row));
          const table = tag('table', [tag('thead', [this.#row(token.header)]), tag('tbody', rows)]);
          return tag('div', [table], { class: 'table', tabindex: '0', part: 'table' });
        }
        default:
          return token.type === 'hr' ? tag('hr') : [];
      }
    });
  }

  #item({ tokens, task, checked }: Tokens.ListItem): Tag {
    const blocks = this.blocks(tokens);
    if (task && blocks[0]) {
      const box = tag('input', [], { type: 'checkbox', disabled: '', ...(checked && { checked: '' }) });
      blocks[0].children = [tag('label', [box, ...blocks[0].children])];
    }
    return tag('li', blocks);
  }

  #row(cells: Tokens.TableCell[]): Tag {
    const draw = ({ header, text, tokens, align }: Tokens.TableCell): Tag => {
      // A cell has no other way than <br> to break a line.
      const children = this.#inline(tokens).map((child) =>
        typeof child === 'string' ? child.replace(/<br ?\/?>/gi, '\n') : child,
      );
      return tag(header && text ? 'th' : 'td', children, align ? { align } : {});
    };
    return tag(
      'tr',
      cells.slice(0, cells.findLastIndex(({ header, text }) => header || text) + 1 || 1).map(draw),
    );
  }

  /** Each stretch of text becomes one node, as it is in plain prose. */
  #inline(tokens: Token[]): Child[] {
    const children: Child[] = [];
    for (const child of (tokens as MarkedToken[]).flatMap((token) => this.#span(token))) {
      if (typeof child === 'string' && typeof children.at(-1) === 'string')
        children[children.length - 1] += child;
      else children.push(child);
    }
    return children.map((child) => (typeof child === 'string' ? tidy(child) : child));
  }

  #span(token: MarkedToken): Child | Child[] {
    switch (token.type) {
      case 'strong':
      case 'em':
      case 'del':
        return tag(token.type, this.#inline(token.tokens));
      case 'codespan':
        return tag('code', [token.text]);
      case 'link':
        return token.autolink
          ? this.addresses.link(token.href, [token.text])
          : this.addresses.link(
              decodeEntities(token.href),
              this.#inline(token.tokens),
              decodeEntities(token.title ?? ''),
            );
      case 'image':
        return this.addresses.image(decodeEntities(token.href), textOf(this.#inline(token.tokens)));
      case 'br':
        return '\n';
      case 'escape':
        return token.text;
      default:
        return token.type === 'checkbox' ? [] : decodeEntities(token.raw);
    }
  }
}

import type { MarkedToken, Token, Tokens } from 'marked';
import { tag, type Child, type Tag } from './patch.js';
import type { Spans } from './spans.js';

/** Turns marked's tokens into what is drawn. */
export class Tags {
  constructor(private readonly spans: Spans) {}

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
      const children = this.#inline(tokens);
      return tag(header && text ? 'th' : 'td', children, align ? { align } : {});
    };
    return tag(
      'tr',
      cells.slice(0, cells.findLastIndex(({ header, text }) => header || text) + 1 || 1).map(draw),
    );
  }

  #inline(tokens: Token[]): Child[] {
    return this.spans.read(tokens);
  }
}

import type { MarkedToken, Token, Tokens } from 'marked';
import { isFigure, misfits, planColumn, stackingClass, totalWidth, type Column } from '../base/columns.js';
import type { GenuiElement } from '../base/genui-element.js';
import { textOf } from './addresses.js';
import { codeBlock } from './code.js';
import { markdownStrings } from './markdown.strings.js';
import type { ExtensionToken } from './parse/extensions.js';
import { tag, type Child, type Tag } from './patch.js';
import type { Spans } from './spans.js';

const alerts = {
  note: markdownStrings.alertNote,
  tip: markdownStrings.alertTip,
  important: markdownStrings.alertImportant,
  warning: markdownStrings.alertWarning,
  caution: markdownStrings.alertCaution,
};
const alertMark = new RegExp(`^\\[!(${Object.keys(alerts).join('|')})\\]\\s*`, 'i');

/** The width in digits for which a table is planned, as the real one must not change what a text reads as. */
const usualRoom = 45;

/** Turns marked's block tokens into what is drawn. */
export class Tags {
  /** While false, a table keeps the widths that suit its first row. */
  settled = false;
  hasTable = false;
  /** A table would have other widths if `settled`. */
  hasMisfit = false;

  constructor(
    private readonly host: GenuiElement,
    private readonly spans: Spans,
  ) {}

  blocks(tokens: Token[]): Tag[] {
    return (tokens as (MarkedToken | ExtensionToken)[]).flatMap((token): Tag | Tag[] => {
      switch (token.type) {
        case 'paragraph':
        case 'lines':
        case 'text':
          return tag('p', this.spans.read(token.tokens ?? [token]));
        case 'heading':
          // An answer sits under the page's own title, and the titles of blocks are at level 3.
          return tag(
            `h${token.depth}`,
            this.spans.read(token.tokens),
            token.depth > 1 ? {} : { 'aria-level': '2' },
          );
        case 'code':
          return token.lang === 'math'
            ? tag('p', [this.spans.formula({ raw: token.text, tex: token.text, display: true })])
            : codeBlock(this.host, token.text, token.lang, token.raw);
        case 'blockquote':
          return this.#quote(this.blocks(token.tokens));
        case 'list':
          return this.#list(token);
        case 'table':
          return this.#table(token);
        case 'note':
          return this.#note(token.label, this.spans.read(token.tokens));
        default:
          return token.type === 'hr' ? tag('hr') : [];
      }
    });
  }

  #quote(blocks: Tag[]): Tag {
    const [first] = blocks[0]?.name === 'p' ? blocks[0].children : [];
    const [mark, kind] = (typeof first === 'string' && alertMark.exec(first)) || [];
    if (!mark) return tag('blockquote', blocks);
    const name = kind!.toLowerCase() as keyof typeof alerts;
    const [, ...others] = blocks[0]!.children;
    const rest = (first as string).slice(mark.length);
    const title = tag('p', [this.host.say(alerts[name])], { class: 'alert-title' });
    const opening = rest || others.length ? [tag('p', [rest, ...others])] : [];
    return tag('div', [title, ...opening, ...blocks.slice(1)], {
      role: 'note',
      class: `alert ${name}`,
      part: 'alert',
    });
  }

  #note(label: string | undefined, content: Child[]): Tag {
    if (!label) return tag('p', content, { class: 'source' });
    const attributes = { class: 'source', part: 'source', 'data-note': label, tabindex: '-1' };
    return tag('p', [`[${label.replace('^', '')}] `, ...content], attributes);
  }

  /** A number that neither repeats nor follows the one before is meant, as in a countdown. */
  #list({ items, ordered, start }: Tokens.List): Tag {
    const numbers = items.map(({ raw }) => parseInt(raw));
    const drawn = items.map(({ tokens, task, checked }, at) => {
      const blocks = this.blocks(tokens);
      if (task && blocks[0]) {
        const box = tag('input', [], { type: 'checkbox', disabled: '', ...(checked && { checked: '' }) });
        blocks[0].children = [tag('label', [box, ...blocks[0].children])];
      }
      const step = numbers[at]! - numbers[at - 1]!;
      return tag('li', blocks, step && step !== 1 ? { value: `${numbers[at]}` } : {});
    });
    return ordered ? tag('ol', drawn, { start: `${start}` }) : tag('ul', drawn);
  }

  #table({ header, rows }: Tokens.Table): Tag {
    const [head, ...body] = [header, ...rows].map((cells) => this.#row(cells)) as [Tag, ...Tag[]];
    const textAt = ({ children }: Tag, at: number): string => textOf(children.slice(at, at + 1));
    const plan = (sample: Tag[]): Column[] =>
      header.map((_, at) =>
        planColumn(
          textAt(head, at),
          sample.map((row) => textAt(row, at)),
        ),
      );
    const [first, all] = [plan(body.slice(0, 1)), plan(body)];
    const [narrowAtFirst, narrow] = [body.slice(0, 1), body].map((rows) =>
      stackingClass(header.map((_, at) => [head, ...rows].map((row) => textAt(row, at)))),
    );
    const misfit = misfits(first, all, usualRoom);
    this.hasTable = true;
    this.hasMisfit ||= misfit || narrow !== narrowAtFirst;

    const columns = misfit && this.settled ? all : first;
    const total = totalWidth(columns);
    const widths = columns.map(({ width }) => tag('col', [], { style: `width:${(100 * width) / total}%` }));
    for (const { children } of body)
      children.forEach(
        (cell, at) => ((cell as Tag).attributes['data-label'] = textAt(head, at).slice(0, 60)),
      );
    const stacking = body.length > 0 && (this.settled ? narrow : narrowAtFirst);
    // A table that is too wide to stack scrolls. Its cells have half the padding of a table block's.
    const attributes = {
      class: stacking || '',
      style: `min-width:${stacking ? 0 : total - 2 * columns.length}ch`,
    };
    const table = tag(
      'table',
      [tag('colgroup', widths), tag('thead', [head]), tag('tbody', body)],
      attributes,
    );
    return tag('div', [table], { class: 'table', tabindex: '0', part: 'table' });
  }

  #row(cells: Tokens.TableCell[]): Tag {
    const draw = ({ header, text, tokens, align }: Tokens.TableCell): Tag => {
      const children = this.spans.read(tokens);
      // Isolated, `-5` reads the same in a right-to-left table.
      const content = isFigure(textOf(children)) ? [tag('bdi', children, { class: 'figure' })] : children;
      return tag(header && text ? 'th' : 'td', content, align ? { align } : {});
    };
    return tag(
      'tr',
      cells.slice(0, cells.findLastIndex(({ header, text }) => header || text) + 1 || 1).map(draw),
    );
  }
}

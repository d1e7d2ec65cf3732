import { css } from 'lit';
import { Lazy } from '../../registry/lazy.js';
import type { BlockElement } from '../base/block-element.js';
import { inlineSyntax } from './inline.js';
import { pieceLength, tidy } from './parse/plain-text.js';
import type { MarkdownView } from './view.js';

// Beside inline syntax: what may be the start of it, and the syntax of blocks.
const otherSyntax =
  /[[<|\r【]|~$|&#?\w*$|\$([^\d ]|\S+ [+=>/-])|(^|\s)!$|^( {4}| *(\t|[#>=+-]|\d+[.)](\s|$)))/im;

const markdown = /* @__PURE__ */ new Lazy(() => import('./view.js'));

export const proseStyles = css`
  .prose {
    line-height: 1.6;
  }
  .prose p {
    margin: 0.75em 0 0;
    white-space: pre-line;
  }
  .prose > p:first-child {
    margin: 0;
  }
`;

/** Draws one Markdown field. Plain prose needs no parser, which loads when the first syntax appears. */
export class Prose {
  readonly #root = Object.assign(document.createElement('div'), { className: 'prose', part: 'prose' });
  #view: MarkdownView | undefined;

  constructor(private readonly host: BlockElement) {}

  render(value: unknown, streaming = this.host.status.streaming): unknown {
    const text = String(value ?? '');
    if (this.#view || text.length > pieceLength || inlineSyntax.test(text) || otherSyntax.test(text)) {
      const loaded = this.host.use(markdown);
      if (loaded) this.#view ??= new loaded.MarkdownView(this.host, this.#root);
    }
    // The word after a dollar sign tells a price from a formula.
    else this.#drawPlain(streaming ? text.replace(/\$\S* ?$/, '') : text);
    return [this.#root, this.#view?.render(text, streaming)];
  }

  /** The nodes stay as the text grows, and so does a selection. */
  #drawPlain(text: string): void {
    const { children } = this.#root;
    const paragraphs = text
      .split(/\n[ \n]*\n/)
      .map((lines) => tidy(lines).trim())
      .filter(Boolean);
    paragraphs.forEach((words, at) => {
      const paragraph =
        children[at] ?? this.#root.appendChild(Object.assign(document.createElement('p'), { dir: 'auto' }));
      const node = (paragraph.firstChild ?? paragraph.appendChild(new Text())) as Text;
      if (!words.startsWith(node.data)) node.data = words;
      else if (words !== node.data) node.appendData(words.slice(node.length));
    });
    while (children.length > paragraphs.length) this.#root.lastChild!.remove();
  }
}

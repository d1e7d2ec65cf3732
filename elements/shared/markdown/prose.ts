import { css, html, nothing } from 'lit';
import { Lazy } from '../../../registry/lazy.js';
import type { BlockElement } from '../../base/block-element.js';
import { markdownStrings } from './markdown.strings.js';
import { patch, tag } from './patch.js';
import type { MarkdownView } from './view.js';

/** A text is read in pieces of at most this many characters, so that a frame's work stays bounded. */
export const pieceLength = 4000;

/** This many lines, or characters, are drawn until the reader asks for more. */
const page = { lines: 35_000, length: 400_000 };

/** The length of the first `pages` pages of `text`. */
function lengthOf(text: string, pages: number): number {
  let end = -1;
  if (text.length < page.lines) return text.length;
  for (let lines = pages * page.lines; lines-- && (end = text.indexOf('\n', end + 1)) >= 0;);
  return Math.min(end < 0 ? text.length : end, pages * page.length);
}

// What is Markdown, or may be the start of it.
const syntax =
  /[*`[<\\|\r]|~(~|$)|(?<![a-z\d])_|&#?\w*(;|$)|:\/\/|www\.|(^|\s)!$|^( {4}| *(\t|[#>=+-]|\d+[.)](\s|$)))/im;

/** Drops the spaces around line breaks. */
export const tidy = (text: string): string => text.replace(/(?<!\s)\s*\n\s*/g, '\n');

const markdown = /* @__PURE__ */ new Lazy(() => import('./view.js'));

export const proseStyles = css`
  .prose {
    line-height: 1.6;
  }
  .prose p {
    margin: 0.75em 0 0;
    white-space: pre-line;
  }
  .prose + .button {
    margin-top: 0.75em;
  }
  .prose > p:first-child {
    margin: 0;
  }
`;

/** Draws one Markdown field. Plain prose needs no parser, which loads when the first syntax appears. */
export class Prose {
  readonly #root = Object.assign(document.createElement('div'), { className: 'prose', part: 'prose' });
  #view: MarkdownView | undefined;
  #pages = 1;

  constructor(private readonly host: BlockElement) {}

  render(value: unknown, streaming = this.host.status.streaming): unknown {
    const whole = String(value ?? '');
    const length = lengthOf(whole, this.#pages);
    this.#draw(whole.slice(0, length), streaming);
    const more = (): void => {
      this.#pages++;
      this.host.requestUpdate();
    };
    return html`${this.#root}${
      length < whole.length
        ? html`<button class="button" part="more" type="button" @click=${more}>
            ${this.host.say(markdownStrings.textMore)}
          </button>`
        : nothing
    }`;
  }

  #draw(text: string, streaming: boolean): void {
    if (this.#view || text.length > pieceLength || syntax.test(text)) {
      const loaded = this.host.use(markdown);
      if (loaded) (this.#view ??= new loaded.MarkdownView(this.host, this.#root)).show(text, streaming);
    } else {
      const paragraphs = text.split(/\n[ \n]*\n/).filter((lines) => lines.trim());
      patch(
        this.#root,
        paragraphs.map((lines) => tag('p', [tidy(lines).trim()], { dir: 'auto' })),
      );
    }
  }
}

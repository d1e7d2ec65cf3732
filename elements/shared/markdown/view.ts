import { addStyles } from '../../base/add-styles.js';
import type { BlockElement } from '../../base/block-element.js';
import { addressesFor } from './addresses.js';
import { entities, hasEntity } from './entities.js';
import { inlineStyles } from './inline.styles.js';
import { patch, tag, type Tag } from './patch.js';
import { Reader } from './reader.js';
import { richTextStyles } from './rich-text.styles.js';
import { Spans } from './spans.js';
import { Tags } from './tags.js';

const groupSize = 200;

/** Layout visits every child of a box that has changed, so the later blocks of a long text come in groups. */
function grouped(blocks: Tag[]): Tag[] {
  const children = blocks.slice(0, groupSize);
  for (let at = groupSize; at < blocks.length; at += groupSize)
    children.push(tag('div', blocks.slice(at, at + groupSize)));
  return children;
}

/** Keeps `root` showing a Markdown text. A text that grows is read from where it left off. */
export class MarkdownView {
  readonly #tags: Tags;
  #reader!: Reader;
  #text = '';
  #ended = false;
  #policy: string | undefined;

  constructor(
    private readonly host: BlockElement,
    private readonly root: HTMLElement,
  ) {
    this.#tags = new Tags(new Spans(host, addressesFor(host, root)));
    for (const styles of [inlineStyles, richTextStyles]) addStyles(host, styles);
  }

  show(text: string, streaming: boolean): void {
    const { linkHosts, imageHosts } = this.host.environment;
    const policy = `${linkHosts} ${imageHosts}`;
    const continues = policy === this.#policy && text.slice(0, this.#text.length) === this.#text;
    if (continues && text.length === this.#text.length && this.#ended !== streaming) return;
    const unread = continues ? text.slice(Math.max(0, this.#text.length - 40)) : text;
    if (hasEntity(unread) && !this.host.use(entities)) return;
    if (!continues || this.#ended) {
      this.#reader = new Reader(this.#tags);
      this.#text = '';
    }
    this.#reader.push(text.slice(this.#text.length));
    let blocks = this.#reader.blocks(streaming);
    const { links } = this.#reader;
    // A link's definition usually comes after its use.
    if (!streaming && Object.keys(links).length) {
      const again = new Reader(this.#tags, links);
      again.push(text);
      blocks = again.blocks(false);
    }
    this.#text = text;
    this.#ended = !streaming;
    this.#policy = policy;
    patch(this.root, grouped(blocks));
  }
}

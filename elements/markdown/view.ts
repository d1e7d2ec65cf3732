import { html, nothing } from 'lit';
import { addStyles } from '../base/add-styles.js';
import type { BlockElement } from '../base/block-element.js';
import { columnStyles } from '../base/columns.js';
import { addressesFor, type Addresses } from './addresses.js';
import { tieCitations } from './citations.js';
import { copyCode } from './code.js';
import { inlineStyles } from './inline.styles.js';
import { markdownStrings } from './markdown.strings.js';
import { entities, hasEntity } from './parse/entities.js';
import { References } from './parse/references.js';
import { lengthOfPages, unescapeLines } from './parse/source.js';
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
    children.push(tag('div', blocks.slice(at, at + groupSize), { class: 'group' }));
  return children;
}

/** Keeps `root` showing a Markdown text. A text that grows is read from where it left off. */
export class MarkdownView {
  readonly #addresses: Addresses;
  #references!: References;
  #tags!: Tags;
  #reader!: Reader;
  #text = '';
  #ended = false;
  #policy: string | undefined;
  #pages = 1;
  /** What has been read, until it is drawn. */
  #undrawn: Tag[] | undefined;

  constructor(
    private readonly host: BlockElement,
    private readonly root: HTMLElement,
  ) {
    this.#addresses = addressesFor(host, root);
    for (const styles of [inlineStyles, columnStyles, richTextStyles]) addStyles(host, styles);
    tieCitations(host);
    root.addEventListener('click', (event) => this.#press(event));
  }

  /** Draws the text, and returns what follows it. */
  render(value: string, streaming: boolean): unknown {
    const whole = unescapeLines(value);
    const length = lengthOfPages(whole, this.#pages);
    this.#show(whole.slice(0, length), streaming);
    const more = (): void => {
      this.#pages++;
      this.host.requestUpdate();
    };
    return length < whole.length
      ? html`<button class="button" part="more" type="button" @click=${more}>
          ${this.host.say(markdownStrings.textMore)}
        </button>`
      : nothing;
  }

  #show(text: string, streaming: boolean): void {
    const { host } = this;
    const { linkHosts, imageHosts, locale, strings } = host.environment;
    const policy = JSON.stringify([linkHosts, imageHosts, locale, strings]);
    const continues = policy === this.#policy && text.startsWith(this.#text);
    if (!continues || text.length > this.#text.length || this.#ended === streaming) {
      const unread = continues ? text.slice(Math.max(0, this.#text.length - 40)) : text;
      if (hasEntity(unread) && !host.use(entities)) return;
      if (!continues || this.#ended) this.#restart();
      this.#references.text = text;
      this.#reader.push(text.slice(this.#text.length));
      this.#undrawn = this.#reader.blocks(streaming);
      [this.#text, this.#ended, this.#policy] = [text, !streaming, policy];
    }

    const [references, tags] = [this.#references, this.#tags];
    const held = tags.hasTable && streaming;
    if (
      !streaming &&
      ((references.provisional && !references.complete) || (tags.hasMisfit && !held && !tags.settled))
    ) {
      references.complete = true;
      tags.settled = !held;
      const again = new Reader(tags, references);
      again.push(text);
      this.#undrawn = again.blocks(false);
    }
    this.root.classList.toggle('held', held);
    // A formula or code waits for its library, so that it is drawn once.
    if (host.pending || !this.#undrawn) return;
    patch(this.root, grouped(this.#undrawn));
    this.#undrawn = undefined;
  }

  #restart(): void {
    this.#references = new References();
    this.#tags = new Tags(this.host, new Spans(this.host, this.#addresses, this.#references));
    this.#reader = new Reader(this.#tags, this.#references);
    this.#text = '';
  }

  #press(event: Event): void {
    const pressed = (event.target as Element).closest<HTMLElement>('.copy, [data-cites]');
    const label = pressed?.dataset.cites;
    if (!label) return void (pressed && copyCode(this.host, pressed));
    // A fragment cannot name an element in a shadow root, and the page's router may own the hash.
    event.preventDefault();
    this.root.querySelector<HTMLElement>(`[data-note="${CSS.escape(label)}"]`)?.focus();
  }
}

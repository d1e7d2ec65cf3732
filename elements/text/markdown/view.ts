import { adoptStyles, type LitElement } from 'lit';
import type { BlockElement } from '../../core/block-element.js';
import { addressesFor, type Addresses } from '../addresses.js';
import { patch } from '../patch.js';
import { richTextStyles } from '../rich-text.styles.js';
import { Links } from './links.js';
import { Reader } from './reader.js';

/** Keeps `root` showing a Markdown text. A text that grows is read from where it left off. */
export class MarkdownView {
  readonly #addresses: Addresses;
  #reader!: Reader;
  #text = '';
  #ended = false;
  #policy: string | undefined;

  constructor(
    private readonly host: BlockElement,
    private readonly root: HTMLElement,
  ) {
    this.#addresses = addressesFor(host, root);
    const { elementStyles } = host.constructor as typeof LitElement;
    adoptStyles(host.renderRoot as ShadowRoot, [...elementStyles, richTextStyles]);
  }

  show(text: string, streaming: boolean): void {
    const { linkHosts, imageHosts } = this.host.environment;
    const policy = `${linkHosts} ${imageHosts}`;
    const continues = policy === this.#policy && text.slice(0, this.#text.length) === this.#text;
    if (continues && text.length === this.#text.length && this.#ended !== streaming) return;
    if (!continues || this.#ended) {
      this.#reader = new Reader(new Links(this.#addresses));
      this.#text = '';
    }
    this.#reader.push(text.slice(this.#text.length));
    if (!streaming) this.#end(text);
    this.#text = text;
    this.#ended = !streaming;
    this.#policy = policy;
    patch(this.root, this.#reader.root);
  }

  #end(text: string): void {
    const { links } = this.#reader;
    this.#reader.end();
    if (!links.late) return;
    this.#reader = new Reader(links);
    this.#reader.push(text);
    this.#reader.end();
  }
}

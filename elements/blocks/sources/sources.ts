import { html, nothing } from 'lit';
import { sources } from '../../../registry/blocks/sources.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { linkAttributes } from '../../markdown/addresses.js';
import { citationsOf, type CitedSource } from '../../markdown/citations.js';
import { linkTo } from '../../shared/linked.js';
import { eachItem, listStyles } from '../../shared/list.js';
import { reveal } from '../../shared/reveal.js';
import { sourcesStrings } from './sources.strings.js';
import { sourcesStyles } from './sources.styles.js';

/**
 * The numbered sources of an answer. Their words come from elsewhere, so they are never read as Markdown.
 *
 * @csspart base
 * @csspart title
 * @csspart item
 * @csspart link
 */
export class GenuiSources extends blockElement(sources) {
  static override styles = [baseStyles, listStyles, sourcesStyles];

  /** Where its sources are on offer. */
  #citations: ReturnType<typeof citationsOf>;

  constructor() {
    super();
    this.addController({ hostDisconnected: () => this.#citations?.publish(this) });
  }

  /** A list that has lost an item may have the wrong numbers, so nothing is tied to it. */
  protected override updated(): void {
    const { path, intact } = this.status;
    const list = { path, sourceAt: (index: number) => this.#sourceAt(index) };
    this.#citations = citationsOf(this);
    this.#citations?.publish(this, intact && this.isConnected ? list : undefined);
  }

  #sourceAt(index: number): CitedSource | undefined {
    const item = this.items?.[index];
    if (!item) return undefined;
    const show = (): void => {
      reveal(this);
      this.renderRoot.querySelectorAll('li')[index]?.focus();
    };
    return {
      title: (item.title || item.url || '').slice(0, 200),
      link: linkAttributes(this, item.url ?? ''),
      show,
    };
  }

  protected override render(): unknown {
    const items = eachItem(
      this,
      this.items,
      (batch) =>
        html`<ol class="list" role="list">
          ${batch}
        </ol>`,
      ({ title: given, url = '', quote }, at) => {
        const title = given || url;
        const { href } = linkAttributes(this, url) ?? {};
        // A link says where it leads. Any other address is there to be read.
        const place = href ? new URL(href).hostname.replace(/^www\./, '') : url;
        const name = html`<bdi>${title}</bdi>`;
        return html`<li part="item" tabindex="-1">
          <span class="number">[${at + 1}]</span>
          <div>
            ${linkTo(this, url, name) ?? name}
            ${given && place && place !== title ? html`<bdi class="host">${place}</bdi>` : nothing}
            ${quote ? html`<q dir="auto">${quote}</q>` : nothing}
          </div>
        </li>`;
      },
    );
    return html`<div part="base">
      <h3 part="title">${this.say(sourcesStrings.sourcesTitle)}</h3>
      ${items}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-sources': GenuiSources;
  }
}

import { html, nothing } from 'lit';
import { sources } from '../../../registry/blocks/sources.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { eachItem, listStyles } from '../../shared/list.js';
import { linkAttributes } from '../../shared/markdown/addresses.js';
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

  protected override render(): unknown {
    const items = eachItem(
      this,
      this.items,
      (batch) =>
        html`<ol class="list" role="list">
          ${batch}
        </ol>`,
      ({ title, url = '', quote }, at) => {
        const { href, target } = linkAttributes(this, url) ?? {};
        // A link says where it leads. Any other address is there to be read.
        const place = href ? new URL(href).hostname.replace(/^www\./, '') : url;
        return html`<li part="item">
          <span class="number">[${at + 1}]</span>
          <div>
            ${href ? html`<a part="link" href=${href} target=${target ?? nothing} rel="noopener noreferrer"><bdi>${title}</bdi></a>` : html`<bdi>${title}</bdi>`}
            ${place && place !== title ? html`<bdi class="host">${place}</bdi>` : nothing}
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

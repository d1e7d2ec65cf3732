import { css, html, nothing } from 'lit';
import { keyValueList } from '../../registry/blocks/key-value-list.js';
import { baseStyles } from '../core/base.styles.js';
import { blockElement } from '../core/block-element.js';
import { token } from '../core/tokens.js';

/**
 * Labelled facts about one thing.
 *
 * @csspart base
 * @csspart title
 * @csspart label
 * @csspart value
 */
export class GenuiKeyValueList extends blockElement(keyValueList) {
  static override styles = [
    baseStyles,
    css`
      .title {
        margin-bottom: 12px;
      }
      dl {
        margin: -8px 0;
        font-size: 0.875em;
      }
      dl > div {
        display: grid;
        grid-template-columns: 2fr 3fr;
        gap: 16px;
        padding: 8px 0;
      }
      dl > div + div {
        border-top: 1px solid ${token('border')};
      }
      dt {
        color: ${token('text-muted')};
      }
      dd {
        margin: 0;
        font-variant-numeric: tabular-nums;
        white-space: pre-line;
      }
    `,
  ];

  protected override render(): unknown {
    // An empty title keeps the host's `title` attribute from showing as a tooltip.
    return html`<div class="panel" part="base" title="">
      ${this.title ? html`<h3 class="title" part="title">${this.title}</h3>` : nothing}
      <dl>
        ${this.items?.map(
          ({ label, value }) =>
            html`<div>
              <dt part="label">${label}</dt>
              <dd part="value"><bdi>${value}</bdi></dd>
            </div>`,
        )}
      </dl>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-key-value-list': GenuiKeyValueList;
  }
}

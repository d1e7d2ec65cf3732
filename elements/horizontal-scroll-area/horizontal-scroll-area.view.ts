import { css, html } from 'lit';
import { tileStyles } from '../card-list/tile.styles.js';
import { token } from '../core/tokens.js';
import { blockStrings } from '../strings/blocks.js';
import type { GenuiHorizontalScrollArea } from './horizontal-scroll-area.js';

export class HorizontalScrollAreaView {
  static readonly styles = [
    tileStyles,
    css`
      .tiles {
        display: flex;
        gap: ${token('gap')};
        padding-bottom: 4px;
        overflow: auto hidden;
        overscroll-behavior-x: contain;
        scroll-snap-type: x proximity;
        scrollbar-width: thin;
      }
      .tiles:focus-visible {
        outline-offset: 2px;
      }
      /* Narrower than a phone, so that the next one shows at the edge. */
      ::slotted(*) {
        flex: none;
        width: min(26em, 85%);
        scroll-snap-align: start;
      }
      ::slotted(:is([type$='card'], genui-card, genui-product-card)) {
        width: min(15em, 80%);
      }
    `,
  ];

  constructor(private readonly host: GenuiHorizontalScrollArea) {}

  render(): unknown {
    const label = this.host.say(blockStrings.scrollArea);
    return html`<div class="tiles" part="base" role="group" tabindex="0" aria-label=${label}>
      <slot></slot>
    </div>`;
  }
}

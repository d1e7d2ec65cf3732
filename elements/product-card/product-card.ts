import { css, html } from 'lit';
import { productCard } from '../../registry/blocks/product-card.js';
import { CardFrame, cardStyles } from '../card/card-frame.js';
import { blockElement } from '../core/block-element.js';

/**
 * A product or plan with a price.
 *
 * @csspart base
 * @csspart image
 * @csspart title
 * @csspart price
 * @csspart prose - The description.
 * @csspart actions
 */
export class GenuiProductCard extends blockElement(productCard) {
  static override styles = [
    cardStyles,
    css`
      .price {
        font-size: 1.25em;
        font-weight: 600;
        font-variant-numeric: tabular-nums;
      }
    `,
  ];

  readonly #frame = new CardFrame(this);

  protected override render(): unknown {
    const { image, title, price, description: body, actions } = this;
    const lead = html`<div class="price" part="price"><bdi>${price}</bdi></div>`;
    return this.#frame.render({ image, title, lead, body, actions });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-product-card': GenuiProductCard;
  }
}

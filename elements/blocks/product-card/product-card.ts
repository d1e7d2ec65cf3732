import { html } from 'lit';
import { productCard } from '../../../registry/blocks/product-card.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../shared/markdown/inline.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { CardFrame } from '../card/card-frame.js';
import { cardStyles } from '../card/card.styles.js';
import { productCardStyles } from './product-card.styles.js';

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
  static override styles = [cardStyles, productCardStyles];

  static readonly uses = [GenuiActionBar];

  readonly #frame = new CardFrame(this);

  protected override render(): unknown {
    const { image, title, price, description: body, actions } = this;
    const lead = html`<div class="price" part="price"><bdi>${inline(this, price)}</bdi></div>`;
    return this.#frame.render({ image, title, lead, body, actions });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-product-card': GenuiProductCard;
  }
}

import { html, nothing } from 'lit';
import { productCard } from '../../../registry/blocks/product-card.js';
import { blockElement } from '../../base/block-element.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { linkedTitle } from '../../shared/linked.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { CardFrame } from '../card/card-frame.js';
import { cardStyles } from '../card/card.styles.js';
import { productStrings } from './product-card.strings.js';
import { productCardStyles } from './product-card.styles.js';
import { renderStars } from './stars.js';

/**
 * A product or plan with a price.
 *
 * @csspart base
 * @csspart image
 * @csspart title
 * @csspart link
 * @csspart badge - It also has the name of its tone.
 * @csspart price
 * @csspart previous-price
 * @csspart rating
 * @csspart prose - The description.
 * @csspart actions
 */
export class GenuiProductCard extends blockElement(productCard) {
  static override styles = [cardStyles, productCardStyles];

  static readonly uses = [GenuiActionBar];

  readonly #frame = new CardFrame(this);

  protected override render(): unknown {
    const { image, title, url, badge, price, previous_price: before, rating, description, actions } = this;
    const was =
      before &&
      html`<s class="muted" part="previous-price"
        ><span class="visually-hidden">${this.say(productStrings.productWas)} </span
        ><bdi>${inline(this, before)}</bdi></s
      >`;
    const rated =
      rating &&
      html`<p class="muted rating" part="rating">
        <span class="visually-hidden">${this.say(productStrings.productRated)}</span>
        ${renderStars(`${withoutMarks(this, rating)}`)}<bdi>${inline(this, rating)}</bdi>
      </p>`;
    const early = (name: string, part: unknown): unknown => (this.late.has(name) ? nothing : part);
    const prices = html`<div class="prices">
        <bdi class="price" part="price">${inline(this, price)}</bdi>${early('previous_price', was)}
      </div>
      ${early('rating', rated)}`;
    const content = { image_url: image, badge, body: description, actions };
    return this.#frame.render(content, linkedTitle(this, title, url), {
      price: prices,
      previous_price: was,
      rating: rated,
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-product-card': GenuiProductCard;
  }
}

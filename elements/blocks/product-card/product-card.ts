import { html, nothing } from 'lit';
import { productCard } from '../../../registry/blocks/product-card.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../markdown/inline.js';
import { linkedTitle } from '../../shared/linked.js';
import { ratingStyles, renderRating } from '../../shared/rating/rating.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { CardFrame } from '../card/card-frame.js';
import { cardStyles } from '../card/card.styles.js';
import { productStrings } from './product-card.strings.js';
import { productCardStyles } from './product-card.styles.js';

const recommendation =
  /popular|recommend|best (value|overall|choice)|(top|our|my) pick|empfohlen|beliebt|推荐|おすすめ|추천/i;
/** `$20 / month` or `€9 per seat`. */
const withPeriod = /^([^*_~`/]{0,20}\d[^*_~`/]{0,5}?)( ?(?:\/|per |a )\D[^*_~`]{0,40})$/;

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
  static override styles = [cardStyles, ratingStyles, productCardStyles];

  static readonly uses = [GenuiActionBar];

  readonly #frame = new CardFrame(this);

  /** Its badge recommends it, or it is the plan with both a badge and a primary button. */
  get #standsOut(): boolean {
    const { badge, image, actions, status } = this;
    const { text = '', tone = 'neutral' } = typeof badge === 'object' ? badge : { text: badge };
    const hasPrimary = !!actions?.some(({ style }) => style === 'primary');
    if (status.streaming) return false;
    return recommendation.test(text)
      ? tone !== 'neutral' || hasPrimary || !actions
      : !!text && !image && hasPrimary;
  }

  /** Of the products in one group, only the first that stands out is marked. */
  #isFeatured(): boolean {
    const group = this.parentElement?.closest(':not(genui-slot)');
    const products = this.#standsOut ? [...(group?.querySelectorAll('genui-product-card') ?? [this])] : [];
    return products.find((product) => #standsOut in product && product.#standsOut) === this;
  }

  protected override render(): unknown {
    const { image, title, url, badge, price, previous_price: before, rating, description, actions } = this;
    const was =
      before &&
      html`<s class="muted" part="previous-price"
        ><span class="visually-hidden">${this.say(productStrings.productWas)} </span
        ><bdi>${inline(this, before)}</bdi></s
      >`;
    const rated = rating && renderRating(this, rating);
    const [, amount = price, period] = withPeriod.exec(`${price}`) ?? [];
    const early = (name: string, part: unknown): unknown => (this.late.has(name) ? nothing : part);
    const prices = html`<div class="prices">
        <bdi class="price" part="price"
          >${inline(this, amount)}${period && html`<span class="muted">${period}</span>`}</bdi
        >${early('previous_price', was)}
      </div>
      ${early('rating', rated)}`;
    const look = this.#isFeatured() ? 'beside featured' : 'beside';
    const content = { image_url: image, badge, body: description, actions, look };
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

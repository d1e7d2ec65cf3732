import { html } from 'lit';
import { card } from '../../../registry/blocks/card.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../markdown/inline.js';
import { segments } from '../../shared/segments.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { CardFrame } from './card-frame.js';
import { cardStyles } from './card.styles.js';

/**
 * One titled subject.
 *
 * @slot - Blocks under the body.
 * @csspart base
 * @csspart image
 * @csspart logo
 * @csspart icon
 * @csspart badge - It also has the name of its tone.
 * @csspart title
 * @csspart subtitle
 * @csspart prose - The body.
 * @csspart actions
 */
export class GenuiCard extends blockElement(card) {
  static override styles = cardStyles;
  static readonly uses = [GenuiActionBar];

  readonly #frame = new CardFrame(this);

  /** A short title that is computed, with only a few words under it, is the point of the card, as on a flash card. */
  #isFocal(): boolean {
    const { title, body = '', status } = this;
    const hasMore = this.image_url || this.logo || this.badge || this.childElementCount;
    return !!status.literal?.has(title) && `${title}`.length < 28 && body.length < 120 && !hasMore;
  }

  protected override render(): unknown {
    const { title, subtitle, image_url, logo, icon, badge, body, actions } = this;
    // In a column of cards, a cover on each would fill the screen.
    const look = this.#isFocal() ? 'focal' : this.closest('genui-card-list') ? 'beside' : '';
    return this.#frame.render({ image_url, logo, icon, badge, body, actions, look }, inline(this, title), {
      subtitle: subtitle && html`<p class="muted" part="subtitle"><bdi>${segments(this, subtitle)}</bdi></p>`,
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-card': GenuiCard;
  }
}

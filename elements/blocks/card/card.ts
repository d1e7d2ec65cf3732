import { html, nothing } from 'lit';
import { card } from '../../../registry/blocks/card.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../shared/markdown/inline.js';
import { GenuiActionBar } from '../action-bar/action-bar.js';
import { CardFrame } from './card-frame.js';
import { cardStyles } from './card.styles.js';

/**
 * One titled subject.
 *
 * @slot - Blocks under the body.
 * @csspart base
 * @csspart image
 * @csspart title
 * @csspart subtitle
 * @csspart prose - The body.
 * @csspart actions
 */
export class GenuiCard extends blockElement(card) {
  static override styles = cardStyles;
  static readonly uses = [GenuiActionBar];

  readonly #frame = new CardFrame(this);

  protected override render(): unknown {
    const { image_url: image, title, subtitle, body, actions } = this;
    const lead = subtitle
      ? html`<p class="muted" part="subtitle"><bdi>${inline(this, subtitle)}</bdi></p>`
      : nothing;
    return this.#frame.render({ image, title, lead, body, actions });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-card': GenuiCard;
  }
}

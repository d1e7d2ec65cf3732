import { html } from 'lit';
import { card } from '../../../registry/blocks/card.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../markdown/inline.js';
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

  protected override render(): unknown {
    const { title, subtitle } = this;
    return this.#frame.render(this, inline(this, title), {
      subtitle: subtitle && html`<p class="muted" part="subtitle"><bdi>${inline(this, subtitle)}</bdi></p>`,
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-card': GenuiCard;
  }
}

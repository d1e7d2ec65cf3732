import { html } from 'lit';
import { horizontalScrollArea } from '../../../registry/blocks/horizontal-scroll-area.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { cueOverflow } from '../../base/overflow-cue.js';
import type { Phrase } from '../../base/phrase.js';
import { drawing } from '../../shared/icons/icon.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { tileStyles } from '../../shared/tile.styles.js';
import { scrollAreaStrings } from './horizontal-scroll-area.strings.js';
import { horizontalScrollAreaStyles } from './horizontal-scroll-area.styles.js';

/**
 * A row of blocks that scrolls sideways.
 *
 * @slot - The blocks.
 * @csspart base
 * @csspart arrow
 */
export class GenuiHorizontalScrollArea extends blockElement(horizontalScrollArea) {
  static override styles = [baseStyles, iconStyles, tileStyles, horizontalScrollAreaStyles];

  get #tiles(): HTMLElement {
    return this.renderRoot.querySelector('.tiles')!;
  }

  readonly #cue = (): void => cueOverflow(this.#tiles, this.children);

  protected override render(): unknown {
    const label = this.say(scrollAreaStrings.scrollArea);
    return html`<div class="frame">
      <div class="tiles" part="base" role="group" tabindex="0" aria-label=${label}>
        <slot @slotchange=${this.#cue}></slot>
      </div>
      ${this.#arrow('left', scrollAreaStrings.scrollLeft)}${this.#arrow('right', scrollAreaStrings.scrollRight)}
    </div>`;
  }

  /** It is no tab stop: the keyboard scrolls the row itself. */
  #arrow(side: 'left' | 'right', phrase: Phrase): unknown {
    const scroll = (): void => {
      const { clientWidth } = this.#tiles;
      // As many tiles as show whole, so that the one which was cut comes first.
      const tile = this.firstElementChild!.clientWidth + parseFloat(getComputedStyle(this.#tiles).columnGap);
      const distance = Math.max(1, Math.floor(clientWidth / tile)) * tile;
      this.#tiles.scrollBy({ left: side === 'left' ? -distance : distance });
    };
    return html`<button
      class=${side}
      part="arrow"
      type="button"
      tabindex="-1"
      aria-label=${this.say(phrase)}
      @click=${scroll}
    >
      ${drawing('m9 18 6-6-6-6')}
    </button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-horizontal-scroll-area': GenuiHorizontalScrollArea;
  }
}

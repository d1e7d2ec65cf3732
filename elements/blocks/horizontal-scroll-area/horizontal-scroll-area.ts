import { html } from 'lit';
import { horizontalScrollArea } from '../../../registry/blocks/horizontal-scroll-area.js';
import type { ResolvedBlock } from '../../../src/resolve/resolved.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { cueOverflow } from '../../base/overflow-cue.js';
import type { Phrase } from '../../base/phrase.js';
import { drawing } from '../../shared/icons/icon.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import { Tiles, type TileHost } from '../../shared/tiles/tiles.js';
import { tileStyles } from '../../shared/tiles/tiles.styles.js';
import { scrollAreaStrings } from './horizontal-scroll-area.strings.js';
import { horizontalScrollAreaStyles } from './horizontal-scroll-area.styles.js';

const mostInView = 3;
const mostLanes = 4;

/**
 * A row of cards that scrolls sideways. Other blocks, such as the lanes of a board, wrap so that all are in view.
 *
 * @slot - The blocks.
 * @csspart base
 * @csspart arrow
 */
export class GenuiHorizontalScrollArea extends blockElement(horizontalScrollArea) implements TileHost {
  static override styles = [baseStyles, iconStyles, tileStyles, horizontalScrollAreaStyles];

  readonly #tiles = new Tiles(this, mostLanes);

  /** @internal */
  admit(blocks: readonly ResolvedBlock[], whole: boolean): number {
    // A few cards share the row's width, so they wait until it is known that there are more.
    const ready = (): number => (this.#tiles.count > mostInView ? this.#tiles.count - 1 : 0);
    return this.#tiles.admit(blocks, whole, blocks[0]?.type.endsWith('card') ? ready : undefined);
  }

  get #row(): HTMLElement {
    return this.renderRoot.querySelector('.row')!;
  }

  readonly #cue = (): void => cueOverflow(this.#row, this.children);

  protected override updated(): void {
    if (this.#row) this.#cue();
  }

  protected override render(): unknown {
    if (this.#tiles.kind !== 'cards') return this.#tiles.render();
    const label = this.say(scrollAreaStrings.scrollArea);
    return html`<div class="frame">
      <div
        class="row ${this.#tiles.count > mostInView ? '' : 'few'}"
        part="base"
        role="group"
        tabindex="0"
        aria-label=${label}
      >
        <slot @slotchange=${this.#cue}></slot>${this.#tiles.renderSkeleton()}
      </div>
      <div class="arrows">
        ${this.#arrow('back', scrollAreaStrings.scrollBack)}${this.#arrow('forward', scrollAreaStrings.scrollForward)}
      </div>
    </div>`;
  }

  /** It is no tab stop: the keyboard scrolls the row itself. */
  #arrow(side: 'back' | 'forward', phrase: Phrase): unknown {
    const scroll = (): void => {
      const { clientWidth } = this.#row;
      // As many tiles as show whole, so that the one which was cut comes first.
      const tile = this.firstElementChild!.clientWidth + parseFloat(getComputedStyle(this.#row).columnGap);
      const distance = Math.max(1, Math.floor(clientWidth / tile)) * tile;
      const toLeft = (side === 'back') === (getComputedStyle(this).direction === 'ltr');
      this.#row.scrollBy({ left: toLeft ? -distance : distance });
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

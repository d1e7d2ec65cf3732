import { html } from 'lit';
import { horizontalScrollArea } from '../../../registry/blocks/horizontal-scroll-area.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { cueOverflow } from '../../shared/overflow-cue.js';
import { tileStyles } from '../../shared/tile.styles.js';
import { scrollAreaStrings } from './horizontal-scroll-area.strings.js';
import { horizontalScrollAreaStyles } from './horizontal-scroll-area.styles.js';

/**
 * A row of blocks that scrolls sideways.
 *
 * @slot - The blocks.
 * @csspart base
 */
export class GenuiHorizontalScrollArea extends blockElement(horizontalScrollArea) {
  static override styles = [baseStyles, tileStyles, horizontalScrollAreaStyles];

  readonly #cue = (): void =>
    cueOverflow(this.renderRoot.querySelector<HTMLElement>('.tiles')!, this.children);

  protected override render(): unknown {
    const label = this.say(scrollAreaStrings.scrollArea);
    return html`<div class="tiles" part="base" role="group" tabindex="0" aria-label=${label}>
      <slot @slotchange=${this.#cue}></slot>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-horizontal-scroll-area': GenuiHorizontalScrollArea;
  }
}

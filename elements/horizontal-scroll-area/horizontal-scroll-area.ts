import { horizontalScrollArea } from '../../registry/blocks/horizontal-scroll-area.js';
import { blockElement } from '../core/block-element.js';
import { smallView } from '../small-views/load.js';

const view = /* @__PURE__ */ smallView((views) => views.HorizontalScrollAreaView);

/**
 * A row of blocks that scrolls sideways.
 *
 * @slot - The blocks.
 * @csspart base
 */
export class GenuiHorizontalScrollArea extends blockElement(horizontalScrollArea) {
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-horizontal-scroll-area': GenuiHorizontalScrollArea;
  }
}

import { stats } from '../../registry/blocks/stats.js';
import { blockElement } from '../core/block-element.js';
import { smallView } from '../small-views/load.js';

const view = /* @__PURE__ */ smallView((views) => views.StatsView);

/**
 * A few headline figures.
 *
 * @csspart base
 * @csspart label
 * @csspart value
 * @csspart change
 * @csspart up - A change that starts with a plus.
 * @csspart down - A change that starts with a minus.
 */
export class GenuiStats extends blockElement(stats) {
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-stats': GenuiStats;
  }
}

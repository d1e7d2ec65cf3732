import { timeline } from '../../registry/blocks/timeline.js';
import { blockElement } from '../core/block-element.js';
import { smallView } from '../small-views/load.js';

const view = /* @__PURE__ */ smallView((views) => views.TimelineView);

/**
 * Events or steps in order.
 *
 * @csspart base
 * @csspart title
 * @csspart item
 * @csspart time
 * @csspart status
 * @csspart description
 */
export class GenuiTimeline extends blockElement(timeline) {
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-timeline': GenuiTimeline;
  }
}

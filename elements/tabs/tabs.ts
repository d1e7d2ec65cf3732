import { tabs } from '../../registry/blocks/tabs.js';
import { blockElement } from '../core/block-element.js';
import { smallView } from '../small-views/load.js';

const view = /* @__PURE__ */ smallView((views) => views.TabsView);

/**
 * Alternative views, one shown at a time. The reader's choice is kept in `viewState`.
 *
 * @slot tabs-N - The blocks of tab N, counted from 0.
 * @csspart tablist
 * @csspart tab
 * @csspart selected - The open tab.
 * @csspart panel
 */
export class GenuiTabs extends blockElement(tabs) {
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-tabs': GenuiTabs;
  }
}

import { keyValueList } from '../../registry/blocks/key-value-list.js';
import { blockElement } from '../core/block-element.js';
import { smallView } from '../small-views/load.js';

const view = /* @__PURE__ */ smallView((views) => views.KeyValueListView);

/**
 * Labelled facts about one thing.
 *
 * @csspart base
 * @csspart title
 * @csspart label
 * @csspart value
 */
export class GenuiKeyValueList extends blockElement(keyValueList) {
  protected override render(): unknown {
    return view(this);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-key-value-list': GenuiKeyValueList;
  }
}

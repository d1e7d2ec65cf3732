import { html } from 'lit';
import { keyValueList } from '../../../registry/blocks/key-value-list.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { inline } from '../../markdown/inline.js';
import { eachItem, listPanel, listStyles } from '../../shared/list.js';
import { keyValueListStyles } from './key-value-list.styles.js';

/**
 * Labelled facts about one thing.
 *
 * @csspart base
 * @csspart title
 * @csspart label
 * @csspart value
 */
export class GenuiKeyValueList extends blockElement(keyValueList) {
  static override styles = [baseStyles, listStyles, keyValueListStyles];

  protected override render(): unknown {
    const rows = eachItem(
      this,
      this.items,
      (batch) => html`<dl class="list">${batch}</dl>`,
      ({ label, value }) =>
        html`<div>
          <dt part="label"><bdi>${inline(this, label)}</bdi></dt>
          <dd part="value"><bdi>${inline(this, value)}</bdi></dd>
        </div>`,
    );
    return listPanel(this, rows);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-key-value-list': GenuiKeyValueList;
  }
}

import { html } from 'lit';
import { keyValueList } from '../../../registry/blocks/key-value-list.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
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
      this.items,
      (batch) => html`<dl class="list">${batch}</dl>`,
      ({ label, value }) =>
        html`<div>
          <dt part="label"><bdi>${label}</bdi></dt>
          <dd part="value"><bdi>${value}</bdi></dd>
        </div>`,
    );
    return listPanel(this.title, rows);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-key-value-list': GenuiKeyValueList;
  }
}

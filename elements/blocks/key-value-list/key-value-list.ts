import { html } from 'lit';
import { keyValueList } from '../../../registry/blocks/key-value-list.js';
import { isTotalLabel } from '../../../registry/table-totals.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { looksNumeric } from '../../base/columns.js';
import { inline } from '../../markdown/inline.js';
import { eachItem, inFrame, listSection, listStyles } from '../../shared/list.js';
import { keyValueListStyles } from './key-value-list.styles.js';

/**
 * Labelled facts about one thing.
 *
 * @csspart base
 * @csspart title
 * @csspart frame - The outline around the rows.
 * @csspart label
 * @csspart value
 */
export class GenuiKeyValueList extends blockElement(keyValueList) {
  static override styles = [baseStyles, listStyles, keyValueListStyles];

  protected override render(): unknown {
    // Amounts line up at the far edge, as on a receipt. The first decides, as the others may still be arriving.
    // In a card, facts line up with the amounts around them.
    const brief = this.closest('genui-card') ? 'amounts' : 'brief';
    const first = `${this.items?.[0]?.value}`;
    const alignment = looksNumeric.test(first.slice(0, 30)) ? 'amounts' : first.length < 28 ? brief : '';
    const rows = eachItem(
      this,
      this.items,
      (batch) => html`<dl class="list ${alignment}">${batch}</dl>`,
      ({ label, value }) =>
        html`<div class=${isTotalLabel(`${label}`) ? 'total' : ''}>
          <dt part="label"><bdi>${inline(this, label)}</bdi></dt>
          <dd part="value"><bdi>${inline(this, value)}</bdi></dd>
        </div>`,
      alignment,
    );
    return listSection(this, inFrame(rows));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-key-value-list': GenuiKeyValueList;
  }
}

import { html, nothing } from 'lit';
import { stats } from '../../../registry/blocks/stats.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { eachItem } from '../../shared/list.js';
import { statsStyles } from './stats.styles.js';

function renderChange(change: string): unknown {
  const direction = /^\s*\+/.test(change) ? 'up' : /^\s*[-−–]\s*\S/.test(change) ? 'down' : '';
  return html`<dd class="change ${direction}" part="change ${direction}"><bdi>${change}</bdi></dd>`;
}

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
  static override styles = [baseStyles, statsStyles];

  protected override render(): unknown {
    const figures = eachItem(
      this.items,
      (batch) => html`<dl>${batch}</dl>`,
      ({ label, value, change }) =>
        html`<div>
          <dt part="label"><bdi>${label}</bdi></dt>
          <dd class="value" part="value">
            <bdi .style=${`--length:${`${value}`.length || 1}`}>${value}</bdi>
          </dd>
          ${change ? renderChange(change) : nothing}
        </div>`,
    );
    return html`<div class="panel" part="base">${figures}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-stats': GenuiStats;
  }
}

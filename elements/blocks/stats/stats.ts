import { html, nothing } from 'lit';
import { stats } from '../../../registry/blocks/stats.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { isFigure } from '../../base/columns.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { panelClass, panelStyles } from '../../shared/panel.js';
import { layoutOf } from './layout.js';
import { renderSparkline } from './sparkline.js';
import { statsStrings } from './stats.strings.js';
import { statsStyles, widthSteps } from './stats.styles.js';

function directionOf(change: string): string {
  const [, sign, digits = ''] = /^\s*([-+−–]) ?[A-Z]{0,3}\p{Sc}?([\d.,]+)/u.exec(change) ?? [];
  return /[1-9]/.test(digits) ? (sign === '+' ? 'up' : 'down') : '';
}

/**
 * A few headline figures.
 *
 * @csspart base
 * @csspart label
 * @csspart value
 * @csspart change
 * @csspart up - A change that starts with a plus and a number.
 * @csspart down - A change that starts with a minus and a number.
 * @csspart better - A change in the direction that `rise_is` calls good.
 * @csspart worse
 * @csspart sparkline
 */
export class GenuiStats extends blockElement(stats) {
  static override styles = [baseStyles, panelStyles, statsStyles, widthSteps];

  protected override render(): unknown {
    const items = this.items ?? [];
    const plain = (text: string): string => `${withoutMarks(this, text)}`;
    const values = items.map(({ value }) => plain(value));
    const changes = items.map(({ change }) => (change ? plain(change) : ''));
    const figures = items.map(({ label, value, change, rise_is, sparkline }, at) => {
      const direction = directionOf(changes[at]!);
      const verdict =
        direction && rise_is ? ((direction === 'up') === (rise_is === 'good') ? 'better' : 'worse') : '';
      const spoken =
        verdict && this.say(verdict === 'better' ? statsStrings.statsBetter : statsStrings.statsWorse);
      return html`<div class=${verdict}>
        <dt part="label"><bdi>${inline(this, label)}</bdi></dt>
        <dd class="value" part="value">
          <bdi class=${isFigure(values[at]!) ? 'figure' : ''}>${inline(this, value)}</bdi>
        </dd>
        ${change ? html`<dd class="change ${direction}" part="change ${direction} ${verdict}"><bdi>${inline(this, change)}</bdi>${spoken ? html`<span class="visually-hidden"> ${spoken}</span>` : nothing}</dd>` : nothing}
        ${renderSparkline(sparkline)}
      </div>`;
    });
    const { style, rowsBelow } = layoutOf(values, changes);
    return this.whenLoaded(
      html`<div class=${panelClass(this)} part="base">
        <dl data-rows-below=${rowsBelow ?? nothing} .style=${style}>${figures}</dl>
      </div>`,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-stats': GenuiStats;
  }
}

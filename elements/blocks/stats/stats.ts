import { html, nothing } from 'lit';
import { stats } from '../../../registry/blocks/stats.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { isFigure, widthOf } from '../../shared/columns.js';
import { inline, withoutMarks } from '../../shared/markdown/inline.js';
import { columnSteps, panelWidths, statsStyles } from './stats.styles.js';

function directionOf(change: string): string {
  const [, sign, digits = ''] = /^\s*([-+−–]) ?[A-Z]{0,3}\p{Sc}?([\d.,]+)/u.exec(change) ?? [];
  return /[1-9]/.test(digits) ? (sign === '+' ? 'up' : 'down') : '';
}

/** The width of what must stay on one line, in digits. */
const unbrokenWidth = (value: string): number =>
  (isFigure(value) ? [value] : value.split(/\s|[\u2e80-\ud7af]/)).reduce(
    (most, word) => Math.max(most, widthOf(word)),
    1,
  );

/** For each width of the panel, as many columns as fit, in rows of about one length. */
function layoutOf(values: string[]): string {
  const length = Math.min(
    24,
    values.reduce((most, value) => Math.max(most, unbrokenWidth(value)), 1),
  );
  const columns = panelWidths.map((width, at) => {
    const fit = Math.max(1, Math.floor((width + 1) / (Math.max(5, length * 0.57) + 1)));
    // Three columns are tight on a phone, and worth it only to keep a figure from sitting alone.
    const most = at < 2 && values.length % 2 === 0 ? Math.min(fit, 2) : fit;
    return `--columns-${at}:${Math.ceil(values.length / Math.ceil(values.length / most)) || 1}`;
  });
  return `--length:${length};${columns.join(';')}`;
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
 */
export class GenuiStats extends blockElement(stats) {
  static override styles = [baseStyles, statsStyles, columnSteps];

  protected override render(): unknown {
    const items = this.items ?? [];
    const plain = (text: string): string => `${withoutMarks(this, text)}`;
    const values = items.map(({ value }) => plain(value));
    const figures = items.map(({ label, value, change }, at) => {
      const direction = change ? directionOf(plain(change)) : '';
      return html`<div>
        <dt part="label"><bdi>${inline(this, label)}</bdi></dt>
        <dd class="value" part="value">
          <bdi class=${isFigure(values[at]!) ? 'figure' : ''}>${inline(this, value)}</bdi>
        </dd>
        ${change ? html`<dd class="change ${direction}" part="change ${direction}"><bdi>${inline(this, change)}</bdi></dd>` : nothing}
      </div>`;
    });
    return this.whenLoaded(
      html`<div class="panel" part="base"><dl .style=${layoutOf(values)}>${figures}</dl></div>`,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-stats': GenuiStats;
  }
}

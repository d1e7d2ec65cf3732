import { html, nothing } from 'lit';
import { hasNumberStyle, stats } from '../../../registry/blocks/stats.js';
import { formatNumber } from '../../../src/data/format-number.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { isFigure } from '../../base/columns.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { headlineOf } from './headline.js';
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
 * @csspart tile
 * @csspart label
 * @csspart value
 * @csspart exact - The full value under a long figure that was shortened.
 * @csspart change
 * @csspart up - A change that starts with a plus and a number.
 * @csspart down - A change that starts with a minus and a number.
 * @csspart better - A change in the direction that `rise_is` calls good.
 * @csspart worse
 * @csspart sparkline
 */
export class GenuiStats extends blockElement(stats) {
  static override styles = [baseStyles, statsStyles, widthSteps];

  /** In "+4% vs May", only the figure has a colour, and the words wrap as one piece. */
  #change(change: string): unknown {
    const [, figure, words] =
      /^([^\s*_~`]*\d[^\s*_~`]*(?: \p{L}{1,6})??) ((?:vs|from|since|this|over)\b[^*_~`]*)$/u.exec(change) ??
      [];
    return words ? html`${figure} <span class="compared">${words}</span>` : inline(this, change);
  }

  protected override render(): unknown {
    const items = this.items ?? [];
    const { locale } = this.environment;
    const plain = (text: string): string => `${withoutMarks(this, text)}`;
    const headlines = items.map((item) =>
      headlineOf(hasNumberStyle(item) ? formatNumber(item.value, item, locale) : `${item.value}`, locale),
    );
    const values = headlines.map(({ figure }) => plain(figure));
    const changes = items.map(({ change }) => (change ? plain(change) : ''));
    // A first figure that alone has a sparkline or a long change would leave its neighbours half empty.
    const isRich = items.map(({ sparkline }, at) => !!sparkline || changes[at]!.length > 20);
    const hero = items.length > 2 && isRich.lastIndexOf(true) === 0;
    const texts = headlines.map(({ unit = '', exact = '' }, at) => ({
      value: values[at]!,
      unit,
      notes: [changes[at]!, exact],
    }));
    const layout = layoutOf(texts, hero);
    const lines = hero ? 'with-hero' : items.every(({ sparkline }) => sparkline) ? '' : 'few-lines';
    const figures = items.map(({ label, change, rise_is, sparkline }, at) => {
      const { figure, unit, exact } = headlines[at]!;
      const direction = directionOf(changes[at]!);
      const verdict =
        direction && rise_is ? ((direction === 'up') === (rise_is === 'good') ? 'better' : 'worse') : '';
      const spoken =
        verdict && this.say(verdict === 'better' ? statsStrings.statsBetter : statsStrings.statsWorse);
      return html`<div class=${verdict} part="tile" .style=${layout.tiles[at]!}>
        <dt part="label"><bdi>${inline(this, label)}</bdi></dt>
        <dd class="value" part="value">
          <bdi class=${/\d/.test(figure) || figure.length < 12 ? '' : 'words'}
            ><span class=${isFigure(values[at]!) ? 'figure' : ''}>${inline(this, figure)}</span
            >${unit && html`<span class="unit">${unit}</span>`}</bdi
          >
          ${exact && html`<div class="exact" part="exact"><bdi>${exact}</bdi></div>`}
        </dd>
        ${change ? html`<dd class="change ${direction}" part="change ${direction} ${verdict}"><bdi>${this.#change(change)}</bdi>${spoken ? html`<span class="visually-hidden"> ${spoken}</span>` : nothing}</dd>` : nothing}
        ${renderSparkline(sparkline)}
      </div>`;
    });
    return this.whenLoaded(
      html`<div class="section" part="base">
        <dl class=${lines} .style=${layout.list}>${figures}</dl>
      </div>`,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-stats': GenuiStats;
  }
}

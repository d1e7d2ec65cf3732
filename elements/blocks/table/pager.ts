// What a table needs when it has more rows, columns or characters than it draws at once.

import { css, html, nothing, type PropertyValues } from 'lit';
import { addStyles } from '../../base/add-styles.js';
import { token } from '../../base/tokens.js';
import { pagerStrings } from './pager.strings.js';
import { pageSize, type GenuiTable, type Page } from './table.js';

const pagerStyles = css`
  .pager {
    border-top: 1px solid ${token('border')};
  }
  .pager svg:dir(rtl) {
    scale: -1 1;
  }
  [aria-disabled='true'] {
    opacity: 0.4;
    pointer-events: none;
  }
`;

const drawnCounts = new WeakMap<GenuiTable, number>();

/** While rows stream, the count moves in steps: 30, 40… 100, 200… */
function shownCount({ status }: GenuiTable, length: number): number {
  const step = 10 ** (`${length}`.length - 1);
  return status.streaming && length > pageSize ? length - (length % step) : length;
}

/** True if all that has changed is more rows past the first page, and too few to move the count. */
export function isUnseen(host: GenuiTable, changed: PropertyValues): boolean {
  const { rows = [], status } = host;
  const before = changed.get('rows') as unknown[] | undefined;
  const grown = status.streaming && changed.size === 1 && !!before?.[pageSize] && before[0] === rows[0];
  return grown && shownCount(host, rows.length) === drawnCounts.get(host);
}

/** A button that raises one of the table's limits. */
export function renderMore(host: GenuiTable, limit: keyof GenuiTable['limits']): unknown {
  const raise = (): void => {
    host.limits[limit] *= limit === 'columns' ? 2 : 10;
    host.renderRoot.querySelector<HTMLElement>('.scroller')!.focus({ preventScroll: true });
    host.requestUpdate();
  };
  return html` <button value=${limit} @click=${raise}><u>${host.say(pagerStrings.tableMore)}</u></button>`;
}

/** `wide` tells that columns are left out. */
export function renderPager(host: GenuiTable, page: Page, wide: boolean): unknown {
  const all = host.rows?.length ?? 0;
  const { rows, start = 0, count = all } = page;
  const last = start + rows.length;
  // Intl is slow to start, and four digits need no separator.
  const digits = (value: number): string =>
    value < 10_000 ? `${value}` : value.toLocaleString(host.environment.locale);
  const total = digits(Math.max(last, shownCount(host, count))) + (host.status.streaming ? '+' : '');
  drawnCounts.set(host, shownCount(host, all));
  const range = { first: digits(last && start + 1), last: digits(last), count: total };
  addStyles(host, pagerStyles);
  return html`<div class="bar pager" part="pager">
    <p class="muted">
      <bdi>${host.say(pagerStrings.tableRange, range)}</bdi>
      ${wide ? renderMore(host, 'columns') : nothing}
    </p>
    ${host.renderButton(pagerStrings.tablePrevious, 'M10 3 5 8l5 5', !start)}
    ${host.renderButton(pagerStrings.tableNext, 'm6 3 5 5-5 5', last >= count)}
  </div>`;
}

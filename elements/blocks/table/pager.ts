// What a table needs when it has more rows, columns or characters than it draws at once.

import { css, html, nothing } from 'lit';
import { addStyles } from '../../base/add-styles.js';
import { token } from '../../base/tokens.js';
import { pagerStrings } from './pager.strings.js';
import type { GenuiTable, Page } from './table.js';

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

/** A button that raises one of the table's limits. */
export function renderMore(host: GenuiTable, limit: keyof GenuiTable['limits']): unknown {
  const raise = (): void => {
    host.limits[limit] *= limit === 'columns' ? 2 : 10;
    host.renderRoot.querySelector<HTMLElement>('.scroller')!.focus({ preventScroll: true });
    host.requestUpdate();
  };
  return html` <button value=${limit} @click=${raise}><u>${host.say(pagerStrings.tableMore)}</u></button>`;
}

/** `total` is the count as the reader sees it, and `wide` tells that columns are left out. */
export function renderPager(host: GenuiTable, page: Page, total: string, wide: boolean): unknown {
  const { rows, start = 0, count = host.rows!.length } = page;
  const last = start + rows.length;
  const range = { first: `${last && start + 1}`, last: `${last}`, count: total };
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

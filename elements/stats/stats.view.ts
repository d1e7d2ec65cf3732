import { css, html, nothing } from 'lit';
import { token } from '../core/tokens.js';
import { eachItem } from '../small-views/list.js';
import type { GenuiStats } from './stats.js';

function renderChange(change: string): unknown {
  const direction = /^\s*\+/.test(change) ? 'up' : /^\s*[-−–]\s*\S/.test(change) ? 'down' : '';
  return html`<dd class="change ${direction}" part="change ${direction}"><bdi>${change}</bdi></dd>`;
}

export class StatsView {
  static readonly styles = [
    css`
      /* The columns do not depend on how many figures there are, so a new one moves no other. */
      dl {
        display: grid;
        grid-template-columns: repeat(auto-fill, minmax(max(min(7.25em, 100%), 25% - 1em), 1fr));
        gap: 0 1em;
        margin: 0 0 -1em;
      }
      dl > div {
        padding-bottom: 1em;
      }
      dt,
      .change {
        color: ${token('text-muted')};
        font-size: 0.8125em;
      }
      dd {
        margin: 0;
        font-variant-numeric: tabular-nums;
      }
      .value {
        font-size: 1.5em;
        font-weight: 600;
        letter-spacing: -0.015em;
        line-height: 1.4;
      }
      .long {
        font-size: 1.125em;
        line-height: 1.87;
      }
      /* Not red and green: a rise in cost is no better than a fall in sales. */
      .up::before,
      .down::before {
        content: '';
        display: inline-block;
        width: 0.65em;
        height: 0.55em;
        margin-inline-end: 0.4em;
        background: ${token('accent')};
        clip-path: polygon(50% 0, 100% 100%, 0 100%);
        vertical-align: 0.08em;
      }
      .down::before {
        rotate: 180deg;
      }
    `,
  ];

  constructor(private readonly host: GenuiStats) {}

  render(): unknown {
    const figures = eachItem(
      this.host.items,
      ({ label, value, change }) =>
        html`<div>
          <dt part="label"><bdi>${label}</bdi></dt>
          <dd class=${`${value}`.length > 10 ? 'value long' : 'value'} part="value"><bdi>${value}</bdi></dd>
          ${change ? renderChange(change) : nothing}
        </div>`,
    );
    return html`<div class="panel" part="base"><dl>${figures}</dl></div>`;
  }
}

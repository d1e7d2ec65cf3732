import { css, html } from 'lit';
import { token } from '../core/tokens.js';
import { eachItem, listPanel, listStyles } from '../small-views/list.js';
import type { GenuiKeyValueList } from './key-value-list.js';

export class KeyValueListView {
  static readonly styles = [
    listStyles,
    css`
      dl:first-of-type {
        margin-top: -0.5em;
      }
      dl:last-of-type {
        margin-bottom: -0.5em;
      }
      dl > div {
        display: grid;
        grid-template-columns: minmax(0, min(40%, 16em)) minmax(0, 1fr);
        gap: 1em;
        padding: 0.5em 0;
      }
      dl > div + div,
      dl + dl {
        border-top: 1px solid ${token('border')};
      }
      dt {
        color: ${token('text-muted')};
      }
      dd {
        margin: 0;
        font-variant-numeric: tabular-nums;
        white-space: pre-line;
      }
    `,
  ];

  constructor(private readonly host: GenuiKeyValueList) {}

  render(): unknown {
    const rows = eachItem(
      this.host.items,
      (batch) => html`<dl class="list">${batch}</dl>`,
      ({ label, value }) =>
        html`<div>
          <dt part="label"><bdi>${label}</bdi></dt>
          <dd part="value"><bdi>${value}</bdi></dd>
        </div>`,
    );
    return listPanel(this.host.title, rows);
  }
}

import { css, html } from 'lit';
import { chart } from '../../registry/blocks/chart.js';
import { baseStyles } from '../core/base.styles.js';
import { blockElement } from '../core/block-element.js';
import { lazyView } from '../core/lazy-view.js';

const view = lazyView<GenuiChart>(() => import('./view.js'));

/**
 * Numbers as a bar, line, area, pie, donut or scatter chart. Its height is fixed, so nothing moves as it loads.
 *
 * @csspart base - Set its `height` to resize the chart.
 * @csspart title
 * @csspart switch - The "View as table" button.
 * @csspart plot
 * @csspart legend
 * @csspart tooltip
 * @csspart table
 * @cssprop --genui-chart-1 - The colour of the first series, and so on to `--genui-chart-8`.
 */
export class GenuiChart extends blockElement(chart) {
  static override styles = [
    baseStyles,
    css`
      .panel {
        height: ${chart.height}px;
      }
    `,
  ];

  protected override render(): unknown {
    return html`<div class="panel" part="base" title="">${view(this)}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-chart': GenuiChart;
  }
}

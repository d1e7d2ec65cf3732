import { html } from 'lit';
import { chart } from '../../registry/blocks/chart.js';
import { blockElement } from '../core/block-element.js';

export class GenuiChart extends blockElement(chart) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-chart': GenuiChart;
  }
}

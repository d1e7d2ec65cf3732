import { html } from 'lit';
import { stats } from '../../registry/blocks/stats.js';
import { blockElement } from '../core/block-element.js';

export class GenuiStats extends blockElement(stats) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-stats': GenuiStats;
  }
}

import { html } from 'lit';
import { horizontalScrollArea } from '../../registry/blocks/horizontal-scroll-area.js';
import { blockElement } from '../core/block-element.js';

export class GenuiHorizontalScrollArea extends blockElement(horizontalScrollArea) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-horizontal-scroll-area': GenuiHorizontalScrollArea;
  }
}

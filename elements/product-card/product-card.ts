import { html } from 'lit';
import { productCard } from '../../registry/blocks/product-card.js';
import { blockElement } from '../core/block-element.js';

export class GenuiProductCard extends blockElement(productCard) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-product-card': GenuiProductCard;
  }
}

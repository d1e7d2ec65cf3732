import { html } from 'lit';
import { card } from '../../registry/blocks/card.js';
import { blockElement } from '../core/block-element.js';

export class GenuiCard extends blockElement(card) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-card': GenuiCard;
  }
}

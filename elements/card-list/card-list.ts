import { html } from 'lit';
import { cardList } from '../../registry/blocks/card-list.js';
import { blockElement } from '../core/block-element.js';

export class GenuiCardList extends blockElement(cardList) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-card-list': GenuiCardList;
  }
}

import { html } from 'lit';
import { textBlock } from '../../registry/blocks/text-block.js';
import { blockElement } from '../core/block-element.js';

export class GenuiText extends blockElement(textBlock) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-text': GenuiText;
  }
}

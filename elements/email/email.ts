import { html } from 'lit';
import { email } from '../../registry/blocks/email.js';
import { blockElement } from '../core/block-element.js';

export class GenuiEmail extends blockElement(email) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-email': GenuiEmail;
  }
}

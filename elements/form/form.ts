import { html } from 'lit';
import { form } from '../../registry/blocks/form.js';
import { blockElement } from '../core/block-element.js';

export class GenuiForm extends blockElement(form) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-form': GenuiForm;
  }
}

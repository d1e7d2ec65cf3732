import { html } from 'lit';
import { actionBar } from '../../registry/blocks/action-bar.js';
import { blockElement } from '../core/block-element.js';

export class GenuiActionBar extends blockElement(actionBar) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-action-bar': GenuiActionBar;
  }
}

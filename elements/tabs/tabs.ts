import { html } from 'lit';
import { tabs } from '../../registry/blocks/tabs.js';
import { blockElement } from '../core/block-element.js';

export class GenuiTabs extends blockElement(tabs) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-tabs': GenuiTabs;
  }
}

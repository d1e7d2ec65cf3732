import { html } from 'lit';
import { table } from '../../registry/blocks/table.js';
import { blockElement } from '../core/block-element.js';

export class GenuiTable extends blockElement(table) {
  protected override render(): unknown {
    return html`<slot></slot>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-table': GenuiTable;
  }
}

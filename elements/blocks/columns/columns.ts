import { html } from 'lit';
import { columns } from '../../../registry/blocks/columns.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { tileStyles } from '../../shared/tile.styles.js';
import { columnsStyles } from './columns.styles.js';

/**
 * Blocks side by side. They stack where there is no room.
 *
 * @slot - The blocks.
 * @csspart base
 */
export class GenuiColumns extends blockElement(columns) {
  static override styles = [baseStyles, tileStyles, columnsStyles];

  protected override render(): unknown {
    // Until the commit they go two to a row, so that a new one moves no other.
    return html`<div class=${this.holdLayout() ? 'tiles' : 'tiles counted'} part="base"><slot></slot></div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-columns': GenuiColumns;
  }
}

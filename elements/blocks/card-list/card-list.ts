import { html } from 'lit';
import { cardList } from '../../../registry/blocks/card-list.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { tileStyles } from '../../shared/tile.styles.js';
import { cardListStyles } from './card-list.styles.js';

/**
 * A group of blocks, in a column or a grid.
 *
 * @slot - The blocks.
 * @csspart base
 */
export class GenuiCardList extends blockElement(cardList) {
  static override styles = [baseStyles, tileStyles, cardListStyles];

  protected override render(): unknown {
    // A layout that comes after the blocks would move them all, so it waits for the commit.
    const grid = !(this.holdLayout() && this.late.has('layout')) && this.layout === 'grid';
    return html`<div class=${grid ? 'tiles' : 'stack'} part="base"><slot></slot></div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-card-list': GenuiCardList;
  }
}

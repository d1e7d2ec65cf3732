import { html } from 'lit';
import { cardList } from '../../../registry/blocks/card-list.js';
import type { ResolvedBlock } from '../../../src/resolve/resolved.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { Tiles, type TileHost } from '../../shared/tiles/tiles.js';
import { tileStyles } from '../../shared/tiles/tiles.styles.js';

/**
 * A group of blocks, in a column or a grid.
 *
 * @slot - The blocks.
 * @csspart base
 */
export class GenuiCardList extends blockElement(cardList) implements TileHost {
  static override styles = [baseStyles, tileStyles];

  readonly #tiles = new Tiles(this);

  /** @internal */
  admit(blocks: readonly ResolvedBlock[], whole: boolean): number {
    return this.#isGrid ? this.#tiles.admit(blocks, whole) : blocks.length;
  }

  /** A layout that comes after the blocks waits for the end of the list, where nothing is below it yet. */
  get #isGrid(): boolean {
    return this.layout === 'grid' && !(this.status.streaming && this.late.has('layout'));
  }

  protected override render(): unknown {
    return this.#isGrid ? this.#tiles.render() : html`<div class="blocks" part="base"><slot></slot></div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-card-list': GenuiCardList;
  }
}

import { columns } from '../../../registry/blocks/columns.js';
import type { ResolvedBlock } from '../../../src/resolve/resolved.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { Tiles, type TileHost } from '../../shared/tiles/tiles.js';
import { tileStyles } from '../../shared/tiles/tiles.styles.js';

/**
 * Blocks side by side. They stack where there is no room.
 *
 * @slot - The blocks.
 * @csspart base
 */
export class GenuiColumns extends blockElement(columns) implements TileHost {
  static override styles = [baseStyles, tileStyles];

  readonly #tiles = new Tiles(this);

  /** @internal */
  admit(blocks: readonly ResolvedBlock[], whole: boolean): number {
    return this.#tiles.admit(blocks, whole);
  }

  protected override render(): unknown {
    return this.#tiles.render();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-columns': GenuiColumns;
  }
}

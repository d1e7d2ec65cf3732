import { html, nothing } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { ResolvedBlock } from '../../../src/resolve/resolved.js';
import type { BlockElement } from '../../base/block-element.js';

/** A container whose children's widths depend on how many there are. */
export interface TileHost {
  /** @internal Learns of the child blocks so far, and says how many of them have their final width, and so may be shown. */
  admit(blocks: readonly ResolvedBlock[], whole: boolean): number;
}

type Tile = Pick<ResolvedBlock, 'type' | 'props' | 'children'>;

const isCard = ({ type }: Tile): boolean => type.endsWith('card');

/** These need half of a page. */
const isWide = ({ type }: Tile): boolean => /^(chart|table|form|email|tabs|media|stats)$/.test(type);

/** A card of a few words, such as one day of a forecast. */
function isSmall({ type, props, children }: Tile): boolean {
  const { title, subtitle = '', body = '', image_url, actions } = props;
  const words = [title, subtitle, body].map((text) => `${text}`);
  const isShort = words.every((text, at) => text.length <= (at ? 32 : 16) && !/\p{L}{12}/u.test(text));
  return type === 'card' && isShort && !image_url && !actions && !children.length;
}

const tileOf = ({ localName }: Element): Tile => ({
  type: localName.replace('genui-', ''),
  props: { image_url: true },
  children: [],
});

/** How many go in a row if `most` fit, so that the rows are about even: four go two and two, not three and one. */
const balanced = (count: number, most: number): number => Math.ceil(count / Math.ceil(count / most)) || 1;

/** Sets blocks side by side in balanced rows. Its host needs `tileStyles`. */
export class Tiles implements TileHost {
  /** Absent outside a stream, where the children are plain elements. */
  #blocks: Tile[] | undefined;
  #waiting = 0;

  /** `mostLanes` is how many lists may share a row. */
  constructor(
    private readonly host: BlockElement,
    private readonly mostLanes = 3,
  ) {}

  get #tiles(): Tile[] {
    return this.#blocks ?? [...this.host.children].map(tileOf);
  }

  get count(): number {
    return this.#tiles.length;
  }

  get kind(): 'small' | 'cards' | 'sections' {
    const tiles = this.#tiles;
    if (!tiles[0] || !isCard(tiles[0])) return 'sections';
    return tiles.length > 2 && tiles.every(isSmall) ? 'small' : 'cards';
  }

  get #most(): number {
    if (this.#tiles.slice(0, 3).some(isWide)) return 2;
    return { small: 5, cards: 3, sections: this.mostLanes }[this.kind];
  }

  /** `ready` is for a host that sets the blocks in its own way. */
  admit(blocks: readonly ResolvedBlock[], whole: boolean, ready = (): number => this.#ready()): number {
    const shown = blocks.filter(({ hidden, type, state }) => !hidden && (type || state === 'done'));
    const before = this.#blocks;
    this.#blocks = shown;
    if (shown.length !== before?.length || whole) this.#redraw();
    const count = whole ? shown.length : Math.max(0, ready());
    if (this.#waiting !== (this.#waiting = shown.length - count)) this.#redraw();
    return whole ? blocks.length : count && blocks.indexOf(shown[count - 1]!) + 1;
  }

  render(): unknown {
    const { count, kind } = this;
    const most = this.#most;
    const style = [2, 3, 5].map((fit) => `--of-${fit}:${balanced(count, Math.min(fit, most))}`).join(';');
    const classes = `tiles ${kind} ${most === 2 ? 'uneven' : most === 4 ? 'lanes' : ''}`;
    return html`<div class=${classes} part="base" .style=${style}>
      <slot @slotchange=${() => this.#blocks || this.host.requestUpdate()}></slot>${this.renderSkeleton()}
    </div>`;
  }

  /** Stands for the blocks that are not shown yet. Each row gets a new one, so that none is seen to move. */
  renderSkeleton(): unknown {
    return this.#waiting ? keyed(this.count - this.#waiting, html`<div class="skeleton"></div>`) : nothing;
  }

  #redraw(): void {
    this.host.requestUpdate();
    this.host.renderNow();
  }

  /** Only whole rows are shown, and only once the blocks after them cannot change the row. */
  #ready(): number {
    const { count, kind } = this;
    const tiles = this.#tiles;
    const slot = this.host.renderRoot.querySelector('slot');
    // The last one is still arriving, so it may turn out to be small.
    if (!slot || (tiles[0]?.type === 'card' && tiles.slice(0, -1).every(isSmall))) return 0;
    // In a closed tab there is no style, and nothing to see.
    const fit = Math.min(this.#most, +getComputedStyle(slot).getPropertyValue('--fit') || 1);
    // Cards share the height of their row, so they wait until each is whole.
    const settled = fit === 2 ? count - +(kind === 'cards') : count - 2;
    return fit === 1 ? count : fit > 3 ? 0 : settled - (settled % fit);
  }
}

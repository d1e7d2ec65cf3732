import { css, html, nothing } from 'lit';
import { addStyles } from '../../base/add-styles.js';
import type { BlockElement } from '../../base/block-element.js';
import { token } from '../../base/tokens.js';

const imageStyles = css`
  .image {
    float: inline-end;
    width: min(30%, 9em);
    aspect-ratio: 4/3;
    margin-inline-start: ${token('padding')};
    border-radius: calc(${token('radius')} * 0.6);
    background: ${token('surface-sunken')};
    object-fit: scale-down;
  }
  /* Each tile of a grid or a scrolling row is a container. */
  @container (width < 26em) {
    .image {
      display: block;
      float: none;
      width: 100%;
      margin: 0 0 ${token('gap')};
    }
  }
  slot ~ .image {
    display: block;
    float: none;
    margin: ${token('gap')} 0 0;
  }
`;

/** The address that failed to load in each card. */
const failures = new WeakMap<BlockElement, string>();

/** A card's picture, in a box that keeps its size if the picture is slow or fails. */
export function renderImage(host: BlockElement, address: string): unknown {
  const src = host.allowed('image', address);
  const failed = (): void => {
    failures.set(host, src!);
    host.requestUpdate();
  };
  addStyles(host, imageStyles);
  if (src && src !== failures.get(host))
    return html`<img
      class="image"
      part="image"
      alt=""
      loading="lazy"
      referrerpolicy="no-referrer"
      src=${src}
      @error=${failed}
    />`;
  host.degrade(src ? 'image-failed' : 'image-refused');
  return src ? html`<div class="image" part="image"></div>` : nothing;
}

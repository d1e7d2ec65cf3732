import { html, nothing } from 'lit';
import { imageBlock, type Picture } from '../../../registry/blocks/image.js';
import { baseStyles } from '../../base/base.styles.js';
import { blockElement } from '../../base/block-element.js';
import { allowed } from '../../markdown/addresses.js';
import { inline, withoutMarks } from '../../markdown/inline.js';
import { iconStyles } from '../../shared/icons/icon.styles.js';
import {
  filledPictureStyles,
  renderFilledPicture,
  type MayCrop,
} from '../../shared/pictures/filled-picture.js';
import { imageStrings } from './image.strings.js';
import { imageStyles } from './image.styles.js';
import { Viewer } from './viewer.js';

const isNearlyTheShape: MayCrop = (picture, box) => Math.max(picture / box, box / picture) < 1.2;

/**
 * One picture or a gallery. A press enlarges a picture.
 *
 * @csspart base
 * @csspart image
 * @csspart caption
 * @csspart viewer - The dialog with the enlarged picture.
 * @csspart enlarged
 */
export class GenuiImage extends blockElement(imageBlock) {
  static override styles = [baseStyles, iconStyles, filledPictureStyles, imageStyles];

  readonly #viewer = new Viewer(this);

  protected override render(): unknown {
    const items = this.items ?? [];
    const shown = items.filter(({ url }) => url && allowed(this, 'image', url));
    const places = new Map(shown.map((picture, at) => [picture, at]));
    const figures = items.map((picture) => this.#figure(picture, places.get(picture), shown.length < 2));
    const layout = shown.length < 2 ? '' : 'gallery';
    return this.whenLoaded(
      html`<div class="pictures ${layout}" part="base">${figures}</div>
        ${this.#viewer.render(shown)}`,
    );
  }

  /** `place` is among those that can be shown. Of any other, the words remain. */
  #figure({ url, alt, caption }: Picture, place: number | undefined, isAlone: boolean): unknown {
    const name = withoutMarks(this, alt ?? caption);
    const picture = renderFilledPicture(this, url, isAlone ? isNearlyTheShape : () => true, name);
    if (place === undefined) {
      const words = [...new Set([alt, caption])].filter(Boolean);
      return words.map((text) => html`<p class="muted" part="caption" dir="auto">${inline(this, text)}</p>`);
    }
    const label = this.say(imageStrings.imageEnlarge, { name: name ?? place + 1 });
    return html`<figure>
      <button
        type="button"
        aria-label=${label}
        aria-haspopup="dialog"
        @click=${(event: Event) => this.#viewer.open(place, event)}
      >
        ${picture}
      </button>
      ${caption ? html`<figcaption part="caption" dir="auto">${inline(this, caption)}</figcaption>` : nothing}
    </figure>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'genui-image': GenuiImage;
  }
}

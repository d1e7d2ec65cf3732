import { css, html } from 'lit';
import type { BlockElement } from '../../base/block-element.js';
import { token } from '../../base/tokens.js';
import { renderPicture } from './picture.js';

/** The box has a size of its own, so nothing moves when the picture loads. */
export const filledPictureStyles = css`
  .picture {
    position: relative;
    display: block;
    overflow: hidden;
    background: ${token('surface-sunken')};
  }
  .picture > * {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
  .picture > canvas {
    scale: 1.3;
    filter: blur(24px);
    opacity: 0.7;
  }
  .picture[data-whole] > img {
    object-fit: scale-down;
  }
  .picture:not([data-whole]) > canvas,
  .picture:has(.missing) > canvas {
    display: none;
  }
  .picture > .missing {
    display: grid;
    place-content: center;
    padding-inline: 1em;
    color: ${token('text-muted')};
  }
`;

/** Whether a picture may be cropped to fill a box, by the ratios of their widths to their heights. */
export type MayCrop = (picture: number, box: number) => boolean;

/** A picture that fills its box. One that must not be cropped, or is too small, lies whole on a blur of itself. */
export function renderFilledPicture(
  host: BlockElement,
  address: string | undefined,
  mayCrop: MayCrop,
  alt = '',
): unknown {
  const fit = ({ target }: Event): void => {
    const image = target as HTMLImageElement;
    const { naturalWidth, naturalHeight, width, height, parentElement: box } = image;
    const isWhole = naturalWidth * 2.5 < width || !mayCrop(naturalWidth / naturalHeight, width / height);
    box!.toggleAttribute('data-whole', isWhole);
    if (isWhole) box!.querySelector('canvas')!.getContext('2d')!.drawImage(image, 0, 0, 16, 16);
  };
  const picture = renderPicture(host, address, 'image', alt, fit);
  return (
    picture &&
    html`<span class="picture"><canvas width="16" height="16" aria-hidden="true"></canvas>${picture}</span>`
  );
}

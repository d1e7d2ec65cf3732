import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const imageStyles = css`
  .pictures {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    container-type: inline-size;
  }
  .pictures > * {
    width: 100%;
    margin: 0;
  }
  .gallery > figure {
    width: calc(50% - 4.1px);
  }
  .triple:not(:has(> :nth-of-type(4))) > figure {
    width: calc((100% - 16.3px) / 3);
  }
  @container (width > 30em) {
    .triple > figure {
      width: calc((100% - 16.3px) / 3);
    }
  }
  button {
    display: block;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  figure > button {
    width: 100%;
    border-radius: ${token('radius')};
    outline-offset: 2px;
    cursor: zoom-in;
  }
  /* Its box does not depend on the picture, so nothing moves when that loads. */
  .image {
    display: block;
    width: 100%;
    height: min(66.6cqi, 24em);
    border-radius: inherit;
    background: ${token('surface-sunken')};
    object-fit: scale-down;
  }
  .gallery .image {
    height: auto;
    aspect-ratio: 4/3;
    object-fit: cover;
    /* Faces are more often in the upper half. */
    object-position: 50% 30%;
  }
  .image.missing {
    display: grid;
    place-content: center;
    min-height: 0;
    padding-inline: 1em;
    overflow: hidden;
    color: ${token('text-muted')};
  }
  figcaption {
    padding-block: 0.4em 0.2em;
    color: ${token('text-muted')};
    font-size: 0.8125em;
    line-height: 1.4;
  }
  /* Pictures are seen against the same dark in either theme. */
  dialog[open] {
    display: grid;
    grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
    place-items: center;
    gap: 8px;
    width: 100%;
    max-width: none;
    height: 100%;
    max-height: none;
    padding: 12px;
    border: 0;
    background: #0c0c0e;
    color: #fff;
    overscroll-behavior: contain;
    touch-action: pinch-zoom;
  }
  .enlarged {
    max-width: 100%;
    max-height: 100%;
    border-radius: 4px;
  }
  /* A picture may have dark lines on nothing. */
  img.enlarged {
    background: #fff;
  }
  dialog button {
    flex: none;
    padding: 12px;
    border-radius: 50%;
    background: #ffffff1f;
    outline-color: #fff;
  }
  dialog button:hover {
    background: #fff3;
  }
  .close {
    justify-self: end;
  }
  .step:dir(rtl) {
    scale: -1 1;
  }
  footer {
    display: flex;
    align-items: center;
    gap: 1em;
    width: min(100%, 36em);
    min-height: 44px;
  }
  footer p {
    flex: 1;
    max-height: 25vh;
    margin: 0;
    overflow: auto;
    font-size: 0.875em;
    line-height: 1.4;
    text-align: center;
  }
  .count {
    display: block;
    color: #fffa;
    font-variant-numeric: tabular-nums;
  }
`;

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
    --across: 2;
    flex: 1 1 calc(100% / var(--across) - 8px);
  }
  /* Of an odd number, the first is large. */
  .gallery > figure:first-of-type:nth-last-of-type(odd) {
    --across: 1;
  }
  /* Rows of three, after one or two rows of two that take up the remainder. */
  @container (width > 30em) {
    .gallery > figure,
    .gallery > figure:first-of-type:nth-last-of-type(odd) {
      --across: 3;
    }
    .gallery:has(> figure:first-of-type:nth-last-of-type(3n + 2)) > figure:nth-of-type(-n + 2),
    .gallery:has(> figure:first-of-type:nth-last-of-type(3n + 1)) > figure:nth-of-type(-n + 4) {
      --across: 2;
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
  .picture {
    height: min(66.6cqi, 26em);
    border-radius: inherit;
  }
  .gallery .picture {
    height: auto;
    aspect-ratio: 4/3;
  }
  /* Faces are more often in the upper half. */
  .gallery .image {
    object-position: 50% 30%;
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

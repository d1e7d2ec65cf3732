import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const horizontalScrollAreaStyles = css`
  .row {
    display: flex;
    gap: ${token('gap')};
    padding-bottom: 4px;
    overflow: auto hidden;
    overscroll-behavior-x: contain;
    scrollbar-width: thin;
  }
  .row:focus-visible {
    outline-offset: 2px;
  }
  @media (prefers-reduced-motion: no-preference) {
    .row {
      scroll-behavior: smooth;
    }
  }
  .frame {
    position: relative;
    container-type: inline-size;
  }
  button {
    position: absolute;
    top: calc(50% - 1.25em);
    padding: 0.5em;
    border: 1px solid ${token('border')};
    border-radius: 50%;
    background: ${token('surface-raised')};
    box-shadow: 0 1px 6px #0002;
    color: inherit;
    font: inherit;
    font-size: 0.875em;
    cursor: pointer;
    visibility: hidden;
  }
  button:hover {
    border-color: ${token('border-strong')};
  }
  .back {
    inset-inline-start: 6px;
  }
  .forward {
    inset-inline-end: 6px;
  }
  .back:dir(ltr),
  .forward:dir(rtl) {
    scale: -1 1;
  }
  [data-more-before] ~ .back,
  [data-more-after] ~ .forward {
    visibility: inherit;
  }
  /* A finger scrolls the row itself, and an arrow would only cover it. */
  @media (pointer: coarse) {
    button {
      display: none;
    }
  }
  /* Narrower than a phone, so that the next one shows at the edge. */
  .row ::slotted(*),
  .row .skeleton {
    flex: none;
    width: clamp(13.5em, 29%, 17em);
  }
  .row .skeleton {
    height: auto;
    min-height: 3em;
  }
  .row ::slotted(genui-slot:not([hidden])) {
    display: flex;
    flex-direction: column;
    height: auto !important;
  }
  @container (width < 26em) {
    .row ::slotted(*) {
      width: 78%;
    }
  }
  @container (width > 38em) {
    .few ::slotted(*) {
      flex: 1;
    }
  }
  @media print {
    .row {
      flex-wrap: wrap;
      overflow: visible;
      mask-image: none !important;
    }
    button {
      display: none;
    }
  }
`;

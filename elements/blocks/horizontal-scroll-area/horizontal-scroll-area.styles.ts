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
  /* Under the row, the arrows cover nothing. */
  .arrows {
    display: flex;
    justify-content: end;
    gap: 6px;
    margin-top: 6px;
  }
  button {
    padding: 0.45em;
    border: 1px solid ${token('border')};
    border-radius: 50%;
    background: ${token('surface')};
    color: inherit;
    font: inherit;
    font-size: 0.8125em;
    opacity: 0.35;
    pointer-events: none;
    cursor: pointer;
  }
  button:hover {
    border-color: ${token('border-strong')};
  }
  .row:not([data-more-before], [data-more-after]) + .arrows {
    visibility: hidden;
  }
  .back:dir(ltr),
  .forward:dir(rtl) {
    scale: -1 1;
  }
  [data-more-before] + * .back,
  [data-more-after] + * .forward {
    opacity: 1;
    pointer-events: auto;
  }
  /* A finger scrolls the row itself. */
  @media (pointer: coarse) {
    .arrows {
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
    .few + .arrows {
      display: none;
    }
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
    .arrows {
      display: none;
    }
  }
`;

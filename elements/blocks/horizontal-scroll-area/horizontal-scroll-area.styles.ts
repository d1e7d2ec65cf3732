import { css } from 'lit';
import { token } from '../../base/tokens.js';

export const horizontalScrollAreaStyles = css`
  .tiles {
    display: flex;
    gap: ${token('gap')};
    padding-bottom: 4px;
    overflow: auto hidden;
    overscroll-behavior-x: contain;
    scrollbar-width: thin;
  }
  .tiles:focus-visible {
    outline-offset: 2px;
  }
  @media (prefers-reduced-motion: no-preference) {
    .tiles {
      scroll-behavior: smooth;
    }
  }
  .frame {
    position: relative;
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
  .left {
    left: 6px;
    scale: -1 1;
  }
  .right {
    right: 6px;
  }
  [data-more-left] ~ .left,
  [data-more-right] ~ .right {
    visibility: inherit;
  }
  /* A finger scrolls the row itself, and an arrow would only cover it. */
  @media (pointer: coarse) {
    button {
      display: none;
    }
  }
  /* Narrower than a phone, so that the next one shows at the edge. */
  ::slotted(*) {
    flex: none;
    width: min(26em, 85%);
  }
  ::slotted(:is([type$='card'], genui-card, genui-product-card)) {
    width: min(15em, 80%);
  }
`;

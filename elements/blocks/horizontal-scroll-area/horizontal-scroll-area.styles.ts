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
  /* Narrower than a phone, so that the next one shows at the edge. */
  ::slotted(*) {
    flex: none;
    width: min(26em, 85%);
  }
  ::slotted(:is([type$='card'], genui-card, genui-product-card)) {
    width: min(15em, 80%);
  }
`;

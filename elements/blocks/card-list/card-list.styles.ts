import { css } from 'lit';
import { token } from '../../base/tokens.js';

// A tile's width never depends on the tiles after it, so a new one moves no other.
export const cardListStyles = css`
  .tiles {
    display: grid;
    grid-template-columns: repeat(6, minmax(0, 1fr));
    gap: ${token('gap')};
    container-type: inline-size;
  }
  ::slotted(*) {
    grid-column: span 6;
  }
  @container (width > 28em) {
    ::slotted(:is([type$='card'], genui-card, genui-product-card)) {
      grid-column: span 3;
    }
  }
  @container (width > 42em) {
    ::slotted(*) {
      grid-column: span 3;
    }
    ::slotted(:is([type$='card'], genui-card, genui-product-card)) {
      grid-column: span 2;
    }
    /* A card and a block of another kind share the first row. */
    ::slotted(genui-slot:nth-child(2):nth-child(1 of [type$='card'])) {
      grid-column: span 3;
    }
    ::slotted(genui-slot:nth-child(2):nth-child(1 of :not([type$='card']))) {
      grid-column: span 4;
    }
  }
`;

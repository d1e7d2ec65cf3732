import { css } from 'lit';
import { token } from '../../base/tokens.js';

/** For blocks side by side. `--fit` is how many there is room for, and `--across` how many share a row. */
export const tileStyles = css`
  .tiles {
    --gutter: ${token('gap')};
    display: flex;
    flex-wrap: wrap;
    gap: var(--gutter);
    container-type: inline-size;
  }
  .sections {
    --gutter: calc(${token('gap')} * 2);
  }
  .small {
    --gutter: calc(${token('gap')} * 2 / 3);
  }
  .lanes {
    --gutter: ${token('gap')};
    row-gap: calc(${token('gap')} * 2);
  }
  .sections,
  .uneven {
    align-items: start;
  }
  slot {
    --fit: 1;
    --across: 1;
  }
  .tiles ::slotted(*) {
    flex: 1 1 calc(100% / var(--across) - var(--gutter));
    min-width: 0;
  }
  .tiles ::slotted(genui-slot:not([hidden])) {
    display: flex;
    flex-direction: column;
    /* A row is as tall as its tallest block, though the others are held. */
    height: auto !important;
  }
  /* Of seven, the last four go two and two. */
  .cards
    ::slotted(
      :is(
        :nth-child(3n + 1 of :not([hidden])):nth-last-child(4 of :not([hidden])),
        :nth-child(3n + 2 of :not([hidden])):nth-last-child(3 of :not([hidden]))
      )
    ) {
    flex-basis: calc(100% / min(2, var(--across)) - var(--gutter));
  }
  .skeleton {
    flex: 1 0 100%;
    height: 10em;
    border-radius: ${token('radius')};
    background: ${token('surface-sunken')};
  }
  @container (width > 16em) {
    .small slot {
      --fit: 2;
      --across: var(--of-2);
    }
  }
  @container (width > 28em) {
    .cards slot {
      --fit: 2;
      --across: var(--of-2);
    }
    .small slot {
      --across: var(--of-3);
    }
  }
  @container (width > 34em) {
    .sections slot {
      --fit: 2;
      --across: var(--of-2);
    }
  }
  @container (width > 41em) {
    :is(.cards, .sections, .small) slot {
      --fit: 5;
      --across: var(--of-5);
    }
  }
`;
